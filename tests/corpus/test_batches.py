"""The fast paths give what the plain calls give, and no result depends on its batch."""

import re
import string

import ftfy
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

from filwordnet.config import word_list
from filwordnet.corpus import clean as clean_module
from filwordnet.corpus import documents as documents_module
from filwordnet.corpus import prepare as prepare_module
from filwordnet.corpus.clean import clean
from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.corpus.language import identify
from filwordnet.corpus.parallel import on_every_core
from filwordnet.corpus.pos import tag_words
from filwordnet.corpus.prepare import prepare, read_segments, sentence_parts
from filwordnet.corpus.sentences import sentences_of
from filwordnet.corpus.split import split_sentences
from filwordnet.corpus.tokens import fold, spellings
from filwordnet.corpus.words import Words
from filwordnet.keys import int_key
from filwordnet.storage import Store

WORDS = ["ang", "Ang", "ng", "bata", "Niño", "PUNÔ", "kumain", "bata’y", "mag-aral", "the", "river",
         "don't", "dili", "Gng", "Dr", "p", "P", "U.S", "3", "3.5", "XX_URL", "n~g",
         "²"]  # fmt: skip
GAPS = [" "] * 6 + [". ", "? ", "! ", ".", "... ", "… ", ", ", '." ', ".) ", " (", ' "', "?! ",
                    "--", " . ", "_", "'", "\n"]  # fmt: skip
pieces = st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)).map("".join)
texts = st.lists(pieces, max_size=25).map("".join).map(clean)


def punkt_alone(text):
    parameters = PunktParameters()
    parameters.abbrev_types = set(word_list("abbreviations")) | set(string.ascii_lowercase)
    text = re.sub(r"(?<=[a-zñ]{2}[.?!])(?=[A-ZÑ][a-zñ]+\b)", " ", text)
    for line in re.sub(r"(?:(?<=\.\.)|(?<=…)) (?=[A-ZÑ])", "\n", text).split("\n"):
        has_stop = re.search(r"[.?!][^\s.?!]* ", line)
        yield from PunktSentenceTokenizer(parameters).tokenize(line) if has_stop else [line]


@settings(max_examples=500)
@given(texts)
def test_splitting_agrees_with_punkt(text):
    assert split_sentences(text) == list(punkt_alone(text))


@settings(max_examples=300)
@given(st.text("aAZ .?ñÑéà’“—₱😀\xa0ÃÂâ€", max_size=12), st.sampled_from(["latin-1", "cp1252"]))
def test_ftfy_is_spared_only_text_that_it_would_not_change(text, misread_as):
    for each in (text, f"Si {text.encode().decode(misread_as, 'replace')} ay"):
        assert clean_module._has_mojibake(each) or ftfy.fix_encoding(each) == each


@given(st.lists(texts | st.text().map(clean), max_size=4))
def test_the_words_of_a_batch_are_those_of_each_text(batch):
    words = Words.of_texts(pa.array(batch, pa.string()))
    assert words.lists().to_pylist() == list(map(spellings, batch))


@settings(max_examples=40)
@given(st.lists(texts, min_size=1, max_size=4))
def test_a_batch_gives_what_each_sentence_gives_alone(batch):
    expected = [
        (key, text, int_key(" ".join(map(fold, words))), language, *tag_words([words], [language]))
        for key, document in enumerate(batch)
        for text in split_sentences(document)
        if len(words := spellings(text)) >= 3 and (language := identify(text)) != "other"
    ]
    labels = {"source": ["a"] * len(batch), "domain": ["b"] * len(batch)}
    columns = {"key": range(len(batch)), "text": batch, "published": pa.nulls(len(batch))}
    table, _ = sentences_of(pa.table(labels | columns))
    found = table.select(["document", "text", "id", "language", "tags"]).to_pylist()
    assert [tuple(row.values()) for row in found] == expected


def test_workers_store_what_one_process_stores(tmp_path, monkeypatch):
    posts = [
        Document(f"Umulan nang {n % 7} araw. Oo nga.", "radyo", "news", str(n)) for n in range(12)
    ]

    def stored(folder):
        add_documents(store := Store(tmp_path / folder), posts, "import")
        dropped = prepare(store).dropped
        return dropped, [store.read_table(name) for name in sentence_parts(read_segments(store))]

    alone = stored("alone")
    monkeypatch.setattr(documents_module, "_PART_DOCUMENTS", 2)
    monkeypatch.setattr(prepare_module, "_BATCH_BYTES", 1)
    assert stored("together") == alone
    assert alone[0] == {"under 3 words": 12, "duplicates": 5}


def test_workers_keep_the_order_read_little_ahead_and_hand_on_a_failure():
    batches = iter([*map(str, range(100)), "x"])
    results = on_every_core(int, batches)
    assert next(results) == 0
    assert batches.__length_hint__() > 80
    assert [next(results) for _ in range(99)] == list(range(1, 100))
    with pytest.raises(ValueError, match="'x'"):
        next(results)
