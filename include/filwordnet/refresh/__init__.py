"""New text in, next release out. A first build is a refresh of an empty release.

The DAG runs these stages as tasks, and `refresh` runs them in turn. Each reads the one before it
from storage and skips what is already written, so an interrupted run resumes.
"""

from pathlib import Path

from filwordnet.corpus.prepare import prepare
from filwordnet.errors import Missing
from filwordnet.refresh.assemble import write_release
from filwordnet.refresh.collocates import build_collocates
from filwordnet.refresh.embed import embed_shard
from filwordnet.refresh.induce import induce_shard
from filwordnet.refresh.network import build_network
from filwordnet.refresh.plan import Plan
from filwordnet.refresh.planner import plan_refresh
from filwordnet.refresh.publish import publish_refresh, write_exports
from filwordnet.refresh.synsets import build_synsets
from filwordnet.review.publishing import publish_decisions
from filwordnet.storage import Store
from filwordnet.wordnet.release import current_release, overtaken

__all__ = [
    "build_collocates",
    "build_draft",
    "build_network",
    "build_synsets",
    "embed_shard",
    "induce_shard",
    "plan_refresh",
    "publish_refresh",
    "refresh",
    "write_release",
]


def refresh(
    store: Store,
    words_file: str | Path | None = None,
    recipe: str | None = None,
    all_words: bool = False,
) -> str | None:
    """Run every stage. Gives a summary of the new release, or None if there is nothing new."""
    prepare(store)
    if plan := plan_refresh(store, words_file, recipe, all_words):
        try:
            build_draft(store, plan)
        except Missing:
            # Whoever publishes first clears the others' work files.
            current, parent = current_release(store), plan.load_parent(store)
            if (current and current.tables_id) == (parent and parent.tables_id):
                raise
            if not (current and current.tables_id == plan.id):
                raise overtaken(plan.id, current) from None
    summary = publish_refresh(store, plan.id) if plan else publish_decisions(store)
    write_exports(store)
    return summary


def build_draft(store: Store, plan: Plan) -> None:
    build_network(store, plan.id)
    for shard in range(plan.embed_shards):
        embed_shard(store, plan.id, shard)
    for shard in range(plan.sense_shards):
        induce_shard(store, plan.id, shard)
    build_collocates(store, plan.id)
    build_synsets(store, plan.id)
    write_release(store, plan.id)
