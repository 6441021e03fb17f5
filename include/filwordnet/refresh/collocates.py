"""Joins the two branches: gives each sense its collocates and its semset."""

import logging
from collections.abc import Iterator

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
from threadpoolctl import threadpool_limits

from filwordnet.corpus.query import database
from filwordnet.network.collocates import collocate_table, rank_collocates
from filwordnet.network.schema import COLLOCATES, COMMUNITIES, SEMSET_EDGES, SEMSETS
from filwordnet.network.semsets import semsets, similar_pairs
from filwordnet.network.spreading import Spreader
from filwordnet.progress import stage, track
from filwordnet.refresh.graph import entries, recounted, stored_vectors
from filwordnet.refresh.plan import Plan, shard_file, work_file
from filwordnet.storage import Store
from filwordnet.wordnet.counts import open_assignments, sense_facts
from filwordnet.wordnet.release import record_name, table_name
from filwordnet.wordnet.synsets import name_synsets

log = logging.getLogger(__name__)
# Shorter lists overlap by chance.
_FEWEST_COLLOCATES = 5


def build_collocates(store: Store, plan_id: str) -> None:
    # The semsets go last, and mark the stage as done.
    if store.exists(record_name(plan_id)) or store.exists(table_name(plan_id, "semsets")):
        return
    plan = Plan.read(store, plan_id)
    with stage("Finding collocates and semsets"), threadpool_limits(1), database() as db:
        known = store.read_table(work_file(plan.id, "known.parquet"), ["sense", "word"])
        open_assignments(db, store, plan.assignment_files(store), known)
        db.register("facts", sense_facts(db))
        db.execute("""
            create table senses as
            select sense as id, min(word) as owner, any_value(is_name) as is_name,
                   row_number() over (order by owner, id)::integer - 1 as number
            from assignments join facts using (sense) group by sense
        """)
        tables = {"collocates": _collocates(db, store, plan)}
        db.register("collocates", tables["collocates"])
        if plan.recipe == "network":
            tables["communities"] = _communities(db, store, plan)
            db.register("profiles", tables["communities"])
        else:
            db.execute(f"""
                create view profiles as
                select sense, list_append(list(collocate), word) as members
                from collocates group by sense, word having count(*) >= {_FEWEST_COLLOCATES}
            """)
        for name, table in (tables | _semsets(db, store, plan)).items():
            store.create_table(table_name(plan.id, name), table)


def _collocates(db: duckdb.DuckDBPyConnection, store: Store, plan: Plan) -> pa.Table:
    words = pa.array(recounted(store, plan), pa.string())
    db.register("recounted", pa.table({"word": words}))
    rank_collocates(db, _tagged_tokens(db, store, plan))
    earlier = plan.parent_table(store, "collocates", COLLOCATES)
    present = pa.array(entries(store, plan), pa.string())
    kept = earlier.filter(pc.field("word").isin(present) & ~pc.field("word").isin(words))
    # The sort is stable, so each sense's collocates stay in order of rank.
    return pa.concat_tables([collocate_table(db), kept.cast(COLLOCATES)]).sort_by("word")


def _tagged_tokens(db: duckdb.DuckDBPyConnection, store: Store, plan: Plan) -> Iterator[pa.Table]:
    db.register("words", store.read_table(work_file(plan.id, "words.parquet")))
    tagged = db.sql("""
        select sentence, words.number as word, senses.number as sense, margin
        from assignments join senses on sense = id join words on owner = name
        where owner in (from recounted)
    """).to_arrow_table()
    vectors = stored_vectors(store, plan)
    spreader, names = Spreader(tagged, vectors), store.names(work_file(plan.id, "tokens"))
    # The network recipe has tagged its usages itself, by the paper's rule.
    if plan.recipe != "network":
        spreader.learn(map(store.read_table, names))
    return (
        tokens.append_column("sense", pa.array(spreader.senses(tokens)))
        for tokens in map(store.read_table, track(names, "Counting collocates"))
    )


def _communities(db: duckdb.DuckDBPyConnection, store: Store, plan: Plan) -> pa.Table:
    """Those of the shards, and the parent's for the words that had no new text."""
    shards = [shard_file(plan.id, "communities", shard) for shard in range(plan.sense_shards)]
    db.register("updated", store.dataset(shards, COMMUNITIES))
    db.register("earlier", plan.parent_table(store, "communities", COMMUNITIES))
    return db.sql("""
        from updated union all from earlier anti join updated using (sense) order by word, sense
    """).to_arrow_table()


def _semsets(db: duckdb.DuckDBPyConnection, store: Store, plan: Plan) -> dict[str, pa.Table]:
    settings = plan.settings.network
    profiles = db.sql("""
        select owner as word, sense, is_name, list_sort(members) as members
        from profiles join senses on sense = id order by number
    """).to_arrow_table()
    senses = profiles.to_pylist()
    pairs = similar_pairs([sense["members"] for sense in senses], settings.semset_jaccard)
    edges = [edge for edge in pairs if senses[edge[0]]["word"] != senses[edge[1]]["word"]]
    groups = [[senses[n] for n in group] for group in semsets(edges, settings.semset_size)]
    earlier = plan.parent_table(store, "semsets", SEMSETS)
    ids, _ = name_synsets(
        [[sense["sense"] for sense in group] for group in groups],
        dict(zip(earlier["sense"].to_pylist(), earlier["semset"].to_pylist(), strict=True)),
        {},
        f"semsets of {plan.id}",
    )
    rows = [
        sense
        | {
            "semset": ids[sense["sense"]],
            "members": [
                o | {"relation": "names" if sense["is_name"] and o["is_name"] else "related"}
                for o in group
                if o is not sense
            ],
        }
        for group in groups
        for sense in group
    ]
    links = [
        senses[left]
        | {"other_word": senses[right]["word"], "other_sense": senses[right]["sense"]}
        | {"jaccard": round(jaccard, 4)}
        for left, right, jaccard in edges
    ]
    log.info("%s senses form %s semsets.", f"{len(rows):,}", f"{len(groups):,}")
    return {
        "semset_edges": pa.Table.from_pylist(links, SEMSET_EDGES),
        "semsets": pa.Table.from_pylist(rows, SEMSETS).sort_by("word"),
    }
