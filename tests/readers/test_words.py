import logging

import openpyxl
import pytest

from filwordnet.errors import BadInput
from filwordnet.readers.words import read_word_list

WORDS = ["buwan", "salita", "piña", "word", "mag-aral", "pa"]
LEMMAS = ["buwan", "Maynila", "bahay kubo", "anak_araw", "pa", "100", "piña", "buwan"]
WORDNET = [["wordid", "lemma", "synsetid"], *([n, w, 100 + n] for n, w in enumerate(LEMMAS))]
LIST = "\n".join(WORDS)


@pytest.mark.parametrize(
    "content",
    [
        LIST,
        LIST.upper(),
        LIST.title().encode("utf-16"),
        LIST.replace("\n", " \r\n\r\n").encode("cp1252"),
        LIST.replace("ñ", "n\u0303"),
        f"# mga napili\n{LIST}\nbuwan",
        f"Aking listahan\n\nWord\n{LIST}",
        LIST.replace("\n", ",\n"),
        "\n".join(f"{n}. {word}" for n, word in enumerate(WORDS, 1)),
        "\n".join(f"{word}\t{n}" for n, word in enumerate(WORDS)),
    ],
)
def test_a_plain_list_is_taken_as_given(save, content):
    assert read_word_list(save("words.txt", content)) == WORDS


@pytest.mark.parametrize("separator", ",;\t")
def test_a_wordnet_gets_the_papers_filters(save, caplog, separator):
    table = "FilWordNet 2010\n\n" + "\n".join(separator.join(map(str, row)) for row in WORDNET)
    with caplog.at_level(logging.INFO, "filwordnet"):
        assert read_word_list(save("wordnet.csv", table)) == ["buwan", "piña"]
    assert "1 capitalised, 2 multiword, 1 of two letters or fewer, 1 numbers" in caplog.text


def test_a_wordnet_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Mga tala tungkol sa wordnet"])
    sheet = book.create_sheet()
    for row in WORDNET:
        sheet.append(row)
    book.save(tmp_path / "wordnet.xlsx")
    assert read_word_list(tmp_path / "wordnet.xlsx") == ["buwan", "piña"]


def test_capitals_throughout_mark_no_names(save):
    assert read_word_list(save("w.csv", "Word,POS\nBuwan,n\nPuno,n")) == ["buwan", "puno"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n", "no words"),
        ("tagalog,english\nbuwan,moon\n", "'tagalog', 'english'.*'lemma'"),
        ("buwan, puno, tubig", "one word a line"),
    ],
)
def test_an_unusable_list_is_refused_by_name(save, content, cause):
    with pytest.raises(BadInput, match=rf"words\.csv: .*{cause}"):
        read_word_list(save("words.csv", content))
