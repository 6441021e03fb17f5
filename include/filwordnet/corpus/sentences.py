"""Turns one part of stored documents into sentences."""

from collections import Counter
from typing import Any

import pyarrow as pa

from filwordnet.corpus.language import identify_forms
from filwordnet.corpus.pos import tag_words
from filwordnet.corpus.schema import SENTENCES
from filwordnet.corpus.split import split_sentences
from filwordnet.corpus.tokens import fold, spellings
from filwordnet.keys import int_key

MIN_WORDS = 3
MAX_WORDS = 1_000


def sentences_of(documents: pa.Table) -> tuple[pa.Table, Counter[str]]:
    """The Filipino and English sentences, and how many were dropped, by reason."""
    rows: list[dict[str, Any]] = []
    written: list[list[str]] = []
    dropped: Counter[str] = Counter()
    for document in documents.to_pylist():
        for text in split_sentences(document["text"]):
            words = spellings(text)
            forms = list(map(fold, words))
            if len(words) < MIN_WORDS:
                dropped[f"under {MIN_WORDS} words"] += 1
            elif len(words) > MAX_WORDS:
                dropped[f"over {MAX_WORDS:,} words"] += 1
            elif (language := identify_forms(forms)) == "other":
                dropped["in another language"] += 1
            else:
                written.append(words)
                rows.append(
                    document
                    | {
                        "id": int_key(" ".join(forms)),
                        "document": document["key"],
                        "language": language,
                        "text": text,
                        "forms": forms,
                        "shapes": shapes(words),
                    }
                )
    for row, tags in zip(rows, tag_words(written, [row["language"] for row in rows]), strict=True):
        row["tags"] = tags
    return pa.Table.from_pylist(rows, SENTENCES), dropped


def shapes(words: list[str]) -> str:
    """`C` for a capitalised word and `l` for another; `?` where case tells nothing of names."""
    marks = "".join("C" if word[0].isupper() else "l" for word in words[1:])
    # Headlines, shouting and text typed without capitals.
    if marks.count("C") > 0.7 * len(marks) or (words[0][0].islower() and "C" not in marks):
        return "?" * len(words)
    return "?" + marks
