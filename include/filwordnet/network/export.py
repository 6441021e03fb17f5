"""Writes the network, an ego network or the graph of senses as GraphML or as a CSV edge list."""

from collections.abc import Collection, Mapping
from pathlib import Path

import igraph
import pyarrow.parquet as pq

from filwordnet.errors import BadInput
from filwordnet.export.spreadsheet import write_rows
from filwordnet.network.communities import communities
from filwordnet.network.layers import edge_database, graph_around, require_edges
from filwordnet.network.recipe import ego_of
from filwordnet.network.schema import SEMSET_EDGES, SEMSETS
from filwordnet.network.settings import NetworkSettings
from filwordnet.storage import Store
from filwordnet.wordnet.lookup import Tables
from filwordnet.wordnet.release import Release


def write_semset_graph(release: Release, path: Path, words: Mapping[str, str]) -> None:
    """GraphML with a node for each sense in `words`, and the Jaccard index as weight."""
    table = release.optional_table("semsets", SEMSETS)
    semsets = dict(zip(table["sense"].to_pylist(), table["semset"].to_pylist(), strict=True))
    vertices = [
        {"name": sense, "word": word, "semset": semsets.get(sense, "")}
        for sense, word in words.items()
    ]
    edges = [
        {"source": row["sense"], "target": row["other_sense"], "weight": row["jaccard"]}
        for row in release.optional_table("semset_edges", SEMSET_EDGES).to_pylist()
        if row["sense"] in words and row["other_sense"] in words
    ]
    graph = igraph.Graph.DictList(vertices, edges)
    for attribute in {"source", "target"} & set(graph.edge_attributes()):
        del graph.es[attribute]
    graph.write_graphml(str(path))


def export_semsets(release: Release, path: Path) -> None:
    """Every sense as it was built, before review."""
    if _format(path, ".csv", ".graphml") == ".graphml":
        write_semset_graph(release, path, Tables(release).words)
        return
    edges = release.optional_table("semset_edges", SEMSET_EDGES)
    with path.open("wb") as file:
        write_rows(file, SEMSET_EDGES.names, zip(*edges.to_pydict().values(), strict=True))


def export_edges(
    store: Store, path: Path, sources: Collection[str], years: Collection[int]
) -> None:
    """The slice's edges, summed. They stream from disk to disk."""
    suffix = _format(path, ".csv", ".parquet")
    with edge_database(store, None, sources, years) as db:
        require_edges(db)
        batches = db.sql("""
            select word, other, sum(weight)::bigint as weight from edges group by all order by all
        """).to_arrow_reader(100_000)
        if suffix == ".parquet":
            with pq.ParquetWriter(path, batches.schema, compression="zstd") as writer:
                for batch in batches:
                    writer.write_batch(batch)
            return
        rows = (row for batch in batches for row in zip(*batch.to_pydict().values(), strict=True))
        with path.open("wb") as file:
            write_rows(file, batches.schema.names, rows)


def export_ego(
    store: Store,
    word: str,
    path: Path,
    sources: Collection[str],
    years: Collection[int],
    settings: NetworkSettings,
) -> None:
    """A node's `weight` is its tie to the word. `community` 0 holds the words that were dropped."""
    suffix = _format(path, ".csv", ".graphml")
    with edge_database(store, None, sources, years) as db:
        require_edges(db)
        graph = graph_around(db, ego_of(word))
    if not graph.words:
        raise BadInput(f"'{word}' is not in the network: it is a stop word, or this text lacks it.")
    ego = graph.ego(ego_of(word), settings)
    names, found = ego.vs["name"], communities(ego, settings)
    numbers = {name: number for number, members in enumerate(found, 1) for name in members}
    ego.vs["community"] = [numbers.get(name, 0) for name in names]
    if suffix == ".graphml":
        ego.write_graphml(str(path))
        return
    rows = ((names[edge.source], names[edge.target], edge["weight"]) for edge in ego.es)
    with path.open("wb") as file:
        write_rows(file, ["word", "other", "weight"], rows)


def _format(path: Path, *suffixes: str) -> str:
    if path.suffix.lower() not in suffixes:
        raise BadInput(f"{path}: end the name in {' or '.join(suffixes)}, to choose the format.")
    return path.suffix.lower()
