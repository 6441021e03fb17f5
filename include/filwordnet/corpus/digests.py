"""Keeps counts for each bundle of sentences, so that a refresh counts only the new text.

A digest names no document. Its name changes when a purge reaches its bundle, so that what a purged
document gave is never read again. Any digest may be deleted, and is then counted again.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

import pyarrow as pa

from filwordnet.corpus.bundles import Bundle, bundles_of, each_bundle
from filwordnet.corpus.prepare import read_segments, sentence_parts
from filwordnet.corpus.schema import SENTENCES
from filwordnet.storage import Store

_FOLDERS = ("network", "derived/counts")


@dataclass(frozen=True)
class Digest:
    folder: str  # in one of `_FOLDERS`
    version: str  # a hash of whatever else the counts depend on
    columns: Sequence[str]  # of the sentences
    count: Callable[[pa.Table], pa.Table]

    def dataset(self, store: Store, parts: Sequence[str], description: str) -> Any:
        """The counts of these parts, for a scan. Those that are lacking are written first."""
        bundles, stored = bundles_of(store, parts), set(store.names(self.folder))

        def write(bundle: Bundle) -> set[str]:
            table = self.count(bundle.read(store, self.columns))
            store.create_table(self._name(bundle.keys[-1]), table)
            return set(bundle.keys)

        names = [self._name(bundle.keys[-1]) for bundle in bundles]
        lacking = [b for b, name in zip(bundles, names, strict=True) if name not in stored]
        outdated = set().union(*each_bundle(write, lacking, description))
        for name in stored.difference(names):
            if PurePosixPath(name).stem in outdated:
                store.delete(name)
        return store.dataset(names, self.count(SENTENCES.empty_table()).schema)

    def _name(self, key: str) -> str:
        return f"{self.folder}/{self.version}/{key}.parquet"


def drop_stale(store: Store, rewritten: Collection[str] = ()) -> None:
    """Delete the digests of sentences that are no longer stored so."""
    if not (names := [name for folder in _FOLDERS for name in store.names(folder)]):
        return
    bundles = bundles_of(store, sentence_parts(read_segments(store)))
    # A rewritten part may keep its size by chance.
    keys = {key for b in bundles if set(b.parts).isdisjoint(rewritten) for key in b.keys}
    for name in names:
        if PurePosixPath(name).stem not in keys:
            store.delete(name)
