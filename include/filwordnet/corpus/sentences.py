"""Turns a batch of stored documents into sentences."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from filwordnet.corpus.language import identify_all
from filwordnet.corpus.pos import tag_all
from filwordnet.corpus.schema import SENTENCES
from filwordnet.corpus.split import split_sentences
from filwordnet.corpus.tokens import fold
from filwordnet.corpus.words import Words, as_list
from filwordnet.keys import int_key

MIN_WORDS = 3
MAX_WORDS = 1_000


def sentences_of(documents: pa.Table) -> tuple[pa.Table, Counter[str]]:
    """The Filipino and English sentences, and how many were dropped, by reason."""
    by_document = pa.array(
        [split_sentences(text) for text in as_list(documents["text"])], pa.list_(pa.string())
    )
    words = Words.of_texts(by_document.values)
    forms = words.changed(fold)
    short, long = words.lengths < MIN_WORDS, words.lengths > MAX_WORDS
    languages = np.full(len(words), "", "U5")
    languages[~short & ~long] = identify_all(forms.only_sentences(~short & ~long))
    other = languages == "other"
    dropped = Counter(
        {
            f"under {MIN_WORDS} words": int(short.sum()),
            f"over {MAX_WORDS:,} words": int(long.sum()),
            "in another language": int(other.sum()),
        }
    )
    kept = ~(short | long | other)
    words, languages, lists = (
        words.only_sentences(kept),
        languages[kept],
        forms.lists().filter(kept),
    )
    rows = pc.list_parent_indices(by_document).filter(kept)
    columns = {
        "id": [int_key(text) for text in as_list(pc.binary_join(lists, " "))],
        "document": documents["key"].take(rows),
        **{name: documents[name].take(rows) for name in ("source", "domain", "published")},
        "language": languages,
        "text": by_document.values.filter(kept),
        "forms": lists,
        "shapes": shapes(words),
        "tags": tag_all(words, languages),
    }
    return pa.table(columns, SENTENCES), +dropped


def shapes(words: Words) -> pa.StringArray:
    """`C` for a capitalised word and `l` for another; `?` where case tells nothing of names."""
    firsts = words.bounds[:-1]
    capital = words.where(lambda word: word[0].isupper())
    capital[firsts] = False
    capitals = words.counts(capital)
    starts_small = words.where(lambda word: word[0].islower())[firsts]
    # Headlines, shouting and text typed without capitals.
    unclear = (capitals > 0.7 * (words.lengths - 1)) | (starts_small & (capitals == 0))
    marks = np.where(capital, b"C", b"l")
    marks[np.repeat(unclear, words.lengths)] = marks[firsts] = b"?"
    bounds = pa.py_buffer(words.bounds.astype(np.int32))
    return pa.StringArray.from_buffers(len(words), bounds, pa.py_buffer(marks.tobytes()))
