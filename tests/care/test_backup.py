import shutil

import pytest

from filwordnet.errors import BadInput, Unavailable
from filwordnet.storage import Store
from tests.care.conftest import CareLab
from tests.care.test_verify import cut


def texts(lab):
    names = [name for name in lab.files() if name.endswith(".parquet")]
    tables = [table for table in map(lab.store.read_table, names) if "text" in table.column_names]
    entries = [lab.store.read(name).decode() for name in lab.files() if name.endswith(".csv")]
    return " ".join([*entries, *(text for table in tables for text in table["text"].to_pylist())])


def test_a_backup_on_s3_restores_every_byte(lab, bucket, tmp_path):
    lab("backup", bucket)
    (new := CareLab(tmp_path / "new"))("restore", bucket)
    assert new.files() == lab.files()


def test_a_later_backup_follows_a_purge_and_copies_only_changes(lab, tmp_path):
    lab("backup", (backup := CareLab(tmp_path / "backup")).store.location)
    assert "Copied 0 files" in lab("backup", backup.store.location)
    assert "Maamo" in texts(backup)
    lab("purge", "--source", "news")
    cut(backup.path("releases/second/senses.parquet"))
    lab("backup", backup.store.location)
    assert "Maamo" not in texts(backup) and lab.files().items() < backup.files().items()


def test_a_restore_mends_damage_and_keeps_later_decisions_and_purges(lab, tmp_path):
    lab("backup", tmp_path / "backup")
    lab("purge", "--source", "news")
    lab.review({"kind": "define", "sense": "aso2", "language": "fil", "text": "Usok."})
    for pattern in ("documents/news/*/*", "editions/1/wordnet.csv", "format.json"):
        cut(lab.path(pattern))
    shutil.rmtree(lab.path("sentences"))
    assert "none is damaged" in lab("restore", tmp_path / "backup")
    assert "Maamo" not in texts(lab) and "Usok." in lab("show", "aso")


def test_neither_damage_nor_a_loss_reaches_the_backup(lab, tmp_path):
    lab("backup", (backup := CareLab(tmp_path / "backup")).store.location)
    before = backup.files()
    cut(lab.path("sentences/*/*"))
    shutil.rmtree(lab.path("releases/second"))
    assert lab.run("backup", backup.store.location).exit_code == 3
    lab.store.delete("review/decisions/000000002.json")
    with pytest.raises(BadInput, match=r"has review/decisions/000000002\.json"):
        lab("backup", backup.store.location)
    assert backup.files() == before


def test_a_backup_keeps_a_lost_edition_and_gives_up_one_that_was_cleaned_up(lab, tmp_path, config):
    lab("backup", (backup := CareLab(tmp_path / "backup")).store.location)
    shutil.rmtree(lab.path("editions/1"))
    with pytest.raises(BadInput, match="has editions/1/"):
        lab("backup", backup.store.location)
    lab("restore", backup.store.location)
    assert lab("edition", "list").startswith("1: ")
    (config / "publishing.yaml").write_text("keep: {editions: 1}")
    lab("edition", "freeze", "2")
    lab("clean")
    lab("backup", backup.store.location)
    assert backup.store.names("editions/1") == ["editions/1/about.json"]


def test_an_interrupted_restore_is_finished_by_the_next(lab, tmp_path, monkeypatch):
    lab("backup", tmp_path / "backup")
    new, upload, room = CareLab(tmp_path / "new"), Store.upload, iter(range(40))

    def until_the_disk_is_full(*arguments):
        if next(room, None) is None:
            raise Unavailable
        upload(*arguments)

    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(Store, "upload", until_the_disk_is_full)
        new("restore", tmp_path / "backup")
    assert not new.store.names("pointers")
    new("restore", tmp_path / "backup")
    assert new.files() == lab.files()


def test_the_wrong_place_is_refused(lab, tmp_path):
    lab("backup", (backup := CareLab(tmp_path / "backup")).store.location)
    (other := CareLab(tmp_path / "other")).refresh("theirs")
    for source, command, place, message in [
        (backup, "backup", lab.store.location, "is no backup"),
        (lab, "backup", lab.store.address("backup"), "outside"),
        (other, "backup", backup.store.location, "differ"),
        (other, "restore", backup.store.location, "differ"),
    ]:
        with pytest.raises(BadInput, match=message):
            source(command, place)
