"""Reads the keys in years of small files as a few large ones.

A pack is a copy of some columns of 64 files, or of fewer that have a million rows, and names them.
Any pack may be deleted at any time.
"""

import json
from collections.abc import Callable, Iterator, Sequence

import pyarrow as pa

from filwordnet.errors import Damaged, Missing
from filwordnet.keys import hex_key
from filwordnet.storage import Store

FOLDER = "derived/seen"
_FILES = 64
_ROWS = 1_000_000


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
    group: dict[str, pa.Table] = {}
    for name in loose:
        group[name] = store.read_table(name, columns)
        if len(group) == _FILES or sum(map(len, group.values())) >= _ROWS:
            table = pa.concat_tables(group.values()).combine_chunks()
            if not is_stale(table):
                pack = table.replace_schema_metadata({"files": json.dumps([*group])})
                store.create_table(f"{FOLDER}/{kind}/{hex_key(*group)}.parquet", pack)
            yield table
            group = {}
    if group:
        yield pa.concat_tables(group.values())


def _read_pack(store: Store, name: str) -> tuple[pa.Table, set[str]]:
    """One that is damaged, or that another run has deleted, holds no files."""
    try:
        pack = store.read_table(name)
    except (Damaged, Missing):
        return pa.table({}), set()
    return pack, set(json.loads(pack.schema.metadata[b"files"]))
