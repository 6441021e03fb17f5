"""The sentences and their tags are model-written."""

import pyarrow as pa
import pytest

from filwordnet.corpus.pos import tag_words
from filwordnet.corpus.pos.model import Tagger
from filwordnet.corpus.pos.treebank import read_treebank
from filwordnet.corpus.schema import DOCUMENTS
from filwordnet.corpus.sentences import sentences_of
from filwordnet.corpus.tokens import spellings
from filwordnet.corpus.words import Words
from scripts.fit_pos import dictionary_tag, fit


def tags_of(text, language="fil"):
    words = spellings(text)
    return dict(zip(words, tag_words([words], [language])[0], strict=True))


@pytest.mark.parametrize(
    ("text", "language", "word", "tag"),
    [
        ("Kumain ng isda ang bata.", "fil", "Kumain", "VERB"),
        ("Kumain ng isda ang bata.", "fil", "isda", "NOUN"),
        ("Maganda ang bahay nila.", "fil", "Maganda", "ADJ"),
        ("Dumating kahapon si Maria.", "fil", "kahapon", "ADV"),
        ("Dumating kahapon si Maria.", "fil", "Maria", "PROPN"),
        ("Nagbablorp sila sa kablorpan.", "fil", "Nagbablorp", "VERB"),
        ("Nagbablorp sila sa kablorpan.", "fil", "kablorpan", "NOUN"),
        ("Siya'y cumain nang tinapay.", "fil", "cumain", "VERB"),
        ("BUMILI NG BIGAS ANG BABAE", "fil", "BIGAS", "NOUN"),
        ("Bumili Ng Bigas Ang Babae", "fil", "Bigas", "NOUN"),
        ("We will book a quiet room.", "en", "book", "VERB"),
        ("We will book a quiet room.", "en", "quiet", "ADJ"),
        ("She read the book slowly.", "en", "book", "NOUN"),
        ("She read the book slowly.", "en", "slowly", "ADV"),
    ],
)
def test_tags(text, language, word, tag):
    assert tags_of(text, language)[word] == tag


def test_a_sentence_is_tagged_alike_in_any_batch():
    sentences = [["Bumili", "ng"], [], ["They", "will"], ["book"], ["takbo"], ["mahal", "kita"]]
    languages = ["fil", "fil", "en", "en", "fil", "fil"]
    together = tag_words(sentences, languages)
    alone = [tag_words([s], [lang])[0] for s, lang in zip(sentences, languages, strict=True)]
    assert together == alone
    assert list(map(len, together)) == list(map(len, sentences))


def test_nothing_to_tag():
    assert tag_words([], []) == []


def test_stored_sentences_have_a_tag_for_each_form():
    text = "Oo. Bumili XX_EMOJI ng bigas ang babae. El fruto es muy dulce. She read the book."
    table, _ = sentences_of(pa.Table.from_pylist([{"key": 1, "text": text}], DOCUMENTS))
    assert table["tags"].to_pylist() == [
        ["VERB", "ADP", "NOUN", "DET", "NOUN"],
        ["PRON", "VERB", "DET", "NOUN"],
    ]


def test_a_tagger_fitted_on_a_treebank_repeats_its_tags(tmp_path):
    rows = [
        ("1", "Mabait", "VERB"),
        ("2", "ang", "DET"),
        ("3-4", "batang", "_"),
        ("3", "bata", "NOUN"),
        ("4", "-ng", "PART"),
        ("5", "Ana", "PROPN"),
        ("6", ".", "PUNCT"),
    ]
    lines = ["\t".join([number, form, "_", tag, *"______"]) for number, form, tag in rows]
    path = tmp_path / "tiny.conllu"
    path.write_text("\n".join(["# text = Mabait ang batang Ana.", *lines, ""]))
    words, tags = ["Mabait", "ang", "batang", "Ana"], ["ADJ", "DET", "NOUN", "PROPN"]
    sentences = read_treebank(path, dictionary_tag)
    assert sentences == [(words, tags)]
    tagger = Tagger("fil", **fit("fil", sentences))
    assert tagger.tag(Words.of_lists([words])).lists().to_pylist() == [tags]
