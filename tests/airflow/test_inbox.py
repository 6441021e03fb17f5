from pathlib import Path

import pytest

from filwordnet import inbox
from filwordnet.errors import BadInput


@pytest.fixture
def texts(bucket, monkeypatch, tmp_path):
    monkeypatch.setenv(inbox.VARIABLE, bucket)
    (folder := tmp_path / "mga [tula]" / "luma").mkdir(parents=True)
    (folder / "una ñ*.txt").write_text("una")
    (folder.parent / "ikalawa.txt").write_text("ikalawa")
    return folder.parent


def seen(name, **options):
    with inbox.at_hand([name], **options):
        return {str(file): file.read_text() for file in Path(name).rglob("*") if file.is_file()}


def test_an_upload_replaces_the_last_of_its_name_and_no_other(texts):
    (sibling := texts.with_name("mga [tula].txt")).write_text("iba")
    inbox.upload(sibling)
    inbox.upload(texts)
    (texts / "ikalawa.txt").unlink()
    assert seen(inbox.upload(texts)) == {"mga [tula]/luma/una ñ*.txt": "una"}
    with inbox.at_hand([sibling.name]):
        assert Path(sibling.name).read_text() == "iba"


def test_an_upload_is_removed_only_once_it_has_been_read(texts):
    name = inbox.upload(texts)
    with pytest.raises(ZeroDivisionError), inbox.at_hand([name], then_remove=True):
        raise ZeroDivisionError
    assert len(seen(name, then_remove=True)) == 2
    with pytest.raises(BadInput, match="not in the inbox"):
        seen(name)


def test_a_workers_own_files_are_out_of_reach(texts):
    inbox.upload(texts)
    for name in (str(texts), "../wordnet", ".", "~/x"):
        with pytest.raises(BadInput, match="not in the inbox"):
            seen(name)
