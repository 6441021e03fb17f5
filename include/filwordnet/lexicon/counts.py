"""What the corpus says of each form: how often, in what kind of text, and beside which words."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from operator import add
from typing import NamedTuple

import duckdb

from filwordnet.corpus.bundles import bundles_of, each_bundle
from filwordnet.corpus.digests import Digest
from filwordnet.corpus.tokens import fold
from filwordnet.lexicon.tallies import clitics_digest, contexts_in, pairs_digest, uses_digest
from filwordnet.storage import Store

# Only the commonest are kept, so that memory does not grow with the corpus.
MAX_FORMS = 400_000
MAX_ROWS = 150_000
# Which forms need contexts changes as the corpus grows, so no digest holds them. These suffice.
_CONTEXT_BUNDLES = 12


class Use(NamedTuple):
    """Counts of a form's tokens. All but the last two are from Filipino sentences."""

    tokens: int = 0
    old: int = 0  # in documents with the old spelling
    casual: int = 0  # in posts, reviews and other unedited documents
    capitalised: int = 0
    lower_case: int = 0
    before_closer: int = 0
    as_noun: int = 0  # after a noun's marker, and modifying nothing
    anywhere: int = 0  # without a capital, as English text quotes Filipino names
    among_english: int = 0  # in an English sentence or beside a word such as "the"

    @property
    def is_name(self) -> bool:
        return self.capitalised > 3 * self.lower_case


class Uses(dict[str, Use]):
    def __missing__(self, form: str) -> Use:
        return _UNSEEN

    def pooled(self, links: Mapping[str, str]) -> "Uses":
        """The counts with each linked form's added to those of its word."""
        pooled = Uses(self)
        moved = {form: pooled.pop(form) for form in links if form in pooled}
        for form, use in moved.items():
            pooled[links[form]] = Use._make(map(add, pooled[links[form]], use))
        return pooled


_UNSEEN = Use()


class Pair(NamedTuple):
    """Two neighbouring words of Filipino sentences."""

    first: str
    second: str
    tokens: int
    documents: int
    sources: int
    casual: int
    capitalised: int


class Counts:
    """Sums of the corpus's digests."""

    def __init__(self, db: duckdb.DuckDBPyConnection, store: Store, parts: Sequence[str]) -> None:
        self._db, self._store, self._parts = db, store, parts

    def uses(self) -> Uses:
        sums = ", ".join(f"sum({field})::bigint" for field in Use._fields)
        rows = self._query(
            uses_digest(),
            f"""select form, {sums} from digest
                group by form order by sum(total) desc, form limit {MAX_FORMS}""",
        )
        return Uses((row[0], Use._make(row[1:])) for row in rows)

    def before_clitics(self) -> Counter[str]:
        hosts: Counter[str] = Counter()
        for host, count in self._query(
            clitics_digest(),
            f"""select host, sum(tokens) as count from digest
                group by host order by count desc, host limit {MAX_ROWS}""",
        ):
            hosts[fold(host)] += count
        return hosts

    def pairs(self) -> list[Pair]:
        rows = self._query(
            pairs_digest(),
            f"""select first, second, sum(tokens)::bigint as count, sum(documents)::bigint,
                       count(*), sum(casual)::bigint, sum(capitalised)::bigint
                from (select first, second, sum(columns(* exclude (first, second, source)))::bigint
                      from digest group by first, second, source)
                group by all order by count desc, first, second limit {MAX_ROWS}""",
        )
        return list(map(Pair._make, rows))

    def contexts(self, forms: Collection[str]) -> dict[str, Counter[tuple[str, str]]]:
        """The previous and next word of these forms' tokens, from all over the corpus."""
        bundles = bundles_of(self._store, self._parts)
        self._db.execute("create table contexts (form text, a text, b text, tokens integer)")
        for counted in each_bundle(
            lambda bundle: contexts_in(bundle.read(self._store, ["language", "forms"]), forms),
            bundles[:: -math.ceil(len(bundles) / _CONTEXT_BUNDLES) or 1],
            "Reading neighbours",
        ):
            self._db.from_arrow(counted).insert_into("contexts")
        rows = self._db.sql(f"""
            from (select form, a, b, sum(tokens)::bigint as n from contexts group by all)
            order by row_number() over (partition by form order by n desc, hash(a, b), a, b), form
            limit {MAX_ROWS}
        """).fetchall()
        contexts: dict[str, Counter[tuple[str, str]]] = {form: Counter() for form in forms}
        for form, before, after, count in rows:
            contexts[form][before, after] = count
        return contexts

    def _query(self, digest: Digest, sql: str) -> list[tuple]:
        self._db.register("digest", digest.dataset(self._store, self._parts, "Counting forms"))
        return self._db.sql(sql).fetchall()
