"""Reads a release's entries, in the shape that `show --json` and `export` give."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from filwordnet.lexicon.table import form_of
from filwordnet.sources.policy import policy_for
from filwordnet.wordnet.release import Release

Row = dict[str, Any]
_WORDS_AT_A_TIME = 5_000


def headwords(release: Release) -> list[str]:
    return list(dict.fromkeys(release.table("senses", ["word"])["word"].to_pylist()))


def candidates(release: Release, typed: str) -> list[str]:
    """The headwords that a typed form may belong to, likeliest first."""
    form = form_of(typed)
    readings = sorted(release.rows("forms", "form", {form}), key=lambda row: -row["odds"])
    words = [row["word"] for row in readings] or [form]
    return sorted(words, key=lambda word: word != form)


def look_up(release: Release, typed: str) -> list[Row]:
    """The entries of a word in any of its forms. An ambiguous form such as sayang has two."""
    words = candidates(release, typed)
    entries = {entry["word"]: entry for entry in _entries(release, set(words), lambda _: True)}
    return [entries[word] for word in words if word in entries]


def public_entries(release: Release) -> Iterator[Row]:
    """Every entry, without the examples whose source may not be quoted."""
    is_quotable = cache(lambda source: policy_for(source).quote)
    words = headwords(release)
    for start in range(0, len(words), _WORDS_AT_A_TIME):
        yield from _entries(release, set(words[start : start + _WORDS_AT_A_TIME]), is_quotable)


def _entries(release: Release, words: set[str], may_quote: Callable[[str], bool]) -> Iterator[Row]:
    senses, counts, examples, quotes = (
        release.rows(table, "word", words) for table in ("senses", "counts", "examples", "quotes")
    )
    counts_of, examples_of = _by("sense", counts), _by("sense", examples)
    quoted = {quote["sentence"]: quote for quote in quotes if may_quote(quote["source"])}
    for word, rows in _by("word", senses).items():
        yield {
            "word": word,
            "forms": rows[0]["forms"],
            "senses": [
                {
                    "id": row["sense"],
                    "synset_id": row["synset"],
                    "pos": row["pos"],
                    "gloss": None,
                    "synonyms": row["synonyms"],
                    "spelling": row["spelling"] or word,
                    "confidence": row["confidence"],
                    "first_attested": _iso(row["first_attested"]),
                    "added_in": row["added_in"],
                    "trend": row["trend"],
                    "examples": [
                        _example(example, quoted[example["sentence"]])
                        for example in examples_of[row["sense"]]
                        if example["sentence"] in quoted
                    ],
                    "counts": [
                        {key: count[key] for key in _COUNT_FIELDS}
                        for count in counts_of[row["sense"]]
                    ],
                }
                for row in rows
            ],
        }


_COUNT_FIELDS = ("source", "year", "count", "estimated", "low", "high")


def _example(example: Row, quote: Row) -> Row:
    return {
        "text": quote["text"],
        "source": quote["source"],
        "published": _iso(quote["published"]),
        "start": example["start"],
        "end": example["stop"],
    }


def _iso(day: Any) -> str | None:
    return day.isoformat() if day else None


def _by(key: str, rows: Iterable[Row]) -> defaultdict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[key]].append(row)
    return groups


def explain_absence(release: Release, typed: str) -> str:
    """Why a word has no entry, and which entries are spelled like it."""
    from rapidfuzz import process
    from rapidfuzz.distance import DamerauLevenshtein

    word = candidates(release, typed)[0]
    reason = "it is absent from this release's Filipino text, or in one document only"
    for row in release.rows("vocabulary", "word", {word}):
        reason = (
            f"it is {row['skipped'] or 'without a cluster large enough for a sense'} "
            f"(sentences: {row['sentences']:,}; documents: {row['documents']:,})"
        )
    near = process.extract(
        word, headwords(release), scorer=DamerauLevenshtein.normalized_similarity, score_cutoff=0.6
    )
    suggestion = f" Near words: {', '.join(match[0] for match in near)}." if near else ""
    return f"'{typed}' has no entry: {reason}.{suggestion}"
