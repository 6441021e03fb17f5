"""The size of the corpus, as the papers' Table 1 gives it."""

from typing import Any

from filwordnet.corpus.prepare import read_segments, sentence_parts
from filwordnet.corpus.query import sentence_database
from filwordnet.storage import Store


def corpus_table(store: Store) -> list[dict[str, Any]]:
    """A row for each source, each domain (source None) and the whole (domain None too)."""
    with sentence_database(store, sentences=sentence_parts(read_segments(store))) as db:
        table = db.sql("""
            select domain, source, count(distinct document) as documents, count(*) as sentences,
                   coalesce(sum(len(shapes)), 0)::bigint as words,
                   round(avg(len(shapes)), 1) as mean_sentence_length,
                   count(*) filter (language = 'en') as english_sentences,
                   count(published) as dated_sentences
            from sentences group by rollup (domain, source)
            order by domain nulls last, source nulls first
        """)
        return table.to_arrow_table().to_pylist()
