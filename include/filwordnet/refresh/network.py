"""The network branch of a refresh, which runs beside the encoder's."""

import numpy as np
import pyarrow as pa

from filwordnet.corpus.bundles import Bundle, bundles_of, each_bundle
from filwordnet.corpus.digests import drop_stale
from filwordnet.errors import FilWordNetError
from filwordnet.network.contexts import condensed, tokens_of
from filwordnet.network.graph import Graph
from filwordnet.network.layers import form_graph
from filwordnet.network.recipe import NetworkRecipe
from filwordnet.network.schema import FOUND, NEIGHBOURS
from filwordnet.progress import stage, track
from filwordnet.refresh.graph import collocate_graph, entries, recounted, showable
from filwordnet.refresh.plan import Plan, shard_file, work_file
from filwordnet.storage import Store
from filwordnet.wordnet.release import record_name, table_name

_NEIGHBOURS = 50
_TOKEN_COLUMNS = ["id", "document", "source", "published", "language", "forms", "shapes"]


def build_network(store: Store, plan_id: str) -> None:
    """Add the new text's edges, and work out all that needs the network but no senses."""
    # The words go last, and mark the stage as done.
    done = work_file(plan_id, "words.parquet")
    if store.exists(record_name(plan_id)) or store.exists(done):
        return
    plan = Plan.read(store, plan_id)
    with stage("Building the network"):
        drop_stale(store)
        words, lexicon = entries(store, plan), plan.load_lexicon(store)
        if plan.recipe == "network":
            found = _communities(store, plan, words)
            store.create_table(work_file(plan.id, "communities.parquet"), found)
        graph, _ = collocate_graph(store, plan)
        bundles = bundles_of(store, plan.parts(store))
        centres = [graph.index[word] for word in recounted(store, plan) & graph.index.keys()]

        def write_tokens(bundle: Bundle) -> bool:
            tokens = tokens_of(bundle.read(store, _TOKEN_COLUMNS), lexicon, graph.index)
            name = shard_file(plan.id, "tokens", bundles.index(bundle))
            return store.create_table(name, condensed(tokens, centres))

        list(each_bundle(write_tokens, bundles, "Reading contexts"))
        shown = showable(store, plan)
        may_show = np.array([word in shown for word in graph.words], bool)
        store.create_table(table_name(plan.id, "neighbours"), _neighbours(graph, words, may_show))
        nodes = {"name": pa.array(graph.words, pa.string()), "number": np.arange(len(graph.words))}
        store.create_table(done, pa.table(nodes | {"may_show": may_show}))


def _communities(store: Store, plan: Plan, words: set[str]) -> pa.Table:
    """A word of one document may be a private name, so only the vocabulary's words are kept."""
    shared = set(store.read_table(table_name(plan.id, "vocabulary"))["word"].to_pylist())
    recipe = NetworkRecipe(plan.settings)
    graph = form_graph(store, plan.parts(store))
    rows = [
        {"word": word, "members": sorted(community & shared)}
        for word in track(sorted(words), "Finding communities")
        for community in recipe.senses(graph, word)
    ]
    if not (rows or plan.parent):
        raise FilWordNetError(
            "No word's ego network has a community of three words yet. Import more Filipino text, "
            "or lower `network.percentile` in settings.yaml."
        )
    return pa.Table.from_pylist(rows, FOUND)


def _neighbours(graph: Graph, entries: set[str], may_show: np.ndarray) -> pa.Table:
    rows = []
    for word in sorted(entries & graph.index.keys()):
        others, weights, strengths = graph.log_dice(word)
        usable = np.flatnonzero(may_show[others] & (weights > 1))
        best = usable[np.argsort(-strengths[usable], kind="stable")[:_NEIGHBOURS]]
        names = [graph.words[other] for other in others[best]]
        rows.append({"word": word, "others": names, "scores": strengths[best].round(2)})
    return pa.Table.from_pylist(rows, NEIGHBOURS)
