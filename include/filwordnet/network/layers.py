"""The stored network: an edge list for each bundle of sentences, and sums over their slices."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from filwordnet.corpus.bundles import Bundle, bundles_of, each_bundle
from filwordnet.corpus.digests import Digest
from filwordnet.corpus.prepare import read_segments, sentence_parts
from filwordnet.corpus.query import database
from filwordnet.errors import BadInput
from filwordnet.keys import hex_key
from filwordnet.lexicon import Lexicon
from filwordnet.network.edges import COLUMNS, WINDOW, Indices, edges_of
from filwordnet.network.graph import Graph
from filwordnet.network.tokens import stop_words
from filwordnet.storage import Store

_EDGES_AT_A_TIME = 1_000_000
_COUNTING = "Counting co-occurrences"
_ADVICE = "`filwordnet network layers` lists its sources and years."
_NO_TEXT = f"The network has no Filipino text here. {_ADVICE}"


@contextmanager
def edge_database(
    store: Store,
    parts: Sequence[str] | None = None,
    sources: Collection[str] = (),
    years: Collection[int] = (),
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A database whose `edges` are those of a slice. What is not named is not narrowed."""
    parts = sentence_parts(read_segments(store)) if parts is None else parts
    edges = _digest().dataset(store, parts, _COUNTING)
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


def form_graph(store: Store, parts: Sequence[str]) -> Graph:
    """The paper's aggregated network of forms."""
    with edge_database(store, parts) as db:
        forms = db.sql("select distinct unnest([word, other]) from edges").fetchall()
    return entry_graph(store, parts, Lexicon(), {form for (form,) in forms})


def corpus_graph(store: Store) -> Graph:
    graph = form_graph(store, sentence_parts(read_segments(store)))
    if not graph.words:
        raise BadInput(_NO_TEXT)
    return graph


def graph_around(db: duckdb.DuckDBPyConnection, form: str) -> Graph:
    """The part of a slice's network that one form's edges reach."""
    nodes = db.sql(
        "select distinct unnest([word, other]) as form from edges where $ego in (word, other)",
        params={"ego": form},
    ).to_arrow_table()
    db.register("nodes", nodes)
    numbered = _Numbering({node: node for node in nodes["form"].to_pylist()})
    edges = db.sql("""
        select word, other, sum(weight)::integer as weight from edges
        where word in (from nodes) and other in (from nodes) group by all
    """)
    return Graph(numbered.words, map(numbered, edges.to_arrow_reader(_EDGES_AT_A_TIME)))


def require_edges(db: duckdb.DuckDBPyConnection) -> None:
    if not db.sql("from edges limit 1").fetchall():
        raise BadInput(_NO_TEXT)


def entry_graph(store: Store, parts: Sequence[str], lexicon: Lexicon, words: Set[str]) -> Graph:
    """The network of the corpus among these headwords."""
    digest, bundles = _digest(), bundles_of(store, parts)
    digest.write_lacking(store, bundles, _COUNTING)

    def edges(bundle: Bundle) -> pa.Table:
        return store.read_table(digest.name_of(bundle), ["word", "other", "weight"])

    return graph_of(bundles, edges, lexicon, words)


def graph_of(
    bundles: Sequence[Bundle],
    edges: Callable[[Bundle], pa.Table],
    lexicon: Lexicon,
    words: Set[str],
) -> Graph:
    """The sum of the bundles' edges among these headwords. A form counts for its likeliest one."""
    headwords = {word: word for word in words}
    headwords |= {form: readings[0].word for form, readings in lexicon.readings.items()}
    numbered = _Numbering({form: word for form, word in headwords.items() if word in words})
    batches = each_bundle(lambda bundle: numbered(edges(bundle)), bundles, "Adding up the network")
    return Graph(numbered.words, batches)


def _digest() -> Digest:
    return Digest("network", hex_key(WINDOW, *sorted(stop_words())), COLUMNS, edges_of)


class _Numbering:
    """Turns edges between forms into edges between the places of their words."""

    def __init__(self, word_of: Mapping[str, str]) -> None:
        self.words = sorted(set(word_of.values()))
        place = {word: number for number, word in enumerate(self.words)}
        self._forms = pa.array(list(word_of), pa.string())
        # The last element serves the forms that have no word.
        self._places = np.array([*map(place.__getitem__, word_of.values()), -1], np.int32)

    def __call__(self, edges: pa.Table | pa.RecordBatch) -> list[Indices]:
        word, other = (
            self._places[pc.index_in(edges[end], self._forms).fill_null(-1).to_numpy()]
            for end in ("word", "other")
        )
        kept = (word >= 0) & (other >= 0) & (word != other)
        return [word[kept], other[kept], edges["weight"].to_numpy()[kept]]
