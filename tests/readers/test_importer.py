import gzip
import json

import pytest
import typer
from typer.testing import CliRunner

from filwordnet.commands.importing import import_command
from filwordnet.corpus.documents import read_manifests
from filwordnet.corpus.importer import import_files
from filwordnet.corpus.prepare import read_segments
from filwordnet.errors import BadInput
from filwordnet.readers import ReadOptions
from filwordnet.storage import Store

POSTS = ["Ang init ng panahon ngayon sa amin.", "Kumain na ba kayo ng tanghalian?"]


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "texts" / "data")


def stored(store, column="text"):
    parts = [part for manifest in read_manifests(store) for part in manifest.parts]
    return [value for part in parts for value in store.read_table(part.name)[column].to_pylist()]


def test_a_folder_is_imported_once_with_its_other_files_skipped(store, save):
    folder = save("texts/posts.txt", "\n".join(POSTS)).parent
    save("texts/AA/wiki_00", json.dumps({"text": "Ang kalabaw ay katulong ng mga magsasaka."}))
    for name in ("SOURCES.md", "README.txt", "LICENSE", ".hidden.txt", "photo.jpg", "Makefile"):
        save(f"texts/{name}", "Hindi ito dapat mapasama sa corpus.")

    report = import_files(store, [folder, folder / "posts.txt"], ReadOptions())
    assert (report.files, report.documents, report.failed, len(report.skipped)) == (2, 3, {}, 6)
    assert stored(store, "source") == ["wiki_00", "posts", "posts"]
    assert [segment.sentences for segment in read_segments(store)] == [3]

    before = store.names("")
    again = import_files(store, [folder], ReadOptions())
    assert (again.documents, again.dropped) == (0, {"already stored": 3})
    assert again.skipped[store.location] == "the data directory"
    assert store.names("") == before


def test_a_file_that_fails_at_its_end_adds_nothing_and_stops_no_other(store, save):
    lines = "".join(json.dumps({"text": f"Ito ang ika-{n} post."}) + "\n" for n in range(30_000))
    cut = save("cut.jsonl.gz", gzip.compress(lines.encode())[:-20])
    empty, good = save("empty.csv", "text\n"), save("good.csv", f"text,n\n{POSTS[0]},1\n,2\n")
    missing = cut.with_name("missing.txt")

    report = import_files(store, [cut, empty, missing, good], ReadOptions())
    assert stored(store) == POSTS[:1]
    assert (report.files, report.dropped) == (1, {"empty": 1})
    assert "cut short" in report.failed.pop(str(cut))
    assert report.failed == {str(empty): "it holds no text", str(missing): "it does not exist"}


def test_a_lone_surrogate_does_not_spoil_the_import(store, save):
    record = {"text": f"{POSTS[0]}\ud83d", "source": "a\ud83d", "id": "x\ud83d"}
    import_files(store, [save("a.jsonl", json.dumps(record))], ReadOptions())
    assert stored(store) == POSTS[:1]


def test_a_bad_option_is_refused_before_any_file(store, save):
    with pytest.raises(BadInput, match="--date-order"):
        import_files(store, [save("a.txt", POSTS[0])], ReadOptions(date_order="ymd"))
    assert stored(store) == []


def test_the_command_passes_its_options_and_fails_if_a_file_does(store, save):
    app = typer.Typer()
    app.command()(import_command)
    options = ["--data", store.location, "--domain", "social", "--date", "2021-03-04"]

    done = CliRunner().invoke(app, [str(save("a.txt", POSTS[0])), *options])
    assert (done.exit_code, done.stdout) == (0, "Added 1 document from 1 file.\n")
    assert (stored(store, "domain"), str(*stored(store, "published"))) == (["social"], "2021-03-04")

    failed = CliRunner().invoke(app, [str(save("b.json", "{")), *options])
    assert failed.exit_code == 1
    assert "b.json: line 1 is not valid JSON" in failed.stderr
