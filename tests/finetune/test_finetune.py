import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.torch import load, load_file, save
from sentence_transformers import SentenceTransformer
from typer.testing import CliRunner

from filwordnet.care import clean_up
from filwordnet.cli import app
from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.corpus.importer import import_files
from filwordnet.corpus.prepare import prepare
from filwordnet.encoder.identity import EncoderSpec
from filwordnet.encoder.scales import Scales
from filwordnet.errors import BadInput, FilWordNetError
from filwordnet.finetune import stages
from filwordnet.finetune.in_use import promoted
from filwordnet.finetune.report import Report
from filwordnet.finetune.run import Run, work_file
from filwordnet.finetune.text import run_text
from filwordnet.purge import purge
from filwordnet.readers import ReadOptions
from filwordnet.refresh import refresh
from filwordnet.review.deciding import decide
from filwordnet.review.decisions import JudgeSense
from filwordnet.senses.tag import tag
from filwordnet.storage import Store
from filwordnet.wordnet.entries import Wordnet
from filwordnet.wordnet.release import current_release, rollback

USAGE = {"lemma": "isda", "sentence": "Nakita ng isda ang alon sa dagat.", "start": 10, "end": 14}


def encoder_of(store):
    return EncoderSpec(**current_release(store).record["encoder"]).kept_in(store)


def shelved(store):
    return {name.split("/")[1] for name in store.names("encoders")}


def trained(store, **changes):
    run_id = stages.plan_training(store, asked=True, **changes)
    stages.train_language_model(store, run_id)
    stages.train_sentence_model(store, run_id)
    return run_id


def weights_name(run_id):
    return work_file(run_id, "contrastive/weights.safetensors")


def accept_first_sense(store, word):
    wordnet = Wordnet(current_release(store)).latest()
    sense = wordnet.entry(word)["senses"][0]["id"]
    decision = JudgeSense(kind="judge_sense", sense=sense, verdict="accept")
    decide(wordnet, decision, by="ana", seen=wordnet.version)


def test_an_encoder_named_in_the_settings_is_fitted_and_calibrated_once(store):
    spec = encoder_of(store)
    assert Path(spec.source(), "space.safetensors").is_file()
    assert spec.scales == Scales.of(spec.source()) != Scales()
    assert refresh(store) is None
    assert shelved(store) == {spec.trained}


def test_a_better_encoder_is_promoted_and_keeps_the_wordnet(store):
    accept_first_sense(store, "isda")
    first, before = encoder_of(store), list(Wordnet(current_release(store)).latest().entries())
    arguments = ["finetune", "--steps", "70", "--json", "--data", store.location]
    report = Report(**json.loads(CliRunner().invoke(app, arguments, catch_exceptions=False).stdout))
    assert report.promoted, str(report)
    masked, contrastive = report.phases
    assert (masked.steps, contrastive.steps) == (7, 63)
    assert contrastive.rows["reviewed usages"] == 20
    assert len(contrastive.curve) == 20
    for old, new in (masked.held_out["sentences"], contrastive.held_out["words"]):
        assert new < old

    assert refresh(store)
    spec, after = encoder_of(store), list(Wordnet(current_release(store)).entries())
    assert (spec.trained, spec.scales) == (report.encoder, report.scales)
    assert spec.key != first.key

    def kept(entries):
        return {s["id"]: (s["counts"], s["reviewed"]) for e in entries for s in e["senses"]}

    assert kept(after) == kept(before)
    assert tag(current_release(store), [USAGE])[0] in kept(after)
    assert SentenceTransformer(spec.source()).encode("Nakita ang isda.").shape == (32,)
    card = Path(spec.source(), "README.md").read_text()
    assert "Pseudo-words" in card and "isda" not in card

    rollback(store)
    assert encoder_of(store) == first
    assert refresh(store) is None or encoder_of(store) == first
    assert shelved(store) == {first.trained, spec.trained}


