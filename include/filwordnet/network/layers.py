"""The stored network: an edge list for each bundle of sentences, and sums over their slices."""

from collections.abc import Collection, Iterator, Sequence, Set
from contextlib import contextmanager

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from filwordnet.corpus.digests import Digest
from filwordnet.corpus.prepare import read_segments, sentence_parts
from filwordnet.corpus.query import database
from filwordnet.errors import BadInput
from filwordnet.keys import hex_key
from filwordnet.lexicon import Lexicon
from filwordnet.network.edges import COLUMNS, WINDOW, edges_of
from filwordnet.network.graph import Graph
from filwordnet.network.tokens import stop_words
from filwordnet.storage import Store

_EDGES_AT_A_TIME = 10_000_000
_ADVICE = "`filwordnet network layers` lists its sources and years."


@contextmanager
def edge_database(
    store: Store,
    parts: Sequence[str] | None = None,
    sources: Collection[str] = (),
    years: Collection[int] = (),
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A database whose `edges` are those of a slice. What is not named is not narrowed."""
    parts = sentence_parts(read_segments(store)) if parts is None else parts
    digest = Digest("network", hex_key(WINDOW, *sorted(stop_words())), COLUMNS, edges_of)
    edges = digest.dataset(store, parts, "Counting co-occurrences")
    if sources:
        edges = edges.filter(pc.field("source").isin(list(sources)))
        found = {s for b in edges.to_batches(["source"]) for s in b["source"].unique().to_pylist()}
        if unknown := sorted(set(sources) - found):
            raise BadInput(f"The network has no source '{unknown[0]}'. {_ADVICE}")
    if years:
        edges = edges.filter(pc.field("year").isin(list(years)))
    with database() as db:
        db.register("edges", edges)
        yield db


def layer_sizes(store: Store) -> list[tuple[str, int | None, int]]:
    with edge_database(store) as db:
        sizes = db.sql("select source, year, sum(weight) from edges group by all order by all")
        return sizes.fetchall()


def form_graph(db: duckdb.DuckDBPyConnection, around: str | None = None) -> Graph:
    """The paper's aggregated network of forms, or the part that one form's edges reach."""
    db.execute(
        """
        create table nodes as
        select form, form as name from (
            select distinct unnest([word, other]) as form from edges
            where $ego is null or $ego in (word, other)
        )
        """,
        {"ego": around},
    )
    return _graph(db)


def corpus_graph(store: Store) -> Graph:
    with edge_database(store) as db:
        require_edges(db)
        return form_graph(db)


def require_edges(db: duckdb.DuckDBPyConnection) -> None:
    if not db.sql("from edges limit 1").fetchall():
        raise BadInput(f"The network has no Filipino text here. {_ADVICE}")


def entry_graph(db: duckdb.DuckDBPyConnection, lexicon: Lexicon, words: Set[str]) -> Graph:
    """The network of `edges` among these headwords. A form counts for its likeliest one."""
    headwords = {word: word for word in words}
    headwords |= {form: readings[0].word for form, readings in lexicon.readings.items()}
    nodes = [{"form": form, "name": word} for form, word in headwords.items() if word in words]
    schema = pa.schema([("form", pa.string()), ("name", pa.string())])
    db.register("nodes", pa.Table.from_pylist(nodes, schema))
    return _graph(db)


def _graph(db: duckdb.DuckDBPyConnection) -> Graph:
    db.execute("""
        create table numbers as
        select form, name, dense_rank() over (order by name)::integer - 1 as number from nodes
    """)
    words = db.sql("select distinct name from numbers order by name").to_arrow_table()
    edges = db.sql("""
        select a.number as word, b.number as other, weight
        from edges join numbers as a on word = a.form join numbers as b on other = b.form
        where a.number != b.number
    """).to_arrow_reader(_EDGES_AT_A_TIME)
    batches = ([column.to_numpy() for column in batch.columns] for batch in edges)
    return Graph(words["name"].to_pylist(), batches)
