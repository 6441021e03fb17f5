"""Immutable releases, and the pointer that says which one is current."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Self

import pyarrow as pa

from filwordnet.errors import Conflict, FilWordNetError, Missing
from filwordnet.lexicon import Lexicon
from filwordnet.storage import Store
from filwordnet.wordnet.contents import read_contents, record_contents
from filwordnet.wordnet.retention import hold_for_rollback, refuse_if_removed
from filwordnet.wordnet.sorted_table import SortedTable

# Every release has these, so one that is missing is damage.
CORE_TABLES = ("senses", "counts", "examples", "quotes", "centroids", "redirects", "forms")
# Version 0.2 listed no contents, but its report shows which tables it wrote.
_REPORTED_TABLES = {
    "linked_senses": ("links", "relations", "suggestions", "pairs"),
    "senses_with_collocates": ("collocates", "neighbours", "semsets", "semset_edges"),
}


@dataclass(frozen=True)
class Release:
    """`record` is the release's `release.json`: its parent, its inputs and its report."""

    store: Store
    record: dict[str, Any]
    has_later_decisions: bool = False  # as when a rollback brought it back

    @classmethod
    def open(cls, store: Store, release_id: str) -> Self:
        """The published release with this id, or with an id that starts so."""
        found = _only(release_id, published_ids(store), "a published release")
        refuse_if_removed(store, found)
        return cls.read(store, found)

    @classmethod
    def draft(cls, store: Store, release_id: str) -> Self:
        """As `open`, but the release need not have been published."""
        refuse_if_removed(store, (found := cls.recorded(store, release_id)).id)
        return found

    @classmethod
    def recorded(cls, store: Store, release_id: str) -> Self:
        """As `draft`, but its tables may have been cleaned up."""
        return cls.read(store, _only(release_id, written_ids(store), "a draft or a release"))

    @classmethod
    def after(cls, store: Store, move: dict[str, Any]) -> Self:
        """The release that a move of the pointer made current."""
        release = cls.read(store, move["release"])
        if _position(move) <= release.review_position:
            return release
        record = release.record | {"review_position": _position(move)}
        return cls(store, record, has_later_decisions=True)

    @classmethod
    def read(cls, store: Store, release_id: str) -> Self:
        return cls(store, store.read_json(record_name(release_id)))

    @property
    def id(self) -> str:
        return self.record["id"]

    @property
    def tables_id(self) -> str:
        """A release of review decisions alone shares the tables of an earlier one."""
        return self.record.get("tables", self.id)

    @property
    def review_position(self) -> int:
        """How many decisions it includes."""
        return _position(self.record)

    @property
    def version(self) -> str:
        """Names what the release says: its id, and any decisions that it was not built with."""
        return f"{self.id}+review{self.review_position}" if self.has_later_decisions else self.id

    @property
    def parent(self) -> Self | None:
        return self.read(self.store, self.record["parent"]) if self.record["parent"] else None

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.from_table(self.table("forms"))

    def table(self, name: str, columns: list[str] | None = None) -> pa.Table:
        try:
            return self.store.read_table(table_name(self.tables_id, name), columns)
        except Missing:
            refuse_if_removed(self.store, self.id)
            raise

    @cached_property
    def files(self) -> set[str]:
        """The tables and reports that it was published with."""
        tables = [*CORE_TABLES, *(["base_senses"] if self.record.get("base") else [])]
        if contents := read_contents(self.store, self.tables_id):
            return {*contents["files"], *(table_name(self.tables_id, t) for t in CORE_TABLES)}
        for figure, names in _REPORTED_TABLES.items():
            tables += names if figure in self.record.get("report", {}) else ()
        return {table_name(self.tables_id, table) for table in tables}

    def has(self, name: str) -> bool:
        """Older releases, and those of other recipes, lack some tables. A lost one is an error."""
        if self.store.exists(file := table_name(self.tables_id, name)):
            return True
        if file in self.files:
            refuse_if_removed(self.store, self.id)
            raise Missing.named(self.store.address(file))
        return False

    def optional_table(self, name: str, schema: pa.Schema) -> pa.Table:
        """The schema's columns: empty if the table is missing, null where a column is."""
        names = [table_name(self.tables_id, name)] if self.has(name) else []
        return self.store.dataset(names, schema).to_table()

    def rows(self, name: str, column: str, values: set[str]) -> list[dict[str, Any]]:
        """The rows with one of these values, in a table that is sorted by that column."""
        if name not in CORE_TABLES and not self.has(name):
            return []
        table = SortedTable(self.store, table_name(self.tables_id, name), column)
        return [row for value in sorted(values) for row in table.rows(value)]


