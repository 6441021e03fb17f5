"""Third stage: induces the senses of a shard's new words, and appends to its known ones."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from heapq import nlargest
from operator import itemgetter

import pyarrow as pa
import pyarrow.compute as pc
from threadpoolctl import threadpool_limits

from filwordnet.corpus.documents import purged_keys
from filwordnet.encoder.vectors import VectorStore, unpack
from filwordnet.errors import Missing
from filwordnet.network.schema import COMMUNITIES
from filwordnet.progress import stage, tally, track
from filwordnet.refresh.plan import NEW_EXAMPLES, Plan, shard_file, work_file
from filwordnet.refresh.settling import settle
from filwordnet.senses.update import (
    Decide,
    Row,
    as_one_sense,
    from_anchors,
    only_tagging,
    update_word,
)
from filwordnet.storage import Store
from filwordnet.wordnet.examples import ExamplePicker
from filwordnet.wordnet.release import record_name
from filwordnet.wordnet.schema import ASSIGNMENTS, CENTROIDS

log = logging.getLogger(__name__)
# The network recipe's examples come from the sentences that share most with a community.
_BEST_FITTING = 20
# From a word's known senses and its usages, to all its senses and the usages assigned.
Update = Callable[[list[Row], list[Row]], tuple[list[Row], list[Row]]]


def induce_shard(store: Store, plan_id: str, shard: int) -> None:
    if store.exists(record_name(plan_id)) or store.exists(shard_file(plan_id, "centroids", shard)):
        return
    plan = Plan.read(store, plan_id)
    name = f"Inducing shard {shard + 1} of {plan.sense_shards}"
    # The matrices are small: more threads would only wait for each other.
    with stage(name), threadpool_limits(1):
        for table, rows in _induce(store, plan, shard, name).items():
            store.create_table(shard_file(plan_id, table, shard), rows)


def _induce(store: Store, plan: Plan, shard: int, name: str) -> dict[str, pa.Table]:
    picker = ExamplePicker(obscene=plan.settings.obscene_examples)
    planned = store.read_table(shard_file(plan.id, "usages", shard))
    if plan.recipe == "network":
        update = _by_communities(store, plan, planned)
    else:
        update = _by_vectors(store, plan, planned, settle(store, plan, planned, name))
    known = _of_words(store.read_table(work_file(plan.id, "known.parquet")), planned)
    all_senses, all_assignments, examples = [], [], []
    done: Counter[str] = Counter()
    for word, usages in track(_by_word(planned), name, len(planned["word"].unique())):
        old = known[word]
        senses, assignments = update(old, usages)
        for sense in senses if usages[0]["attention"] == "examine" else ():
            own = [u for u in assignments if u["sense"] == sense["sense"] and "fit" in u]
            if plan.recipe == "network":
                own = nlargest(_BEST_FITTING, own, itemgetter("fit"))
            picked = picker.pick(own, for_new_sense=sense["added_in"] == plan.id)
            examples += [u | {"rank": rank} for rank, u in enumerate(picked)]
        all_senses += senses
        all_assignments += [usage | {"generation": plan.generation} for usage in assignments]
        done["known words" if old else "new words" if senses else "words without a sense"] += 1
        done["senses appended" if old else "senses of new words"] += max(len(senses) - len(old), 0)
        done["usages left without a sense"] += sum(u["sense"] is None for u in assignments)
    log.info("%s: %s.", name, tally(done))
    communities = {"communities": pa.Table.from_pylist(all_senses, COMMUNITIES)}
    return (communities if plan.recipe == "network" else {}) | {
        "assignments": pa.Table.from_pylist(all_assignments, ASSIGNMENTS),
        "examples": pa.Table.from_pylist(examples, NEW_EXAMPLES),
        # Centroids go last, and mark the shard as done.
        "centroids": pa.Table.from_pylist(all_senses, CENTROIDS),
    }


def _by_vectors(store: Store, plan: Plan, planned: pa.Table, settled: set[str]) -> Update:
    recipe = plan.load_recipe()
    packed = VectorStore(store, plan.encoder.key).read(planned["usage"])

    def update(old: list[Row], rows: list[Row]) -> tuple[list[Row], list[Row]]:
        if rows[0]["attention"] == "count":
            return old, _unread(rows, old)
        if rows[0]["word"] in settled:
            senses, read = classify(
                old, [row for row in rows if not row["is_reserve"]], as_one_sense
            )
            return senses, read + _unread([row for row in rows if row["is_reserve"]], senses)
        return classify(
            old, rows, only_tagging(recipe) if rows[0]["attention"] == "tag" else recipe.append
        )

    def classify(old: list[Row], rows: list[Row], decide: Decide) -> tuple[list[Row], list[Row]]:
        # A purge may have taken a vector since the shard was read. Nothing else may.
        lacking = {usage["document"] for usage in rows if usage["usage"] not in packed}
        if lacking and not lacking.issubset(purged_keys(store).tolist()):
            raise Missing(f"Vectors are missing from {store.address('vectors')}. Refresh again.")
        if not (usages := [usage for usage in rows if usage["usage"] in packed]):
            return [], []
        vectors = unpack([packed[usage["usage"]] for usage in usages])
        if plan.encoder_changed:
            old = [from_anchors(sense, usages, vectors) for sense in old]
        return update_word(decide, old, usages, vectors, plan.id)

    return update


def _unread(usages: list[Row], senses: list[Row]) -> list[Row]:
    """With the word's only sense, and no fit."""
    return [usage | {"sense": sense["sense"]} for sense in senses for usage in usages]


def _by_communities(store: Store, plan: Plan, planned: pa.Table) -> Update:
    from filwordnet.network.recipe import update_communities

    found = _of_words(store.read_table(work_file(plan.id, "communities.parquet")), planned)
    earlier = _of_words(plan.parent_table(store, "communities", COMMUNITIES), planned)
    members = {row["sense"]: row["members"] for rows in earlier.values() for row in rows}

    def update(old: list[Row], usages: list[Row]) -> tuple[list[Row], list[Row]]:
        senses = [sense | {"members": members.get(sense["sense"], [])} for sense in old]
        communities = [frozenset(row["members"]) for row in found[usages[0]["word"]]]
        return update_communities(senses, communities, usages, plan.id)

    return update


def _of_words(table: pa.Table, planned: pa.Table) -> defaultdict[str, list[Row]]:
    """The table's rows for each word of the shard."""
    rows = defaultdict(list)
    for row in table.filter(pc.field("word").isin(planned["word"].unique())).to_pylist():
        rows[row["word"]].append(row)
    return rows


def _by_word(usages: pa.Table) -> Iterator[tuple[str, list[Row]]]:
    start = 0
    for run in usages["word"].value_counts().to_pylist():
        yield run["values"], usages.slice(start, run["counts"]).to_pylist()
        start += run["counts"]
