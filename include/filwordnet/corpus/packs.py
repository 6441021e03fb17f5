"""Reads the keys in years of small files as a few large ones.

A pack is a copy of some columns of 64 files, and names them. Any pack may be deleted at any time.
"""

import json
from collections.abc import Callable, Iterator, Sequence

import pyarrow as pa

from filwordnet.errors import FilWordNetError
from filwordnet.keys import hex_key
from filwordnet.storage import Store

FOLDER = "derived/seen"
_FILES = 64


def read_packed(
    store: Store,
    kind: str,
    names: Sequence[str],
    columns: Sequence[str],
    is_stale: Callable[[pa.Table], bool] = lambda _: False,
) -> Iterator[pa.Table]:
    """The files' rows, in no order and perhaps twice. Packs the files that no pack holds yet."""
    wanted, loose = set(names), dict.fromkeys(names)
    for name in store.names(f"{FOLDER}/{kind}"):
        pack, files = _read_pack(store, name)
        if files and files <= wanted and not files.isdisjoint(loose) and not is_stale(pack):
            for file in files:
                loose.pop(file, None)
            yield pack
        else:
            store.delete(name)
    rest = list(loose)
    for start in range(0, len(rest), _FILES):
        group = rest[start : start + _FILES]
        table = pa.concat_tables(store.read_table(name, columns) for name in group)
        if len(group) == _FILES and not is_stale(table):
            pack = table.combine_chunks().replace_schema_metadata({"files": json.dumps(group)})
            store.create_table(f"{FOLDER}/{kind}/{hex_key(*group)}.parquet", pack)
        yield table


def _read_pack(store: Store, name: str) -> tuple[pa.Table, set[str]]:
    """One that is damaged, or that another run has deleted, holds no files."""
    try:
        pack = store.read_table(name)
    except (OSError, pa.ArrowInvalid, FilWordNetError):
        return pa.table({}), set()
    return pack, set(json.loads(pack.schema.metadata[b"files"]))
