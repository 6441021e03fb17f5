"""Second stage: gives each usage of a shard its vector, storing them as it goes."""

import logging

import pyarrow as pa

from filwordnet.encoder.passages import Marked
from filwordnet.encoder.vectors import VectorStore
from filwordnet.progress import stage, track
from filwordnet.refresh.plan import Plan, shard_file
from filwordnet.storage import Store
from filwordnet.wordnet.release import record_name

log = logging.getLogger(__name__)
# At most this much work is lost to an interruption.
_USAGES_PER_FILE = 5_000


def embed_shard(store: Store, plan_id: str, shard: int) -> None:
    if store.exists(record_name(plan_id)):
        return
    plan = Plan.read(store, plan_id)
    if plan.recipe == "network":
        return
    name = f"Embedding shard {shard + 1} of {plan.embed_shards}"
    with stage(name):
        embed_passages(store, plan, store.read_table(shard_file(plan_id, "passages", shard)), name)


def embed_passages(store: Store, plan: Plan, planned: pa.Table, name: str) -> None:
    vectors = VectorStore(store, plan.encoder.key)
    missing = vectors.missing(planned)
    log.info("%s: %s of %s usages need a vector.", name, f"{len(missing):,}", f"{len(planned):,}")
    if not len(missing):
        return
    encode = plan.load_recipe().load_encoder(plan.encoder)
    for start in track(range(0, len(missing), _USAGES_PER_FILE), name):
        chunk = missing.slice(start, _USAGES_PER_FILE)
        columns = chunk.select(["text", "start", "stop"]).to_pydict().values()
        vectors.add(chunk, encode(list(map(Marked, *columns))))