def test_a_damaged_candidate_is_refused_unless_forced(store, tmp_path):
    run_id = trained(store, steps=2)
    weights = load(store.read(weights_name(run_id)))
    store.replace(weights_name(run_id), save({k: torch.randn_like(w) for k, w in weights.items()}))
    report = stages.judge_candidate(store, run_id, out=tmp_path / "out")
    assert not report.promoted and "worse" in report.reason
    assert (tmp_path / "out" / "modules.json").is_file()
    assert promoted(store) is None and len(shelved(store)) == 1
    assert refresh(store) is None

    forced = stages.judge_candidate(store, run_id, force=True)
    assert promoted(store).trained == forced.encoder and forced.reason.startswith("forced")
    assert stages.judge_candidate(store, run_id) == forced


def test_training_goes_on_from_the_promoted_change_and_unused_encoders_go(store):
    released = encoder_of(store).trained
    first = stages.finetune(store, steps=20, force=True)
    weights = load_file(Path(promoted(store).kept_in(store).source(), "model.safetensors"))
    # One step changes next to nothing.
    second = stages.finetune(store, steps=1, force=True)
    again = load_file(Path(promoted(store).kept_in(store).source(), "model.safetensors"))
    assert second.started_from == first.encoder
    assert all(torch.allclose(weights[name], again[name], atol=1e-3) for name in weights)
    old, _ = second.phases[1].held_out["words"]
    assert old == pytest.approx(first.phases[1].held_out["words"][1], rel=0.2)
    clean_up(store)
    assert shelved(store) == {released, second.encoder}


def test_a_killed_run_resumes_to_the_same_weights(store, tmp_path):
    run_id = trained(store, steps=40)
    whole = load(store.read(weights_name(run_id)))
    for name in store.names(work_file(run_id, "contrastive")):
        store.delete(name)
    script = (
        "import logging, os, signal, sys\n"
        "from filwordnet.finetune.stages import Store, train_sentence_model\n"
        "def kill(record):\n"
        "    if 'step 22,' in record.getMessage(): os.kill(os.getpid(), signal.SIGKILL)\n"
        "log = logging.getLogger('filwordnet.finetune.trainer')\n"
        "log.setLevel('INFO'); log.addFilter(kill)\n"
        "train_sentence_model(Store(sys.argv[1]), sys.argv[2])\n"
    )
    command = [sys.executable, "-c", script, store.location, run_id]
    killed = subprocess.run(command, env=os.environ | {"TMPDIR": str(tmp_path)}, check=False)
    assert killed.returncode == -signal.SIGKILL
    phase = stages.finetune(store, steps=40).phases[1]
    assert (phase.resumed_at, phase.steps, len(phase.curve)) == (18, 36, 20)
    resumed = load(store.read(weights_name(run_id)))
    assert all(torch.allclose(whole[name], resumed[name], atol=1e-4) for name in whole)
    assert not store.names(work_file(run_id, "contrastive/checkpoints"))


def test_the_paper_preset_makes_a_sentence_encoder_of_a_language_model(
    store, tiny_wordnet, tmp_path
):
    base, out = tiny_wordnet / "model", tmp_path / "out"
    report = stages.finetune(store, preset="paper", base=str(base), steps=60, out=out)
    assert [list(phase.held_out) for phase in report.phases] == [["sentences"], ["pairs"]]
    assert all(new < old for phase in report.phases for old, new in phase.held_out.values())
    model, text = SentenceTransformer(str(out)), "Nakita ang isda."
    tokens = model.encode(text, output_value="token_embeddings")
    assert np.allclose(model.encode(text), tokens.mean(0), atol=1e-5)
    name = "embeddings.word_embeddings.weight"
    untrained = load_file(base / "model.safetensors")[f"bert.{name}"]
    assert not torch.equal(load_file(out / "model.safetensors")[name], untrained)