def published_ids(store: Store) -> set[str]:
    return {move["release"] for move in store.pointer_history("release")}


def written_ids(store: Store) -> set[str]:
    """The ids of releases and of complete drafts."""
    names = store.names("releases")
    return {name.split("/")[1] for name in names if name.endswith("/release.json")}


def _only(start: str, known: set[str], kind: str) -> str:
    prefix = start.strip().lower()
    matches = [whole for whole in known if prefix and whole.startswith(prefix)]
    if len(matches) != 1:
        problem = "names several releases" if matches else f"is not {kind}"
        raise FilWordNetError(f"'{start}' {problem}. `filwordnet status` lists them.")
    return matches[0]


def record_name(release_id: str) -> str:
    return f"releases/{release_id}/release.json"


def table_name(release_id: str, table: str) -> str:
    if table == "quotes":
        return f"quotes/{release_id}.parquet"
    return f"releases/{release_id}/{table}.parquet"


def current_release(store: Store) -> Release | None:
    store.check_format()
    _, move = store.pointer("release")
    return Release.after(store, move) if move else None


def require_release(store: Store, release_id: str | None = None) -> Release:
    """The published release that is named, or else the current one."""
    if release_id:
        return Release.open(store, release_id)
    if (release := current_release(store)) is None:
        raise FilWordNetError(
            f"{store.location} has no release yet. Run `filwordnet import` and then "
            "`filwordnet refresh`, or name another data directory with --data."
        )
    return release


def publish(release: Release) -> None:
    """Make a release current, if its parent still is."""
    version, _ = release.store.pointer("release")
    current = current_release(release.store)
    if current and release.id in (current.id, current.tables_id):
        return
    if not follows(release, current):
        raise overtaken(release.id, current)
    if release.tables_id == release.id:
        _check_tables(release)
        record_contents(release.store, release.record)
    try:
        _move(release, "published", current, version)
    except Conflict:
        # The winner may have published this very release, or only decisions.
        publish(release)


def _check_tables(draft: Release) -> None:
    """The gate reads only some of them, and may be overruled."""
    names = {*draft.store.names(f"releases/{draft.id}"), *draft.files}
    for name in sorted(name for name in names if name.endswith(".parquet")):
        with draft.store.open_table(name) as file:
            file.check()


def overtaken(draft_id: str, current: Release | None) -> Conflict:
    return Conflict(
        f"Release {current and current.id} became current after {draft_id} was begun. "
        "Refresh again to build on it; the vectors are kept."
    )


def follows(draft: Release, current: Release | None) -> bool:
    """Decisions that were published meanwhile are no obstacle: the draft takes them over."""
    parent = draft.parent
    return (parent and parent.tables_id) == (current and current.tables_id)


def rollback(store: Store, release_id: str | None = None) -> Release:
    """Make an earlier release current: the one named, or else the one before the last refresh."""
    version, _ = store.pointer("release")
    current = require_release(store)
    built = Release.read(store, current.tables_id)
    target = Release.open(store, release_id) if release_id else built.parent
    if target is None:
        raise FilWordNetError(f"{built.id} is the first release, so there is none before it.")
    hold_for_rollback(store, target.id, version)
    _move(target, "restored", current, version)
    return target


def _move(release: Release, action: str, current: Release | None, version: int) -> None:
    move = {
        "release": release.id,
        "action": action,
        "at": datetime.now(UTC).isoformat(timespec="seconds"),
        # No move undoes a decision that was published.
        "review_position": max(r.review_position for r in (release, current) if r),
        # Versions up to 0.2 kept every release, so clean-up leaves theirs alone.
        "may_expire": True,
    }
    release.store.move_pointer("release", move, from_version=version)


def _position(record: dict[str, Any]) -> int:
    return record.get("review_position", 0)
