"""The three commands, on planted vectors, and once with the real encoder."""

import json

import numpy as np
import pyarrow as pa
import pytest
from typer.testing import CliRunner

from filwordnet.cli import app
from filwordnet.encoder.identity import EncoderSpec
from filwordnet.encoder.vectors import unit
from filwordnet.errors import BadInput
from filwordnet.keys import int_key
from filwordnet.lexicon.table import Lexicon, Reading
from filwordnet.refresh.plan import Plan
from filwordnet.senses.default import DefaultRecipe
from filwordnet.settings import Settings
from filwordnet.storage import Store
from filwordnet.wordnet.release import CORE_TABLES, Release, publish, record_name, table_name
from filwordnet.wordnet.schema import CENTROIDS

SPEC = EncoderSpec(model="planted", weights="planted", precision="float32", reading="planted")
AXES = np.eye(64, dtype=np.float32)
TOPICS = ["damo", "ulan", "gatas"]


@pytest.fixture
def encoded(monkeypatch):
    """Each sentence lies near the axis of its topic word. Lists the sentences that were encoded."""
    texts = []

    def vector(text):
        axis = next(axis for axis, topic in zip(AXES, TOPICS, strict=False) if topic in text)
        return axis + np.random.default_rng(abs(int_key(text))).normal(0, 0.08, len(axis))

    def encode(marked):
        texts.extend(usage.text for usage in marked)
        return unit(np.array([vector(usage.text) for usage in marked], np.float32))

    monkeypatch.setattr(DefaultRecipe, "encoder_spec", lambda _: SPEC)
    monkeypatch.setattr(DefaultRecipe, "load_encoder", lambda *_: encode)
    return texts


