"""Times building the network and inducing every frequent word's senses, in processor seconds.

    python -m benchmarks.network DATA SCRATCH [STEP]

DATA is a data directory with a corpus, which is only read. The first comparison is with ten times
the text: the corpus, and nine copies in which each sentence has about 30% of its words replaced by
random ones, and each rare word is a new word. The second is with networkx, which builds the whole
network but induces only every STEPth word by frequency (200; 1 for all).
"""

import json
import resource
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from time import process_time
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks import network_plain as plain
from filwordnet.corpus.prepare import read_segments, sentence_parts
from filwordnet.corpus.query import sentence_database
from filwordnet.corpus.seen import SeenKeys
from filwordnet.keys import int_key
from filwordnet.network.graph import Graph
from filwordnet.network.layers import form_graph
from filwordnet.network.recipe import NetworkRecipe
from filwordnet.settings import Settings
from filwordnet.storage import Store

COLUMNS = ["source", "published", "language", "forms"]
SETTINGS = Settings()
_REPLACED = 0.3
_RARE = 5


def copies(corpus: Store, number: int) -> Iterator[pa.Table]:
    """The corpus, and altered copies of it up to this number. No two sentences are the same."""
    parts = sentence_parts(read_segments(corpus))
    sentences = pa.concat_tables(corpus.read_table(part, COLUMNS) for part in parts)
    lists = sentences["forms"].combine_chunks()
    forms, starts = lists.flatten().dictionary_encode(), lists.offsets.to_numpy()
    tokens, words = forms.indices.to_numpy(), forms.dictionary.to_pylist()
    places = np.arange(len(tokens)) - np.repeat(starts[:-1], np.diff(starts))
    is_rare, seen, random = np.bincount(tokens) < _RARE, SeenKeys(), np.random.default_rng(0)
    for copy in range(number):
        mark = f"-{chr(96 + copy)}" if copy else ""
        spelled = [word + mark * rare for word, rare in zip(words, is_rare.tolist(), strict=True)]
        replaced = random.random(len(tokens)) < _REPLACED
        replaced[starts[:-1] + random.integers(np.diff(starts))] = True
        drawn = np.where(replaced & (copy > 0), random.permutation(tokens), tokens)
        hashes = np.array(list(map(int_key, spelled)))[drawn] * (2 * places + 1)
        altered = pa.ListArray.from_arrays(lists.offsets, pa.array(spelled).take(drawn))
        table = sentences.set_column(3, "forms", altered)
        table = table.filter(seen.admit(np.add.reduceat(hashes, starts[:-1])))
        yield from (table.slice(start, 60_000) for start in range(0, len(table), 60_000))


def written(store: Store, name: str, tables: Iterable[pa.Table]) -> list[str]:
    parts = []
    for number, table in enumerate(tables):
        parts.append(f"sentences/{name}/{number:05}.parquet")
        store.create_table(parts[-1], table)
    return parts


def measure(store: Store, parts: list[str]) -> tuple[dict[str, Any], Graph, list[str]]:
    with sentence_database(store, sentences=parts) as db:
        [(size,)] = db.sql("select sum(len(forms)) from sentences").fetchall()
        frequent = db.sql(f"""
            select form from (select unnest(forms) as form from sentences where language = 'fil')
            group by form having count(*) >= {SETTINGS.words.min_sentences} order by count(*), form
        """).fetchall()
    started = process_time()
    graph = form_graph(store, parts)
    built = process_time()
    words, recipe = [word for (word,) in frequent if word in graph.index], NetworkRecipe(SETTINGS)
    senses = sum(len(recipe.senses(graph, word)) for word in words)
    figures = {"words of text": size, "nodes": len(graph.words), "edges": graph.weights.nnz // 2}
    figures |= {"words induced": len(words), "senses": senses, "building": built - started}
    figures |= {"inducing": process_time() - built, "all": process_time() - started}
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return figures | {"peak memory, GB": peak}, graph, words


def measure_plain(store: Store, parts: list[str], ours: Graph, words: list[str], step: int) -> Any:
    started = process_time()
    tables = (store.read_table(part).filter(pc.field("language") == "fil") for part in parts)
    graph = plain.build(forms for table in tables for forms in table["forms"].to_pylist())
    building, counts, inducing = process_time() - started, Counter[str](), 0.0
    for word in (chosen := words[step // 2 :: step]):
        started = process_time()
        ego = plain.ego(graph, word, SETTINGS.network)
        plain.communities(ego, SETTINGS.network)
        inducing += (process_time() - started) * len(words) / len(chosen)
        own = ours.ego(word, SETTINGS.network)
        same = (set(ego), ego.size("weight")) == (set(own.vs["name"]), sum(own.es["weight"]))
        counts.update({"words timed": 1, "ego networks equal to ours": same})
    times = {"building": building, "inducing": inducing, "all": building + inducing}
    return {"edges": graph.size()} | counts | times


def main(data: str, scratch: str, step: str = "200") -> None:
    corpus, store = Store(data), Store(scratch)
    if store.names(""):
        sys.exit(f"{scratch} must be empty, or stored edges would be reused.")
    parts = written(store, "once", copies(corpus, 1))
    ours, graph, words = measure(store, parts)
    print(json.dumps({"ours": ours}), flush=True)
    tenfold = measure(store, written(store, "tenfold", copies(corpus, 10)))[0]
    print(json.dumps({"tenfold": tenfold, "ratio": tenfold["all"] / ours["all"]}), flush=True)
    baseline = measure_plain(store, parts, graph, words, int(step))
    print(json.dumps({"networkx": baseline, "ratio": baseline["all"] / ours["all"]}))


if __name__ == "__main__":
    main(*sys.argv[1:])
