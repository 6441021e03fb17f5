"""Reads a new word's reserve of usages only if the first ones leave its senses unsettled."""

import logging

import pyarrow as pa
import pyarrow.compute as pc

from filwordnet.encoder.vectors import VectorStore, unpack
from filwordnet.refresh.embed import embed_passages
from filwordnet.refresh.plan import PASSAGES, Plan, shard_file
from filwordnet.senses.induce import rows_by
from filwordnet.senses.recipe import Evidence
from filwordnet.storage import Store

log = logging.getLogger(__name__)


def settle(store: Store, plan: Plan, planned: pa.Table, name: str) -> set[str]:
    """Gives the shard's settled words. The usages of all others then have vectors."""
    reserve = planned.filter(pc.field("is_reserve"))
    if not len(reserve):
        return set()
    first = planned.filter(
        ~pc.field("is_reserve") & pc.field("word").isin(reserve["word"].unique())
    )
    packed = VectorStore(store, plan.encoder.key).read(first["usage"])
    first = first.filter(pc.field("usage").isin(pa.array(list(packed), pa.int64())))
    usages, documents = first["usage"].to_numpy(), first["document"].to_numpy()
    recipe, settled = plan.load_recipe(), set()
    for word, rows in rows_by(first["word"].to_pylist()).items():
        vectors = unpack([packed[usage] for usage in usages[rows].tolist()])
        if recipe.is_settled(Evidence.first(vectors, documents[rows])):
            settled.add(word)
    wanted = reserve.filter(~pc.field("word").isin(pa.array(list(settled), pa.string())))
    log.info(
        "%s: %s words are settled, which saves reading %s usages.",
        *(name, f"{len(settled):,}", f"{len(reserve) - len(wanted):,}"),
    )
    files = [shard_file(plan.id, "reserve", shard) for shard in range(plan.embed_shards)]
    is_wanted = pc.field("usage").isin(wanted["usage"].combine_chunks())
    embed_passages(store, plan, store.dataset(files, PASSAGES).to_table(filter=is_wanted), name)
    return settled