def test_minutes_end_a_phase_before_its_text_does(store):
    run_id = stages.plan_training(store, minutes=1e-6, asked=True)
    stages.train_language_model(store, run_id)
    report = store.read_json(work_file(run_id, "masked/report.json"))
    old, new = report["held_out"]["sentences"]
    assert report["steps"] == 1 and new != old


def test_only_permitted_text_is_read_and_none_is_copied(store, tmp_path):
    secret = "Ang lihim ng kapitbahay ay hindi dapat malaman ng iba. Huwag mo itong sabihin sa {}."
    for source in ("reddit", "blog"):
        posts = [Document(f"{secret.format(source)} {n}", source, "news") for n in range(3)]
        add_documents(
            store, [replace(p, text=p.text.replace("iba", source)) for p in posts], source
        )
    prepare(store)
    (labelled := tmp_path / "labelled.jsonl").write_text(json.dumps(USAGE | {"sense": "fish"}))
    run = Run.read(store, stages.plan_training(store, minutes=1, labelled=[str(labelled)]))

    def read(held_out):
        with run_text(store, run) as text:
            return text.sentences(held_out=held_out), text.pairs(held_out=held_out)

    (sentences, pairs), (held_out, held_out_pairs) = read(False), read(True)
    assert set(sentences).isdisjoint(held_out) and set(pairs).isdisjoint(held_out_pairs)
    assert "isda" not in str(sentences + pairs)
    assert "reddit" not in str(sentences + pairs + held_out)
    # New text comes first, and a pair is two neighbours in one article.
    assert "blog" in str(sentences[:2])
    assert (
        secret.split(". ")[0].replace("iba", "blog."),
        "Huwag mo itong sabihin sa blog.",
    ) in pairs
    purge(store, source="blog")
    assert "blog" not in str(read(False))
    assert store.names("builds/training") == [work_file(run.id, "run.json")]


def test_a_refresh_trains_only_on_new_text(store, new_articles):
    assert stages.plan_training(store, minutes=1) is None
    add_documents(store, new_articles, "second")
    prepare(store)
    run_id = stages.plan_training(store, minutes=1)
    assert stages.plan_training(store, minutes=1) == run_id
    assert stages.plan_training(store, minutes=1, seed=1) != run_id
    with pytest.raises(FilWordNetError, match="overtaken"):
        stages.train_language_model(store, run_id)
    with Path(os.environ["FILWORDNET_CONFIG"], "settings.yaml").open("a") as settings:
        settings.write("finetune: {enabled: false}\n")
    assert stages.plan_training(store, minutes=1) is None


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"preset": "large"}, "preset"),
        ({"minutes": -1}, "minutes"),
        ({"pairs": ["absent.csv"]}, "absent.csv"),
        ({"out": Path(__file__).parent}, "in use"),
    ],
)
def test_bad_options_are_refused_before_training(store, changes, message):
    with pytest.raises(BadInput, match=message):
        stages.finetune(store, **changes)
    assert not store.names("builds/training")


def test_an_encoder_on_s3_is_fetched_once(store, bucket):
    remote, spec = Store(bucket), encoder_of(store)
    for name in store.names("encoders"):
        remote.create(name, store.read(name))
    copy = Path(spec.kept_in(remote).source())
    assert SentenceTransformer(str(copy)).encode("isda").shape == (32,)
    assert Path(spec.kept_in(remote).source()) == copy
    remote.each(remote.delete, remote.names("encoders"))
    clean_up(remote)
    assert not copy.exists()
    with pytest.raises(FilWordNetError, match="missing"):
        spec.kept_in(remote).source()


def test_on_a_cpu_the_dag_trains_only_with_a_budget(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("FILWORDNET_CONFIG", str(tmp_path))
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    caplog.set_level("INFO", "filwordnet")
    (tmp_path / "text.txt").write_text("Natutulog ang aso sa ilalim ng puno ng mangga.")
    import_files(store := Store(tmp_path / "data"), [tmp_path / "text.txt"], ReadOptions())
    assert stages.plan_training(store) is None
    assert "on a CPU it has shown no gain" in caplog.text
