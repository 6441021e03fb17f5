"""Third stage: induces the senses of a shard's new words, and appends to its known ones."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
from threadpoolctl import threadpool_limits

from filwordnet.encoder.vectors import VectorStore, unpack
from filwordnet.progress import stage, tally, track
from filwordnet.refresh.plan import NEW_EXAMPLES, Plan, shard_file, work_file
from filwordnet.senses.update import Row, from_anchors, update_word
from filwordnet.storage import Store
from filwordnet.wordnet.examples import ExamplePicker
from filwordnet.wordnet.release import record_name
from filwordnet.wordnet.schema import ASSIGNMENTS, CENTROIDS

log = logging.getLogger(__name__)


def induce_shard(store: Store, plan_id: str, shard: int) -> None:
    if store.exists(record_name(plan_id)) or store.exists(shard_file(plan_id, "centroids", shard)):
        return
    plan = Plan.read(store, plan_id)
    name = f"Inducing shard {shard + 1} of {plan.sense_shards}"
    # The matrices are small: more threads would only wait for each other.
    with stage(name), threadpool_limits(1):
        tables = _induce(store, plan, shard, name)
        # Centroids go last, and mark the shard as done.
        for table in ("assignments", "examples", "centroids"):
            store.create_table(shard_file(plan_id, table, shard), tables[table])


def _induce(store: Store, plan: Plan, shard: int, name: str) -> dict[str, pa.Table]:
    recipe = plan.load_recipe()
    picker = ExamplePicker(obscene=plan.settings.obscene_examples)
    planned = store.read_table(shard_file(plan.id, "usages", shard))
    packed = VectorStore(store, plan.encoder.key).read(planned["usage"])
    words = planned["word"].unique()
    known = defaultdict(list)
    earlier = store.read_table(work_file(plan.id, "known.parquet"))
    for sense in earlier.filter(pc.field("word").isin(words)).to_pylist():
        known[sense["word"]].append(sense)
    all_senses, all_assignments, examples = [], [], []
    done: Counter[str] = Counter()
    for word, rows in track(_by_word(planned), name, len(words)):
        # A purge may have taken a vector since the shard was read.
        if not (usages := [usage for usage in rows if usage["usage"] in packed]):
            continue
        vectors = unpack([packed[usage["usage"]] for usage in usages])
        old = known[word]
        if plan.encoder_changed:
            old = [from_anchors(sense, usages, vectors) for sense in old]
        senses, assignments = update_word(recipe, old, usages, vectors, plan.id)
        for sense in senses:
            own = [usage for usage in assignments if usage["sense"] == sense["sense"]]
            picked = picker.pick(own, for_new_sense=sense["added_in"] == plan.id)
            examples += [u | {"rank": rank} for rank, u in enumerate(picked)]
        all_senses += senses
        all_assignments += [usage | {"generation": plan.generation} for usage in assignments]
        done["known words" if old else "new words" if senses else "words without a sense"] += 1
        done["senses appended" if old else "senses of new words"] += len(senses) - len(old)
        done["usages left without a sense"] += sum(u["sense"] is None for u in assignments)
    log.info("%s: %s.", name, tally(done))
    return {
        "assignments": pa.Table.from_pylist(all_assignments, ASSIGNMENTS),
        "examples": pa.Table.from_pylist(examples, NEW_EXAMPLES),
        "centroids": pa.Table.from_pylist(all_senses, CENTROIDS),
    }


def _by_word(usages: pa.Table) -> Iterator[tuple[str, list[Row]]]:
    start = 0
    for run in usages["word"].value_counts().to_pylist():
        yield run["values"], usages.slice(start, run["counts"]).to_pylist()
        start += run["counts"]