def evaluate(*args):
    result = CliRunner().invoke(app, ["evaluate", *map(str, args)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in args else " ".join(result.stdout.split())


def write_usages(path, groups, each):
    usages = [
        {"lemma": word, "sentence": f"{word} at {topic} {period} {number}", "start": 0}
        | {"end": len(word), "sense": topic, "period": period}
        for word, topic, period in groups
        for number in range(each)
    ]
    path.write_text("\n".join(map(json.dumps, usages)))
    return path


@pytest.fixture
def usages(tmp_path):
    """baka gains a sense; tubig does not."""
    groups = [("baka", "damo", "old"), ("baka", "damo", "new"), ("baka", "ulan", "new")]
    groups += [("tubig", "ulan", "old"), ("tubig", "ulan", "new")]
    return write_usages(tmp_path / "usages.jsonl", groups, 30)


def test_planted_senses_are_found_and_the_baseline_misses_them(usages, encoded):
    default, baseline = evaluate(usages, "--recipe", "default", "--json")["results"]
    for result, score in ((default, 1), (baseline, 0)):
        assert result["several_senses"]["ari"]["value"] == score
        assert result["one_sense"]["value"] == 1
        assert result["two_periods"]["ari_several_senses"]["value"] == score
        assert result["two_periods"]["gain_recall"]["value"] == score
        assert result["two_periods"]["false_gains"]["value"] == 0
    text = evaluate("--recipe", "default", usages)
    assert "default 1.000 [1.00, 1.00]" in text
    assert "one cluster 0.000 [0.00, 0.00]" in text


def test_a_sweep_changes_the_result_and_embeds_once(usages, encoded):
    sweep = "default.min_sense_documents=5,100"
    results = evaluate(usages, "--recipe", "default", "--sweep", sweep, "--json")["results"]
    assert [result["several_senses"]["ari"]["value"] for result in results] == [1, 0, 0]
    assert len(encoded) == 150


def test_the_cache_serves_only_the_same_usages_and_encoder(usages, encoded, tmp_path, monkeypatch):
    args = usages, "--recipe", "default", "--cache", tmp_path / "cache", "--json"
    assert evaluate(*args, "--max-usages", 10)["usages"] == len(encoded) == 20
    assert evaluate(*args) == evaluate(*args)
    assert len(encoded) == 150
    usages.write_text(usages.read_text().replace("damo old 29", "gatas old 29"))
    evaluate(*args)
    assert len(encoded) == 151
    other = SPEC.model_copy(update={"weights": "finetuned"})
    monkeypatch.setattr(DefaultRecipe, "encoder_spec", lambda _: other)
    evaluate(*args)
    assert len(encoded) == 301


def test_every_recipe_runs_with_the_real_encoder(tmp_path):
    groups = [("baka", "damo", "old"), ("baka", "ulan", "new")]
    results = evaluate(write_usages(tmp_path / "few.jsonl", groups, 4), "--json")["results"]
    assert [result["recipe"] for result in results] == [
        "default",
        "paper",
        "network",
        "one cluster",
    ]
    assert all(result["by_word"][0]["usages"] == 8 for result in results)
    assert results[3]["several_senses"]["rand"]["value"] == pytest.approx(12 / 28)


@pytest.fixture
def data(tmp_path):
    """A release in which tahanan is at distance 0.2 from bahay, and tirahan is bahay."""
    senses = [
        ("bahay", "home", "n", AXES[3]),
        ("baka", "cow", "n", AXES[0]),
        ("baka", "maybe", "r", AXES[1]),
        ("kotse", "car", "n", AXES[5]),
        ("sasakyan", "car", "n", AXES[5]),
        ("tahanan", "home", "n", 0.8 * AXES[3] + 0.6 * AXES[4]),
        ("tirahan", "home", "n", AXES[3]),
    ]
    rows = [
        {"word": word, "sense": f"{word}-{synset}", "synset": synset, "pos": pos}
        | {"added_in": "r1", "size": 30, "usages": 30, "centroid": (0.8 * centroid).tolist()}
        for word, synset, pos, centroid in senses
    ]
    plan = Plan(
        **{"id": "r1", "parent": None, "generation": 0, "recipe": "default", "choices": ""},
        **{"settings": Settings(), "encoder": SPEC, "encoder_changed": False, "word_list": None},
        **{"segments": [], "manifests": [], "new_sentences": 0},
    )
    store = Store(tmp_path / "data")
    for name, table in {
        **dict.fromkeys(CORE_TABLES, pa.table({"word": pa.array([], pa.string())})),
        "senses": pa.Table.from_pylist(rows),
        "centroids": pa.Table.from_pylist(rows, CENTROIDS),
        "pairs": pa.table(
            {
                "sense": ["bahay-home", "bahay-home", "kotse-car", "tahanan-home"],
                "other_sense": ["tahanan-home", "tirahan-home", "sasakyan-car", "tirahan-home"],
                "confidence": [0.55, 0.9, 0.9, 0.55],
            }
        ),
        "forms": Lexicon({"awto": [Reading("kotse", "listed")]}).to_table(),
    }.items():
        store.create_table(table_name("r1", name), table)
    store.create_json(record_name("r1"), plan.model_dump(mode="json"))
    publish(Release.read(store, "r1"))
    return "--data", store.location


@pytest.fixture
def reference(tmp_path):
    """It lacks tirahan, and the release lacks behikulo."""
    path = tmp_path / "reference.csv"
    path.write_text("lemma,synsetid\nBahay,1\ntahanan,1\nawto,2\nsasakyan,2\nbehikulo,2\nbaka,3\n")
    return path


def test_synsets_are_filtered_as_in_the_paper_and_regrouped(data, reference):
    report = evaluate("synsets", reference, *data, "--sweep", "synset_distance=0.1,0.25", "--json")
    published, near, far = report["results"]
    assert report["words"] == 5
    assert published["jaccard"]["reference"] == 1
    assert published["jaccard"]["histogram"] == {"0.00": 1, "1.00": 1}
    assert (published["pairs"]["precision"], published["pairs"]["recall"]) == (1, 1)
    assert (near["synset_distance"], near["pairs"]["recall"]) == (0.1, 0.5)
    assert (far["jaccard"], far["pairs"]) == (published["jaccard"], published["pairs"])
    assert "(published) 2 2 2 1.000 1.000 1.000" in evaluate("synsets", reference, *data)


def test_the_two_halves_divide_the_words(data, reference):
    def sizes(seed):
        args = "synsets", reference, *data, "--seed", seed, "--json", "--half"
        return evaluate(*args, 1)["words"], evaluate(*args, 2)["words"]

    splits = {sizes(seed) for seed in range(4)}
    assert len(splits) > 1
    assert set(map(sum, splits)) == {5}


def test_only_the_distance_is_swept_on_a_release(data, reference):
    with pytest.raises(BadInput, match=r"only default\.synset_distance"):
        evaluate("synsets", reference, *data, "--sweep", "default.split_threshold=0.2")


def test_coverage_by_usages_or_plain_text(data, encoded, tmp_path):
    groups = [("baka", "damo", ""), ("baka", "ulan", ""), ("puno", "damo", "")]
    report = evaluate("coverage", write_usages(tmp_path / "a.jsonl", groups, 1), *data, "--json")
    assert (report["covered"], report["senses"], report["examples_of_other_words"]) == (2, 2, 1)
    (text := tmp_path / "examples.txt").write_text("Kumain ng damo ang baka.\n")
    assert "Covered: 1 of their 2 senses (50.0%)" in evaluate("coverage", text, *data)
    text.write_text("Wala rito.\n")
    with pytest.raises(BadInput, match="no example of any word"):
        evaluate("coverage", text, *data)
