"""Which releases, exports and editions stay, under the `keep` settings."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import TypeVar

from filwordnet.corpus.prepare import read_segments
from filwordnet.export.settings import Keep
from filwordnet.review.log import read_log
from filwordnet.storage import Store
from filwordnet.wordnet.release import Release
from filwordnet.wordnet.retention import Retention

Item = TypeVar("Item", bound=Hashable)
EDITION_RECORD = "about.json"


class Keeping:
    def __init__(self, store: Store, keep: Keep) -> None:
        self._store, self._keep = store, keep
        # Read first: a rollback that comes later makes `Retention.remove` fail.
        self.retention = Retention.read(store)
        moves = store.pointer_history("release")
        history = store.each(lambda move: Release.after(store, move), moves)
        self.current = history[-1] if history else None
        self.published = {release.id: release for release in history}
        self._history = history
        self._held = self.retention.held.get(str(len(moves)), [])
        self._from_earlier_versions = [
            release
            for release, move in zip(history, moves, strict=True)
            if keep.from_earlier_versions and not move.get("may_expire")
        ]

    @cached_property
    def tables(self) -> set[str]:
        """The ids of the releases whose tables stay."""
        if self.current is None:
            return set()
        before = self.published[self.current.tables_id].record["parent"]
        named = [before, *self._held, *(self._editions[name] for name in self.editions)]
        releases = [self.published[key] for key in named if key in self.published]
        kept = {release.tables_id for release in releases + self._from_earlier_versions}
        kept |= _latest((release.tables_id for release in self._history), self._keep.releases)
        kept -= self.retention.removed
        # The same inputs give the same id, so until new text comes a refresh may reach these again.
        corpus = [segment.id for segment in read_segments(self._store) if segment.sentences]
        for release in self._history:
            parent = self.published.get(release.record["parent"])
            if corpus and release.record["segments"] == corpus and parent:
                kept |= {release.tables_id} if parent.tables_id in kept else set()
        return kept - self.retention.removed

    @property
    def expired(self) -> set[str]:
        """The ids of the other releases, with those of decisions that share their tables."""
        return {key for key, found in self.published.items() if found.tables_id not in self.tables}

    @cached_property
    def reviewed(self) -> set[str]:
        """The releases and drafts in which a reviewer saw a sense that a kept release may lack.

        A refresh takes such a sense from there, after a rollback.
        """
        seen = {
            value["release"]
            for record in read_log(self._store)
            for *path, value in record["effects"]
            if path[2:] == ["seen"] and value
        }
        lines = [self._ancestors(key) for key in self.tables]
        return seen - set.intersection(*lines) if lines else seen

    def _ancestors(self, release_id: str | None) -> set[str]:
        found = set()
        while release := self.published.get(release_id or ""):
            found.add(release.id)
            release_id = release.record["parent"]
        return found

    @property
    def expired_exports(self) -> set[str]:
        versions = [release.version for release in self._history]
        earlier = {release.version for release in self._from_earlier_versions}
        return set(versions) - earlier - _latest(versions, self._keep.exports)

    @cached_property
    def editions(self) -> set[str]:
        """Those of the latest releases."""
        order = {key: place for place, key in enumerate(self.published)}
        names = sorted(self._editions, key=lambda name: (order.get(self._editions[name], -1), name))
        return _latest(names, self._keep.editions)

    @property
    def expired_editions(self) -> set[str]:
        return self._editions.keys() - self.editions

    @cached_property
    def _editions(self) -> dict[str, str]:
        """The release of each. One that was removed has left only its record."""
        files = (name.split("/") for name in self._store.names("editions"))
        names = {parts[1] for parts in files if parts[2:] == ["quoted.parquet"]}
        return {
            name: self._store.read_json(f"editions/{name}/{EDITION_RECORD}")["release"]
            for name in names
        }


def _latest(items: Iterable[Item], count: int | None) -> set[Item]:
    return set(list(dict.fromkeys(reversed(list(items))))[:count])
