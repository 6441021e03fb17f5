"""Each archive is what a released version wrote from model-written text, beside its own export.

0.1.0 refreshed twice and purged. 0.2.0 also used a base, and between its refreshes recorded three
decisions and an annotation, and froze an edition.
"""

import json
import shutil
from pathlib import Path

import pytest

from filwordnet.care.verifying import verify
from filwordnet.review.annotation import gold_set
from tests.export.conftest import SmallLab


def unpacked(version, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name(f"data-of-{version}.tar.gz"), tmp_path / "old")
    return SmallLab(tmp_path / "old" / "data")


@pytest.fixture
def old(tmp_path):
    return unpacked("0.1.0", tmp_path)


def exported_then(tmp_path):
    return list(map(json.loads, (tmp_path / "old" / "entries.jsonl").read_bytes().splitlines()))


def contains(whole, part):
    """Whether `whole` has all of `part`, and differs only by more keys."""
    if isinstance(part, dict):
        return all(contains(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(contains, whole, part))
    return whole == part


def test_it_opens_whole_and_exports(old, load, tmp_path):
    then = exported_then(tmp_path)
    assert contains([old.json("show", word) for word in ("aso", "tubig")], then)
    assert contains(list(old.entries(tmp_path).values()), then)
    assert old.json("diff")["new_words"] == ["tubig"] and len(old.json("status")["releases"]) == 2
    old("edition", "freeze", "1")
    [dog] = load(tmp_path / "old/data/editions/1/wordnet.xml.gz").senses("aso")
    assert "https://example.org/aso/" in dog.examples(data=True)[0].metadata()["source"]
    old("rollback")
    assert list(old.entries(tmp_path)) == ["aso"]


def test_it_refreshes_and_then_aso_translates_to_dog(old, load, tmp_path):
    before = old.senses(tmp_path)
    (tmp_path / "new.txt").write_text("Tahol nang tahol ang aso ng bago naming kapitbahay.\n")
    old("import", tmp_path / "new.txt")
    old("refresh")
    assert old.json("gate")["passed"] and old.senses(tmp_path).keys() == before.keys()
    assert "example.org" in old.json("show", "aso")["senses"][0]["examples"][0]["attribution"]
    exports = tmp_path / "old" / "data" / "exports" / old.json("status")["current"]
    [dog] = load(exports / "wordnet.xml.gz").synsets("aso")
    assert [synset.lemmas() for synset in dog.translate(lang="en")] == [["dog"]]
    assert "none is damaged" in old("verify")


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_it_verifies_and_the_clean_up_takes_only_caches(version, tmp_path, config):
    lab = unpacked(version, tmp_path)
    (config / "publishing.yaml").write_text("keep: {releases: 2, exports: 1, leftover_hours: 0}")
    stored = {name for name in lab.store.entries() if not name.startswith("network/")}
    for name in ("later", "latest"):
        lab.release(name)
    lab("clean")
    assert stored <= lab.store.entries().keys() and "none is damaged" in lab("verify")
    lab.store.replace(cut := lab.store.names("sentences")[0], lab.store.read(cut)[:-100])
    lab.store.delete(lost := lab.store.names("documents")[0])
    assert [fault.file for fault in verify(lab.store).damaged] == [lost, cut]


def test_what_0_2_0_reviewed_and_froze_opens_whole_and_outlasts_a_refresh(tmp_path):
    lab = unpacked("0.2.0", tmp_path)
    assert contains(list(lab.entries(tmp_path).values()), exported_then(tmp_path))
    before, gold = lab.senses(tmp_path), gold_set(lab.store)
    (tmp_path / "new.txt").write_text("Malinis ang tubig sa balon ng bago naming kapitbahay.\n")
    lab("import", tmp_path / "new.txt")
    lab("refresh")
    after = lab.senses(tmp_path)
    assert lab.json("gate")["passed"] and after.keys() == before.keys()
    assert sum(sense["count"] - before[key]["count"] for key, sense in after.items()) == 1
    assert "Bahagi ng taon." in lab("show", "buwan") and "sa batis" in lab("show", "tubig")
    assert gold and gold_set(lab.store) == gold and "none is damaged" in lab("verify")
    lab("edition", "copy", "2026.1", "--out", tmp_path / "edition")
    lab("rollback")
    assert contains(list(lab.entries(tmp_path).values()), exported_then(tmp_path))
