"""What a collector has stored before, for those that need not fetch it again."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from filwordnet.corpus.documents import read_manifest
from filwordnet.storage import Store


def stored_columns(store: Store, prefix: str, columns: Sequence[str]) -> Iterator[pa.Table]:
    """Part by part, from the shelves named `prefix-…`: imported files have ids of their own."""
    for name in store.names("manifests"):
        if name.startswith(f"manifests/{prefix}-"):
            for part in read_manifest(store, name).parts:
                yield store.read_table(part.name, columns)
