"""Immutable releases, and the pointer that says which one is current."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Self

import pyarrow as pa

from filwordnet.errors import Conflict, FilWordNetError
from filwordnet.storage import Store


@dataclass(frozen=True)
class Release:
    """`record` is the release's `release.json`: its parent, its inputs and its report."""

    store: Store
    record: dict[str, Any]

    @classmethod
    def open(cls, store: Store, release_id: str) -> Self:
        """The release with this id, or with an id that starts so."""
        published = {move["release"] for move in store.pointer_history("release")}
        matches = [known for known in published if known.startswith(release_id.lower())]
        if len(matches) != 1:
            problem = "names several releases" if matches else "is not a published release"
            raise FilWordNetError(f"'{release_id}' {problem}. `filwordnet status` lists them.")
        return cls.read(store, matches[0])

    @classmethod
    def read(cls, store: Store, release_id: str) -> Self:
        return cls(store, store.read_json(record_name(release_id)))

    @property
    def id(self) -> str:
        return self.record["id"]

    @property
    def parent(self) -> Self | None:
        return self.read(self.store, self.record["parent"]) if self.record["parent"] else None

    def table(self, name: str, columns: list[str] | None = None) -> pa.Table:
        return self.store.read_table(table_name(self.id, name), columns)

    def rows(self, name: str, column: str, values: set[str]) -> list[dict[str, Any]]:
        """The rows with one of these values, in a table that is sorted by that column."""
        found: list[dict[str, Any]] = []
        with self.store.open_table(table_name(self.id, name)) as file:
            index = file.schema.names.index(column)
            for group in range(file.num_row_groups):
                bounds = file.metadata.row_group(group).column(index).statistics
                if bounds and any(bounds.min <= value <= bounds.max for value in values):
                    table = file.read_row_group(group)
                    for position, key in enumerate(table[column].to_pylist()):
                        if key in values:
                            found += table.slice(position, 1).to_pylist()
        return found


def record_name(release_id: str) -> str:
    return f"releases/{release_id}/release.json"


def table_name(release_id: str, table: str) -> str:
    if table == "quotes":
        return f"quotes/{release_id}.parquet"
    return f"releases/{release_id}/{table}.parquet"


def current_release(store: Store) -> Release | None:
    _, move = store.pointer("release")
    return Release.read(store, move["release"]) if move else None


def require_release(store: Store) -> Release:
    if (release := current_release(store)) is None:
        raise FilWordNetError(
            f"{store.location} has no release yet. Run `filwordnet import` and then "
            "`filwordnet refresh`, or name another data directory with --data."
        )
    return release


def publish(release: Release) -> None:
    """Make a release current, if its parent still is."""
    version, move = release.store.pointer("release")
    current = move["release"] if move else None
    if current == release.id:
        return
    if current != release.record["parent"]:
        raise Conflict(
            f"Release {current} became current while {release.id} was being built. "
            "Refresh again to build on it; the vectors are kept."
        )
    _move(release, "published", version)


def rollback(store: Store, release_id: str | None = None) -> Release:
    """Make an earlier release current: the one named, or else the current one's parent."""
    version, _ = store.pointer("release")
    current = require_release(store)
    target = Release.open(store, release_id) if release_id else current.parent
    if target is None:
        raise FilWordNetError(f"{current.id} is the first release, so there is none before it.")
    _move(target, "restored", version)
    return target


def _move(release: Release, action: str, version: int) -> None:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    move = {"release": release.id, "action": action, "at": now}
    release.store.move_pointer("release", move, from_version=version)
