"""The network among headwords, and their vectors: made once, by the first stage that asks."""

from collections.abc import Set

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from filwordnet.config import word_list
from filwordnet.corpus.tokens import with_linkers
from filwordnet.encoder.vectors import Vectors
from filwordnet.meaning.english import WORD_LIST
from filwordnet.network.contexts import word_vectors
from filwordnet.network.graph import Graph
from filwordnet.network.layers import entry_graph
from filwordnet.network.tokens import node
from filwordnet.refresh.plan import Plan, moves_file, shard_file, work_file
from filwordnet.storage import Store
from filwordnet.wordnet.release import table_name

_ATTENTION = pa.schema([("word", pa.string()), ("attention", pa.string())])


def frequent_graph(store: Store, plan: Plan, words: Set[str]) -> Graph:
    """The network of every frequent headword, and of these entries, collocates or English words."""
    vocabulary = store.read_table(table_name(plan.id, "vocabulary"))
    frequent = vocabulary.filter(pc.field("sentences") >= plan.settings.words.min_sentences)
    nodes = set(filter(node, frequent["word"].to_pylist()))
    if store.exists(name := work_file(plan.id, "graph.parquet")):
        return Graph.from_table(store.read_table(name)).among(nodes | words)
    english = pq.read_table(WORD_LIST, columns=["word"])["word"].to_pylist()
    every = nodes.union(english, entries(store, plan), showable(store, plan))
    graph = entry_graph(store, plan.parts(store), plan.load_lexicon(store), every)
    store.create_table(name, graph.to_table())
    return graph.among(nodes | words)


def collocate_graph(store: Store, plan: Plan) -> tuple[Graph, Vectors]:
    """The network of the entries and their possible collocates, and a vector for each word."""
    graph = frequent_graph(store, plan, entries(store, plan) | showable(store, plan))
    if not store.exists(name := work_file(plan.id, "word-vectors.parquet")):
        vectors = word_vectors(graph)
        rows = pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
        store.create_table(name, pa.table({"vector": rows}))
    return graph, stored_vectors(store, plan)


def stored_vectors(store: Store, plan: Plan) -> Vectors:
    rows = store.read_table(work_file(plan.id, "word-vectors.parquet"))["vector"]
    return pc.list_flatten(rows).to_numpy().reshape(len(rows), rows.type.list_size)


def entries(store: Store, plan: Plan) -> set[str]:
    vocabulary = store.read_table(table_name(plan.id, "vocabulary"), ["word", "skipped"])
    return set(vocabulary.filter(pc.field("skipped").is_null())["word"].to_pylist())


def recounted(store: Store, plan: Plan) -> set[str]:
    """The entries whose collocates are counted. Where words rest, most keep those they have."""
    parent = plan.load_parent(store)
    same_choices = parent and parent.record["choices"] == plan.choices
    if not (parent and plan.resting_words and same_choices and parent.has("collocates")):
        return entries(store, plan)
    usages = [shard_file(plan.id, "usages", shard) for shard in range(plan.sense_shards)]
    examined = pc.field("attention") == "examine"
    words = store.dataset(usages, _ATTENTION).to_table(["word"], examined)["word"].to_pylist()
    if store.exists(moves := moves_file(plan.id)):
        words += store.read_table(moves, ["word"])["word"].to_pylist()
    return set(words)


def showable(store: Store, plan: Plan) -> set[str]:
    """The words that may be shown as another's collocates."""
    ordinary = store.read_table(work_file(plan.id, "ordinary.parquet"))["word"].to_pylist()
    barred = set() if plan.settings.obscene_examples else with_linkers(word_list("obscenities"))
    return {word for word in ordinary if node(word) and word not in barred}
