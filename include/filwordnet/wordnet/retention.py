"""Which releases have been cleaned up.

A clean-up and a rollback both move one pointer before they act, so that no release is removed
while it is being brought back.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from filwordnet.errors import Conflict, FilWordNetError
from filwordnet.storage import Store

_POINTER = "retention"


@dataclass(frozen=True)
class Retention:
    store: Store
    version: int
    removed: set[str]
    # By the version of the `release` pointer that they would move: the targets of rollbacks.
    held: dict[str, list[str]]

    @classmethod
    def read(cls, store: Store) -> Self:
        version, value = store.pointer(_POINTER)
        removed, held = (value["removed"], value["held"]) if value else ([], {})
        return cls(store, version, set(removed), held)

    def remove(self, release_ids: Iterable[str]) -> None:
        """Raises `Conflict` if a rollback or another clean-up came since this was read."""
        if (removed := self.removed.union(release_ids)) != self.removed:
            self._move(removed, self.held)

    def hold(self, release_id: str, release_version: int) -> None:
        self.refuse(release_id)
        key = str(release_version)
        later = {version: ids for version, ids in self.held.items() if int(version) > int(key)}
        self._move(self.removed, later | {key: [*self.held.get(key, []), release_id]})

    def refuse(self, release_id: str) -> None:
        if release_id in self.removed:
            raise FilWordNetError(
                f"Release {release_id} was removed by the clean-up, which keeps the latest "
                "releases and those of editions. `filwordnet status` shows which are left, and "
                "`keep.releases` in publishing.yaml sets how many."
            )

    def _move(self, removed: set[str], held: dict[str, list[str]]) -> None:
        value = {"removed": sorted(removed), "held": held}
        self.store.move_pointer(_POINTER, value, from_version=self.version)


def removed_ids(store: Store) -> set[str]:
    return Retention.read(store).removed


def refuse_if_removed(store: Store, release_id: str) -> None:
    Retention.read(store).refuse(release_id)


def hold_for_rollback(store: Store, release_id: str, release_version: int) -> None:
    while True:
        with suppress(Conflict):
            return Retention.read(store).hold(release_id, release_version)
