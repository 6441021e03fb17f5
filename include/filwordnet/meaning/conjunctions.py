"""Counts the words that the corpus joins: "o" often gives another name, and "at" another thing."""

from collections import Counter
from collections.abc import Collection, Sequence

import pyarrow as pa

from filwordnet.corpus.digests import Digest
from filwordnet.corpus.query import database
from filwordnet.lexicon import Lexicon
from filwordnet.lexicon.tallies import contexts_in
from filwordnet.storage import Store

Conjunctions = Counter[tuple[str, frozenset[str]]]
_DIGEST = Digest(
    "derived/counts/conjunctions",
    "1",
    ["language", "forms"],
    lambda sentences: contexts_in(sentences, ("at", "o")),
)


def count_conjunctions(
    store: Store, parts: Sequence[str], lexicon: Lexicon, words: Collection[str]
) -> Conjunctions:
    """By conjunction and pair of these headwords."""
    headwords = {word: word for word in words}
    headwords = {
        f: r[0].word for f, r in lexicon.readings.items() if r[0].word in words
    } | headwords
    with database() as db:
        db.register("joined", _DIGEST.dataset(store, parts, "Counting conjunctions"))
        db.register("forms", pa.table({"form": list(headwords), "word": list(headwords.values())}))
        found = db.sql("""
            select joined.form, a.word, b.word, sum(count_all)::bigint
            from joined join forms as a on previous = a.form join forms as b on next = b.form
            group by all
        """).fetchall()
    counts: Conjunctions = Counter()
    for conjunction, one, other, count in found:
        counts[conjunction, frozenset((one, other))] += count
    return counts
