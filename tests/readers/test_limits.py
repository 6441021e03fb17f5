import bz2
import io
import zipfile

import pytest

from benchmarks.oversized import FILES
from filwordnet import limits
from filwordnet.base.reading import read_synsets
from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.errors import BadInput
from filwordnet.finetune.pair_file import read_pairs
from filwordnet.readers import ReadOptions
from filwordnet.readers.formats import read_documents
from filwordnet.readers.reading import Reading
from filwordnet.readers.text import decode
from filwordnet.readers.words import read_word_list
from filwordnet.senses.usage_file import read_usages
from filwordnet.storage import Store

RAIN = "Malakas ang ulan sa bayan kagabi."
READERS = {
    "import": lambda path: list(read_documents(Reading(path, ReadOptions()))),
    "words": read_word_list,
    "wordnet": read_synsets,
    "usages": read_usages,
    "pairs": read_pairs,
}


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 3 * limits.MB)
    monkeypatch.setattr(limits, "COMPRESSION_ALLOWANCE_BYTES", 4 * limits.MB)
    monkeypatch.setattr(limits, "SHEET_ROWS", 1_000)
    monkeypatch.setattr(limits, "WORDNET_SENSES", 1_000)
    for name in ("WHOLE_FILE_BYTES", "PAIR_FILE_BYTES", "UNPACKED_ARCHIVE_BYTES"):
        monkeypatch.setattr(limits, name, 20 * limits.MB)


# A PDF's process has the real limit, which takes a gigabyte to reach.
@pytest.mark.parametrize("case", [c for c in FILES if c.name != "bomb.pdf"], ids=lambda c: c.name)
def test_a_file_past_a_limit_is_refused(case, tmp_path, small_limits):
    with pytest.raises(BadInput, match=case.refusal):
        READERS[case.given_as](path := case.write(tmp_path))
    path.unlink()


def test_a_pdf_that_ends_its_readers_process_is_refused(read, monkeypatch):
    monkeypatch.setattr("sys.executable", "false")
    with pytest.raises(BadInput, match="of memory"):
        read("a.pdf", "%PDF-1.4")


def test_a_document_at_the_limit_is_read(texts):
    text = (f"{RAIN} " * 60_000)[: limits.DOCUMENT_CHARACTERS - 1] + "."
    assert texts("a.csv", f"text,n\n{text},1\n") == [text]


def test_a_treebank_of_one_document_has_no_size_limit(texts, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 200)
    sentence = f"# text = {RAIN}\n1\tulan\tulan\tNOUN\t_\t_\t0\troot\t_\t_\n\n"
    assert "\n".join(texts("a.conllu", "# newdoc\n" + sentence * 70)) == "\n".join([RAIN] * 70)


def test_bzip2_of_any_level_is_unpacked(texts):
    assert texts("a.txt.bz2", bz2.compress(RAIN.encode(), 1)) == [RAIN]


def test_a_member_whose_checksum_hides_its_length_is_refused(read):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.xml", "abc")
        archive.getinfo("a.xml").file_size = 2
    with pytest.raises(BadInput, match="larger than it states"):
        read("a.epub", file.getvalue())


def test_joined_files_lose_each_byte_order_mark():
    assert decode("isa\r\n".encode("utf-8-sig") * 2, "utf-8") == "isa\nisa\n"


def test_usages_that_are_nested_without_end_are_refused(save):
    with pytest.raises(BadInput, match="line 1: it is not JSON"):
        read_usages(save("a.jsonl", "[" * 100_000))


def test_a_collected_document_past_the_limit_is_named_and_stops_no_other(tmp_path, caplog):
    long = Document("a" * (limits.DOCUMENT_CHARACTERS + 1), "radyo", "news", "mahaba")
    manifest = add_documents(Store(tmp_path), [long, Document(RAIN, "radyo", "news")], "2026")
    assert (manifest.documents, manifest.dropped) == (1, {"over 2,000,000 characters": 1})
    assert "mahaba" in caplog.text
