import gzip
import hashlib
import shutil
from pathlib import Path

import pytest
import yaml

from filwordnet.errors import BadInput, FilWordNetError
from filwordnet.export import jobs
from filwordnet.export.bundle import Bundle, scrub_bundles
from filwordnet.purge import purge
from filwordnet.refresh.publish import write_exports
from filwordnet.storage import Store
from tests.export.conftest import SmallLab


def holders(store, text):
    """The files of exports and editions that hold this text."""
    files = {name: store.read(name) for name in store.names("exports") + store.names("editions")}
    plain = {n: gzip.decompress(data) if n.endswith(".gz") else data for n, data in files.items()}
    return {name for name, data in plain.items() if text.encode() in data}


def copied(lab, name, folder):
    lab("edition", "copy", name, "--out", folder)
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    listed = dict(line.split()[::-1] for line in files.pop("SHA256SUMS").decode().splitlines())
    assert listed == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    return files


def test_an_edition_has_its_licence_credits_and_citation(small, config, load, tmp_path):
    (config / "publishing.yaml").write_text("wordnet: {authors: [Our Lab], id: ours}")
    assert "Cite it as: Our Lab (" in small("edition", "freeze", "2027.1")
    files = copied(small, "2027.1", tmp_path / "copy")
    citation = yaml.safe_load(files["CITATION.cff"])
    assert (citation["version"], citation["authors"]) == ("2027.1", [{"name": "Our Lab"}])
    assert b"by-sa/4.0" in files["LICENSE.txt"] and b"Princeton University" in files["LICENSE.txt"]
    assert b"- wikipedia: Tagalog Wikipedia contributors" in files["CREDITS.txt"]
    assert load(tmp_path / "copy" / "wordnet.xml.gz").lexicons()[0].specifier() == "ours:2027.1"
    assert small("edition", "list") == "2027.1: release first, everything\n"


def test_several_processes_write_what_one_does(small, tmp_path, monkeypatch):
    small.review({"kind": "merge", "sense": "aso2", "into": "aso1"})
    twin = SmallLab(shutil.copytree(small.store.location, tmp_path / "twin"))
    small("edition", "freeze", "1")
    monkeypatch.setattr(jobs, "_SENSES_WORTH_A_PROCESS", 4)
    monkeypatch.setattr(jobs, "cpu_count", lambda: 2)
    twin("edition", "freeze", "1")
    assert copied(twin, "1", tmp_path / "two") == copied(small, "1", tmp_path / "one")


def test_an_edition_redirects_retired_ids_to_what_it_holds(small, tmp_path):
    small.review({"kind": "merge", "sense": "aso2", "into": "aso1"})
    small("edition", "freeze", "1")
    rows = copied(small, "1", tmp_path / "copy")["redirects.csv"].decode("utf-8-sig").split()
    assert rows == ["kind,old,new", "sense,aso2,aso1", "synset,saso2,dog"]


def test_an_edition_is_never_replaced(small, tmp_path):
    small("edition", "freeze", "Una")
    before = copied(small, "Una", tmp_path / "before")
    small.review({"kind": "judge_sense", "sense": "aso2", "verdict": "reject"})
    with pytest.raises(FilWordNetError, match="exists, from release first"):
        small("edition", "freeze", "una")
    assert copied(small, "Una", tmp_path / "after") == before


@pytest.mark.parametrize("name", ["../releases", "a/b", "", "a b", "..", "x" * 65])
def test_an_editions_name_cannot_steer_the_path(small, name):
    with pytest.raises(BadInput, match="cannot name an edition"):
        small("edition", "freeze", name)


def test_a_damaged_edition_is_named(small, tmp_path):
    small("edition", "freeze", "1")
    small.store.replace("editions/1/wordnet.csv", b"")
    with pytest.raises(FilWordNetError, match=r"wordnet\.csv does not match"):
        small("edition", "copy", "1", "--out", tmp_path / "copy")


def test_a_purge_removes_only_the_quotes_and_says_so(any_store, config, tmp_path):
    lab = SmallLab(any_store.location)
    lab.release("first")
    write_exports(lab.store)
    lab("edition", "freeze", "1")
    before = copied(lab, "1", tmp_path / "before")
    assert len(holders(lab.store, "Maamo")) == 6
    lab("purge", "--source", "youtube")
    assert copied(lab, "1", tmp_path / "same") == before

    (config / "publishing.yaml").write_text("wordnet: {title: Renamed}")
    lab("purge", "--source", "news")
    after = copied(lab, "1", tmp_path / "after")
    assert not holders(lab.store, "Maamo") and len(holders(lab.store, "Tumahol")) == 6
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {"wordnet.csv", "wordnet.jsonl.gz", "wordnet.xml.gz"}
    lines = gzip.decompress(before["wordnet.xml.gz"]).splitlines()
    assert gzip.decompress(after["wordnet.xml.gz"]).splitlines() == [
        line for line in lines if b"Maamo" not in line
    ]
    assert hashlib.sha256(before["wordnet.csv"]).hexdigest().encode() in after["ERRATA.txt"]
    assert "revised by a purge" in lab("edition", "list") and scrub_bundles(lab.store) == {}


def test_an_edition_needs_no_release(small, tmp_path):
    small("edition", "freeze", "1")
    for folder in ("releases", "pointers", "quotes"):
        shutil.rmtree(Path(small.store.location, folder))
    small("purge", "--source", "news")
    assert b"Maamo" not in copied(small, "1", tmp_path / "copy")["wordnet.csv"]


def before_upload_of(file, action, monkeypatch):
    upload = Store.upload

    def upload_after_action(store, name, source):
        if name.endswith(file):
            monkeypatch.setattr(Store, "upload", upload)
            action()
        upload(store, name, source)

    monkeypatch.setattr(Store, "upload", upload_after_action)


def fail():
    raise OSError("No space left on device")


def test_a_purge_while_exports_are_written_leaves_nothing(small, monkeypatch, tmp_path):
    before_upload_of("wordnet.csv", lambda: purge(small.store, source="news"), monkeypatch)
    small("edition", "freeze", "1")
    assert len(copied(small, "1", tmp_path / "copy")) == 11
    assert not holders(small.store, "Maamo")


def test_interrupted_exports_are_purged_and_finished(small, monkeypatch):
    before_upload_of("vectors.parquet", fail, monkeypatch)
    with pytest.raises(OSError):
        write_exports(small.store)
    assert holders(small.store, "Maamo") and not Bundle.of_release(small.store, "first").checksums()
    small("purge", "--source", "news")
    assert not holders(small.store, "Maamo")
    assert write_exports(small.store).endswith("exports/first") and not write_exports(small.store)
    assert len(holders(small.store, "Tumahol")) == 3


def test_an_interrupted_purge_is_finished_by_the_same_command(small, monkeypatch, tmp_path):
    small("edition", "freeze", "1")
    before_upload_of("wordnet.csv", fail, monkeypatch)
    with pytest.raises(OSError):
        small("purge", "--source", "news")
    small("purge", "--source", "news")
    assert copied(small, "1", tmp_path / "copy")["ERRATA.txt"].count(b"a purge removed") == 1
    assert not holders(small.store, "Maamo")


def test_after_a_rollback_the_exports_keep_the_decisions(small):
    write_exports(small.store)
    small.release("second")
    small.review({"kind": "judge_sense", "sense": "hayop1", "verdict": "reject"})
    small("rollback")
    assert write_exports(small.store).endswith("exports/first+review1")
    assert {name.split("/")[1] for name in holders(small.store, "hayop1")} == {"first"}
