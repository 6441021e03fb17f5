import json
import shutil
from pathlib import Path

import pyarrow as pa
import pytest

from filwordnet import refresh
from filwordnet.errors import Conflict, FilWordNetError
from filwordnet.wordnet.release import require_release


def senses(entries):
    return {sense["id"]: sense for entry in entries.values() for sense in entry["senses"]}


def total(sense):
    return sum(count["count"] for count in sense["counts"])


@pytest.fixture
def words(tmp_path):
    (tmp_path / "words.txt").write_text("Puno\nbuwan\n")
    return tmp_path / "words.txt"


def test_the_sample_gains_a_sense_and_a_word(lab):
    changes = lab.json("diff")
    assert {"marites", "ayuda"} <= set(changes["new_words"])
    gainers = {sense["word"] for sense in changes["new_senses"]}
    assert "kalat" in gainers and gainers <= {"kalat", "benta", "buwaya"}
    [new] = [s for s in lab.json("show", "kalat")["senses"] if s["added_in"] == changes["new"]]
    assert new["first_attested"] >= "2026" and new["trend"] == "rising"
    assert [len(lab.json("show", word)["senses"]) for word in ("puno", "buwan", "tubig")] == [
        2,
        2,
        1,
    ]


def test_a_refresh_keeps_ids_examples_and_counts(lab, tmp_path):
    after = senses(lab.entries(tmp_path))
    lab("rollback")
    before = senses(lab.entries(tmp_path))
    assert before.keys() < after.keys()
    for key, old in before.items():
        assert after[key]["examples"][: len(old["examples"])] == old["examples"] != []
        assert all(count in after[key]["counts"] for count in old["counts"])
    assert sum(total(after[key]) for key in before) > sum(map(total, before.values()))


def test_with_no_new_text_nothing_is_published(lab, sample):
    current = require_release(lab.store).id
    lab("import", sample / "first", "--source", "another-name")
    assert "No new text" in lab("refresh")
    assert require_release(lab.store).id == current


def test_the_same_inputs_give_the_same_release(lab, tmp_path):
    release, entries = require_release(lab.store), lab.entries(tmp_path)
    lab("rollback")
    shutil.rmtree(Path(lab.store.location, "releases", release.id))
    lab("refresh")
    assert require_release(lab.store).record == release.record
    assert lab.entries(tmp_path) == entries


def test_an_interrupted_refresh_resumes_from_its_vectors(
    open_lab, sample, words, tmp_path, monkeypatch
):
    lab = open_lab(tmp_path / "own")
    lab("import", sample / "first")
    monkeypatch.setattr("filwordnet.refresh.embed._USAGES_PER_FILE", 30)
    refresh.embed_shard(lab.store, refresh.plan_refresh(lab.store, words).id, 0)
    kept, *lost = lab.store.names("vectors")
    for name in lost:
        lab.store.delete(name)
    lab("refresh", "--words", words)
    files = [name for name in lab.store.names("vectors") if "/english/" not in name]
    usages = pa.concat_tables(map(lab.store.read_table, files))["usage"]
    assert kept in lab.store.names("vectors")
    assert (
        len(usages) == len(usages.unique()) == lab.json("status")["releases"][0]["sampled_usages"]
    )


def test_of_two_refreshes_from_one_parent_only_the_first_publishes(lab, words):
    lab("rollback")
    plan = refresh.plan_refresh(lab.store, words)
    refresh.build_draft(lab.store, plan)
    lab("refresh")
    with pytest.raises(Conflict):
        refresh.publish_refresh(lab.store, plan.id)


def test_on_s3_a_word_list_is_kept_and_an_added_word_gets_its_history(
    open_lab, bucket, sample, words, tmp_path
):
    lab = open_lab(bucket)
    lab("import", sample / "first")
    lab("refresh", "--words", words)
    lab("import", sample / "second")
    lab("refresh")
    assert list(lab.entries(tmp_path)) == ["buwan", "puno"]
    words.write_text("tubig\n")
    lab("refresh", "--words", words)
    assert lab.json("diff")["new_words"] == ["tubig"]
    assert {c["year"] for c in lab.json("show", "tubig")["senses"][0]["counts"]} == {
        2024,
        2025,
        2026,
    }


def test_the_paper_recipe_builds_appends_and_is_kept(open_lab, sample, words, tmp_path):
    lab = open_lab(tmp_path / "own")
    lab("import", sample / "first")
    lab("refresh", "--words", words, "--recipe", "paper")
    before = senses(lab.entries(tmp_path))
    lab("import", sample / "second")
    with pytest.raises(FilWordNetError, match="keeps that recipe"):
        lab("refresh", "--recipe", "default")
    lab("refresh")
    after = senses(lab.entries(tmp_path))
    assert before.keys() <= after.keys()
    assert sum(map(total, after.values())) > sum(map(total, before.values()))


def test_a_change_of_encoder_keeps_every_sense(lab, config, tmp_path):
    before, old = senses(lab.entries(tmp_path)), require_release(lab.store)
    (config / "settings.yaml").write_text("default: {context_words: 6}")
    lab("refresh")
    assert require_release(lab.store).table("centroids") != old.table("centroids")
    after = senses(lab.entries(tmp_path))
    for sense in (*before.values(), *after.values()):
        # These are read from the new vectors.
        for field in ("gloss", "gloss_source", "english", "link", "relations"):
            del sense[field]
    assert after == before


def test_the_labs_table_moves_senses_with_their_ids(lab, config):
    moved = lab.json("show", "ayuda")["senses"][0]
    (config / "forms.csv").write_text("form,word\nayuda,tulong\n")
    lab("refresh")
    entry = lab.json("show", "ayuda")
    assert entry["word"] == "tulong"
    assert [entry["senses"][0][key] for key in ("id", "examples")] == [
        moved["id"],
        moved["examples"],
    ]


def test_too_little_text_is_explained(open_lab, tmp_path):
    lab = open_lab(tmp_path / "own")
    (tmp_path / "few.txt").write_text("Malakas ang ulan sa bayan kagabi.\n")
    lab("import", tmp_path / "few.txt")
    with pytest.raises(FilWordNetError, match="in fewer than 20 Filipino sentences"):
        lab("refresh")


def test_collocates_belong_to_their_sense(lab):
    month, moon = sorted(
        ({c["word"] for c in sense["collocates"]} for sense in lab.json("show", "buwan")["senses"]),
        key=lambda words: "ulap" in words,
    )
    assert {"bilog", "ulap"} <= moon - month and month & {"susunod", "tumagal", "loob"}


def test_a_release_without_the_networks_tables_is_refreshed_with_no_new_text(lab, tmp_path):
    before, old = senses(lab.entries(tmp_path)), require_release(lab.store)
    for table in ("collocates", "semsets", "semset_edges", "neighbours", "links"):
        lab.store.delete(f"releases/{old.id}/{table}.parquet")
    # Nor does such a release list or report them.
    lab.store.delete(f"releases/{old.id}/contents.json")
    del old.record["report"]["linked_senses"], old.record["report"]["senses_with_collocates"]
    lab.store.replace(f"releases/{old.id}/release.json", json.dumps(old.record).encode())
    assert not lab.json("show", "tubig")["senses"][0]["collocates"]
    assert "Published" in lab("refresh")
    after = senses(lab.entries(tmp_path))
    for field in ("counts", "collocates"):
        assert {k: s[field] for k, s in after.items()} == {k: s[field] for k, s in before.items()}
    assert "No new text" in lab("refresh")
