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
        """The counts of these parts, for a scan."""
        bundles = bundles_of(store, parts)
        self.write_lacking(store, bundles, description)
        schema = self.count(SENTENCES.empty_table()).schema
        return store.dataset([self.name_of(bundle) for bundle in bundles], schema)

    def write_lacking(self, store: Store, bundles: Sequence[Bundle], description: str) -> None:
        def write(bundle: Bundle) -> set[str]:
            store.create_table(self.name_of(bundle), self.count(bundle.read(store, self.columns)))
            return set(bundle.keys)

        stored = set(store.names(self.folder))
        lacking = [bundle for bundle in bundles if self.name_of(bundle) not in stored]
        outdated = set().union(*each_bundle(write, lacking, description))
        for name in stored.difference(map(self.name_of, bundles)):
            if PurePosixPath(name).stem in outdated:
                store.delete(name)

    def name_of(self, bundle: Bundle) -> str:
        return f"{self.folder}/{self.version}/{bundle.keys[-1]}.parquet"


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
