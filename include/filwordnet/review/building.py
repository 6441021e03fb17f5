"""What a refresh takes from the decisions, so that the machine goes on from them."""

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from filwordnet.refresh.plan import Plan, moves_file
from filwordnet.review.centroids import follow_moves
from filwordnet.review.log import read_log
from filwordnet.review.usages import placed
from filwordnet.storage import Store
from filwordnet.wordnet.entries import Row, Wordnet
from filwordnet.wordnet.release import Release, record_name, table_name
from filwordnet.wordnet.schema import ASSIGNMENTS, CENTROIDS

_RESTORED = pa.schema([("sentence", pa.int64()), ("word", pa.string()), ("sense", pa.string())])


def open_decisions(db: duckdb.DuckDBPyConnection, store: Store, plan: Plan) -> Wordnet | None:
    """Create `reviewed_senses` and `restored`. Gives the reviewed parent, if there is one."""
    log, parent = read_log(store, until=plan.review_position), plan.load_parent(store)
    reviewed = sorted({sense for record in log for sense in record["senses"]})
    db.register("reviewed_senses", pa.table({"sense": pa.array(reviewed, pa.string())}))
    # Without vectors, the reader alone applies splits.
    wordnet = Wordnet(parent, log) if log and parent and plan.recipe != "network" else None
    db.register(
        "restored",
        pa.Table.from_pylist([] if wordnet is None else _rolled_back(wordnet), _RESTORED),
    )
    return wordnet


def apply_decisions(
    db: duckdb.DuckDBPyConnection, wordnet: Wordnet, plan: Plan, known: pa.Table
) -> pa.Table:
    """Amend `assignments`. Gives the known senses."""
    store = wordnet.release.store
    words = sorted(wordnet.edits.drawn)
    senses = pa.array([s for word in words for s in wordnet.tables.senses(word)], pa.string())
    centroids = {
        row["sense"]: row for row in known.filter(pc.field("sense").isin(senses)).to_pylist()
    }
    moved, changed = follow_moves(wordnet, centroids, words)
    if not moved:
        return known
    rows = [usage | {"generation": plan.generation} for usage in moved]
    moves = pa.Table.from_pylist(rows, ASSIGNMENTS).sort_by("word")
    store.create_table(moves_file(plan.id), moves)
    db.register("moves", moves)
    db.execute(
        "update assignments set sense = m.sense from moves as m where assignments.usage = m.usage"
    )
    untouched = known.filter(~pc.field("sense").isin(list(changed))).cast(CENTROIDS)
    return pa.concat_tables([untouched, pa.Table.from_pylist(list(changed.values()), CENTROIDS)])


def _rolled_back(wordnet: Wordnet) -> list[Row]:
    """The usages of reviewed senses that the release lacks, from the release where they were seen.

    Where the whole word is lacking, its other senses come back too.
    """
    store, senses = wordnet.release.store, wordnet.senses
    lost = {
        s for s, edit in wordnet.edits.senses.items() if "seen" in edit and not senses.exists(s)
    }
    words: dict[str, set[str]] = {}
    for sense in sorted(lost):
        seen = wordnet.edits.of(sense)["seen"]
        words.setdefault(seen["release"], set()).add(seen["word"])
    usages = {}
    # A draft may have been discarded since, and an ancestor cleaned up.
    kept = [key for key in words if store.exists(table_name(key, "senses"))]
    releases = [Release.read(store, key) for key in kept if store.exists(record_name(key))]
    for release in sorted(releases, key=_generation):
        then = Wordnet(release, wordnet.edits.records).senses
        for word in words[release.id]:
            for usage in placed(then, word):
                part = usage["part"]
                if part in lost or (part and not senses.exists(part) and not senses.of_word(word)):
                    usages[usage["sentence"], word] = usage | {"sense": part}
    return list(usages.values())


def _generation(release: Release) -> tuple[int, str]:
    return release.record["generation"], release.id
