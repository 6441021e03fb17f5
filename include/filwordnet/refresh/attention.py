"""Decides which known words a refresh examines for new senses, so that its cost follows the text.

The others rest. Their new sentences are still counted, and they move up as those pile up.
"""

import logging
from collections.abc import Sequence

import duckdb
import numpy as np
import pyarrow as pa

from filwordnet.corpus.bundles import bundles_of
from filwordnet.network.change import Scores, context_shift, rise
from filwordnet.network.edges import COLUMNS, edges_of
from filwordnet.network.layers import graph_of
from filwordnet.refresh.graph import collocate_graph
from filwordnet.refresh.plan import Plan
from filwordnet.storage import Store
from filwordnet.wordnet.release import table_name
from filwordnet.wordnet.schema import EXAMINED, QUOTES

log = logging.getLogger(__name__)
# So few take half a minute, and are not worth saving.
LEAST_BUDGET = 5_000
# In standard deviations: what it counts that a word's text has doubled since it was examined,
# and that a purge has left it no example.
_DOUBLED, _UNQUOTED = 3, 3


def choose_attention(
    db: duckdb.DuckDBPyConnection, store: Store, plan: Plan, known: pa.Table, new: Sequence[str]
) -> int:
    """Set `attention` in `targets`, given the `new` parts. Gives the number of words that rest."""
    examined = plan.parent_table(store, "examined", EXAMINED)
    # Before that table, every word was examined each time.
    db.register("examined", examined or plan.parent_table(store, "vocabulary", EXAMINED))
    resting = []
    if plan.recipe == "default" and plan.parent and not plan.encoder_changed:
        candidates = _candidates(db, store, plan, known)
        budget = max(plan.settings.default.examined_share * plan.new_sentences, LEAST_BUDGET)
        costs = candidates["usages"].to_numpy()
        if costs.sum() > budget:
            order = np.argsort(-_urgency(store, plan, candidates, new), kind="stable")
            resting = candidates.take(order[costs[order].cumsum() > budget]).to_pylist()
            log.info(
                "Examining the %s known words whose use has changed most; %s others are counted.",
                *(f"{count:,}" for count in (len(candidates) - len(resting), len(resting))),
            )
    schema = pa.schema([("word", pa.string()), ("senses", pa.int64())])
    db.register("resting", pa.Table.from_pylist(resting, schema))
    db.execute("""
        update targets set attention = if(senses > 1, 'tag', 'count')
        from resting where targets.word = resting.word
    """)
    table = db.sql("""
        select word, if(attention = 'examine', now.sentences, coalesce(examined.sentences, 0))
        from targets join word_counts as now using (word) left join examined using (word)
        order by word
    """).to_arrow_table()
    store.create_table(table_name(plan.id, "examined"), pa.table(table.columns, schema=EXAMINED))
    return len(resting)


def _candidates(
    db: duckdb.DuckDBPyConnection, store: Store, plan: Plan, known: pa.Table
) -> pa.Table:
    """The known words that have new text and may rest.

    One with a sense that has no centroid, or that a rollback took from its reviewer, may not.
    """
    db.register("known", known)
    db.register("quotes", plan.parent_table(store, "quotes", QUOTES).select(["word"]))
    return db.sql(f"""
        with new as (
            select word, least(count(*), {plan.settings.default.max_usages}) as usages,
                   count(distinct document) as new_documents
            from occurrences join origins using (sentence) where is_new group by word
        ), senses as (
            select word, count(*) as senses from known group by word
            having count(centroid) = count(*)
        )
        select word, senses, usages, new_documents, documents - new_documents as old_documents,
               now.sentences / greatest(examined.sentences, 1) as growth,
               word not in (from quotes) as is_unquoted
        from new join senses using (word) join word_counts as now using (word)
             left join examined using (word) anti join restored using (word)
        order by word
    """).to_arrow_table()


def _urgency(store: Store, plan: Plan, candidates: pa.Table, new: Sequence[str]) -> Scores:
    graph, vectors = collocate_graph(store, plan)

    added = graph_of(
        bundles_of(store, new),
        lambda bundle: edges_of(bundle.read(store, COLUMNS)),
        plan.load_lexicon(store),
        set(graph.words),
    )
    words = candidates["word"].to_pylist()
    columns = {name: candidates[name].to_numpy() for name in candidates.column_names[1:]}
    total, later = (each.selection(words) @ each.weights for each in (graph, added))
    later = later @ graph.selection(added.words)
    return (
        context_shift(total - later, later, vectors, columns["new_documents"])
        + rise(columns["old_documents"], columns["new_documents"]).clip(min=0)
        + _DOUBLED * np.log2(columns["growth"].clip(min=1))
        + _UNQUOTED * columns["is_unquoted"]
    )
