"""The size of the corpus. Counting reads it all, so the counts are kept until it changes."""

import json
from contextlib import suppress
from typing import Any

from platformdirs import user_cache_path

from filwordnet.corpus.prepare import read_segments, sentence_parts
from filwordnet.keys import hex_key
from filwordnet.storage import Store

Row = dict[str, Any]
_SIZES = """
    select domain, source, count(distinct document) as documents, count(*) as sentences,
           coalesce(sum(len(shapes)), 0)::bigint as words,
           round(avg(len(shapes)), 1) as mean_sentence_length,
           count(*) filter (language = 'en') as english_sentences,
           count(published) as dated_sentences
    from sentences group by rollup (domain, source)
    order by domain nulls last, source nulls first
"""
_MONTHS = """
    select source, year(published) as year, month(published) as month,
           sum(len(shapes))::bigint as words
    from sentences group by all order by all
"""


def corpus_table(store: Store) -> list[Row]:
    """The papers' Table 1: each source, each domain (source None), and all (domain None too)."""
    return _counted(store, _SIZES)


def words_by_month(store: Store) -> list[Row]:
    """Undated text has no year or month."""
    return _counted(store, _MONTHS)


def _counted(store: Store, query: str) -> list[Row]:
    """The answer is kept in this user's cache: a reader writes nothing to the data directory."""
    parts, files = sentence_parts(read_segments(store)), store.entries("sentences")
    # A purge rewrites the parts in place.
    state = hex_key(*((name, files.get(name)) for name in parts))
    kept = user_cache_path("filwordnet") / "statistics" / f"{hex_key(store.location, query)}.json"
    with suppress(OSError, ValueError, KeyError):
        return json.loads(kept.read_bytes())[state]
    from filwordnet.corpus.query import sentence_database

    with sentence_database(store, sentences=parts) as db:
        rows = db.sql(query).to_arrow_table().to_pylist()
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps({state: rows}))
    return rows
