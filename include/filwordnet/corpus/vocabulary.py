"""Decides which words of the corpus get an entry."""

import re
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import duckdb
import pyarrow as pa

from filwordnet.config import word_list
from filwordnet.corpus.tokens import closed_class, with_linkers
from filwordnet.lexicon import Lexicon
from filwordnet.settings import WordSettings

_LETTERS = re.compile(r"[a-zñ]+(?:[-' ][a-zñ]+)*")
LAUGHTER = re.compile(r"[a-z]{0,3}(?:h+[aeiu]+){2,}h*|(?:ah){2,}a*|(?:hs|sh|ks|sk){2,}[a-z]?")
# Three a's in a row are regular inside a word: maaari, naaalala.
_STRETCHED = re.compile(r"([b-z])\1\1|aaaa|aaa$")
_ONE_SYLLABLE = re.compile("(?=...$)[^aeiou]*[aeiou][^aeiou]*")
_ORDINAL = re.compile(r"^(?:ika|pang|tig)-?")
_UNLISTED = "not on the word list"


VOCABULARY = pa.schema(
    [
        ("word", pa.string()),
        ("sentences", pa.int64()),
        ("documents", pa.int64()),
        ("skipped", pa.string()),  # why the word has no entry; null if it has one
    ]
)


class WordCount(NamedTuple):
    """A word's use in Filipino sentences."""

    word: str
    sentences: int
    documents: int
    capitalised: int
    lower_case: int
    after_name_marker: int
    counted: int  # after mga, isang or bawat
    as_noun: int  # after those, or any other marker of a common noun


def choose_words(
    db: duckdb.DuckDBPyConnection,
    lexicon: Lexicon,
    settings: WordSettings,
    published: Collection[str],
    listed: Collection[str] | None,
) -> pa.Table:
    """Judge every word of `word_counts`. A published word keeps its entry."""
    named = pa.array([*published, *(listed or ())], pa.string())
    db.register("named_words", pa.table({"word": named}))
    # Most words are in one document, or unlisted, and need no closer look.
    is_plain = f"""word not in (from named_words) and (
        {listed is not None} or documents = 1 and sentences < {settings.min_sentences})"""
    plain = db.sql(
        f"select word, sentences, documents, $reason as skipped from word_counts where {is_plain}",
        params={"reason": _too_rare(settings) if listed is None else _UNLISTED},
    )
    tables = [plain.to_arrow_table().cast(VOCABULARY)]
    counts = db.execute(f"from word_counts where not ({is_plain})")
    while chunk := counts.fetchmany(100_000):
        reasons = [
            None if count.word in published else _reason_to_skip(count, lexicon, settings, listed)
            for count in map(WordCount._make, chunk)
        ]
        tables.append(pa.table([*list(zip(*chunk, strict=True))[:3], reasons], schema=VOCABULARY))
    return pa.concat_tables(tables).sort_by("word")


def ordinary_words(
    db: duckdb.DuckDBPyConnection, lexicon: Lexicon, settings: WordSettings
) -> list[str]:
    """Those that may be collocates: no name and no noise. A small corpus asks for fewer uses."""
    [(sentences,)] = db.sql("select count(*) from origins").fetchall()
    least = max(sentences // 10_000, 3)
    # So few uses cannot reach the usual share of capitals, even if every one has a capital.
    limits = {"min_sentences": least, "min_documents": least, "name_share": least / (least + 2)}
    lowered = settings.model_copy(
        update={name: min(getattr(settings, name), limit) for name, limit in limits.items()}
    )
    counts = db.sql(f"from word_counts where sentences >= {lowered.min_sentences} order by word")
    return [
        count.word
        for count in map(WordCount._make, counts.fetchall())
        if not _reason_to_skip(count, lexicon, lowered, None)
    ]


def _too_rare(settings: WordSettings) -> str:
    return f"in fewer than {settings.min_sentences} Filipino sentences"


def _reason_to_skip(
    count: WordCount, lexicon: Lexicon, settings: WordSettings, listed: Collection[str] | None
) -> str | None:
    too_rare = _too_rare(settings)
    if listed is not None:
        return too_rare if count.sentences < settings.min_sentences else None
    if kind := _unwanted_kind(count.word):
        return kind
    if count.sentences < settings.min_sentences:
        return too_rare
    if count.documents < settings.min_documents:
        return f"in fewer than {settings.min_documents} documents"
    # Native words have two syllables. One of three letters is a loan (bus), or else a scrap (koh).
    if _ONE_SYLLABLE.fullmatch(count.word) and count.as_noun < 0.15 * count.sentences:
        return "noise"
    if _is_name(count, settings.name_share) and not _is_common_noun(count):
        return "a name"
    return "English" if lexicon.is_english(count.word) else None


@cache
def _numbers() -> frozenset[str]:
    return with_linkers(word_list("numbers"))


def _unwanted_kind(word: str) -> str | None:
    if word in closed_class():
        return "a closed-class word"
    if any(map(str.isdigit, word)) or {word, _ORDINAL.sub("", word)} & _numbers():
        return "a number"
    is_noise = (
        len(word) < 3
        or not _LETTERS.fullmatch(word)
        or not set(word) & set("aeiouy")
        or _STRETCHED.search(word)
        or LAUGHTER.fullmatch(word)
        or word in word_list("fragments")
    )
    return "noise" if is_noise else None


def _is_common_noun(count: WordCount) -> bool:
    """Titles and peoples take a capital, but unlike names they are counted: mga Pilipino."""
    return (
        count.counted >= max(20, 0.04 * count.sentences)
        or count.word in word_list("capitalised-words")
        or " " in count.word  # the table of forms has no phrase that is only a name
    )


def _is_name(count: WordCount, name_share: float) -> bool:
    telling = count.capitalised + count.lower_case
    # A few capitals prove little: most of an interjection's uses open a sentence.
    capitals = count.capitalised / (telling + 2)
    # People type the names they use most in lower case, but si, ni and kay give them away.
    personal = count.after_name_marker >= 0.15 * count.sentences
    return capitals >= name_share * (2 / 3 if personal else 1)
