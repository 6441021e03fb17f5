"""Joins the shards' senses to the untouched ones, and gives all synsets, links and relations."""

import logging
from collections.abc import Mapping
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from filwordnet.corpus.query import database
from filwordnet.lexicon.roots import Roots
from filwordnet.meaning.links import link_synsets
from filwordnet.meaning.princeton import read_concepts
from filwordnet.meaning.profiles import Senses
from filwordnet.meaning.synonyms import Pair, gather
from filwordnet.network.tables import companions
from filwordnet.progress import stage
from filwordnet.refresh.base import build_on_base
from filwordnet.refresh.describing import descriptions, relating_tables, table_of
from filwordnet.refresh.meanings import Meanings, inherit, interpret
from filwordnet.refresh.plan import Plan, shard_file, work_file
from filwordnet.storage import Store
from filwordnet.wordnet.counts import open_assignments, sense_facts
from filwordnet.wordnet.lookup import mapping
from filwordnet.wordnet.release import record_name, table_name
from filwordnet.wordnet.schema import (
    CENTROIDS,
    DESCRIPTIONS,
    LINKS,
    REDIRECTS,
)
from filwordnet.wordnet.synsets import agglomerate, grouped

log = logging.getLogger(__name__)


def build_synsets(store: Store, plan_id: str) -> None:
    # The descriptions go last, and mark the stage as done.
    done = work_file(plan_id, "descriptions.parquet")
    if store.exists(record_name(plan_id)) or store.exists(done):
        return
    plan = Plan.read(store, plan_id)
    with stage("Building synsets, glosses and links"):
        centroids = _all_centroids(store, plan)
        with database() as db:
            open_assignments(db, store, plan.assignment_files(store), centroids)
            facts = sense_facts(db)
        word_of = mapping(centroids, "sense", "word")
        pos = mapping(facts, "sense", "pos")
        senses = live_senses(centroids, facts)
        roots, concepts = Roots(word_of.values()), read_concepts(store, plan.english)

        def earlier(name: str, schema: pa.Schema, key: str, value: str) -> dict[str, str]:
            return mapping(plan.parent_table(store, name, schema), key, value)

        old_synsets = earlier("senses", DESCRIPTIONS, "sense", "synset")
        meanings = Meanings()
        if plan.recipe == "default" and senses.ids:
            names = set(facts.filter(pc.field("is_name"))["sense"].to_pylist())
            meanings = interpret(store, plan, senses, names, roots, concepts, old_synsets)
        if (dormant := word_of.keys() - set(senses.ids)) and plan.recipe == "default":
            inherit(store, plan, meanings, dormant, concepts)
        groups = group_senses(plan, senses, meanings.pairs)
        groups += [[sense] for sense in sorted(dormant.difference(chain(*groups)))]
        links = link_synsets(groups, meanings.concepts, earlier("links", LINKS, "sense", "synset"))
        extension = build_on_base(store, plan, senses, word_of, pos, groups, links, concepts)
        groups, links = extension.groups, extension.links
        word_of |= {member.sense: member.word for member in extension.members}
        old_redirects = earlier("redirects", REDIRECTS, "old", "new")
        synsets, redirects = extension.named(old_synsets, old_redirects, plan.id)
        tables = relating_tables(meanings, links, concepts, synsets, word_of) | {
            "centroids": centroids,
            "redirects": table_of(sorted(redirects.items()), REDIRECTS),
        }
        for name, table in tables.items():
            store.create_table(table_name(plan.id, name), table)
        store.create_table(work_file(plan.id, "facts.parquet"), facts)
        beside = companions(store, plan.id)
        store.create_table(done, descriptions(groups, synsets, meanings, beside, roots, word_of))
        several = sum(len(group) > 1 for group in groups)
        log.info(
            "%s senses form %s synsets; %s have several members. %s senses are linked.",
            *(f"{count:,}" for count in (len(word_of), len(groups), several, len(links))),
        )


def _all_centroids(store: Store, plan: Plan) -> pa.Table:
    shards = [shard_file(plan.id, "centroids", shard) for shard in range(plan.sense_shards)]
    updated = store.dataset(shards, CENTROIDS).to_table()
    known = store.read_table(work_file(plan.id, "known.parquet")).cast(CENTROIDS)
    untouched = known.filter(~pc.field("sense").isin(updated["sense"].combine_chunks()))
    if plan.encoder_changed:
        # These had no anchor left, and their centroids belong to the other encoder.
        field = CENTROIDS.field("centroid")
        untouched = untouched.drop_columns("centroid").append_column(
            field, pa.nulls(len(untouched), field.type)
        )
    return pa.concat_tables([updated, untouched]).sort_by(
        [("word", "ascending"), ("sense", "ascending")]
    )


def live_senses(centroids: pa.Table, facts: pa.Table) -> Senses:
    """Their `usages` rank them, as a change of encoder cuts each size to that of its anchors."""
    pos, usages = (mapping(facts, "sense", column) for column in ("pos", "usages"))
    live = centroids.filter(pc.field("centroid").is_valid())
    sizes = [usages[sense] for sense in live["sense"].to_pylist()]
    live = live.drop_columns("size").append_column("size", pa.array(sizes, pa.int64()))
    live = live.sort_by([("word", "ascending"), ("size", "descending")])
    ids = live["sense"].to_pylist()
    vectors = pc.list_flatten(live["centroid"]).to_numpy().reshape(len(ids), -1 if ids else 0)
    return Senses(
        ids,
        live["word"].to_pylist(),
        [pos[sense] for sense in ids],
        vectors,
        live["size"].to_numpy(),
    )


def group_senses(plan: Plan, senses: Senses, pairs: Mapping[Pair, float]) -> list[list[str]]:
    if not (senses.ids or pairs):
        return []
    distance = plan.load_recipe().synset_distance
    if plan.recipe == "paper":
        return grouped(senses.ids, agglomerate(senses.centroids, distance))
    return gather(list(dict.fromkeys(chain(senses.ids, *pairs))), pairs, distance)
