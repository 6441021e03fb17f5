"""The files on which a release rests, listed as it is published, so that a loss shows."""

from contextlib import suppress
from typing import Any

import pyarrow as pa

from filwordnet.errors import Missing
from filwordnet.storage import Store

Contents = dict[str, list[str]]


def contents_name(release_id: str) -> str:
    return f"releases/{release_id}/contents.json"


def read_contents(store: Store, release_id: str) -> Contents | None:
    """None for a draft, a release of decisions alone, and one of version 0.2 or earlier."""
    try:
        return store.read_json(contents_name(release_id))
    except Missing:
        return None


def record_contents(store: Store, record: dict[str, Any]) -> None:
    contents = {
        "files": store.names(f"releases/{record['id']}"),
        "vectors": _vector_files(store, record),
        "purges": store.names("tombstones") + store.names("counted"),
    }
    store.create_json(contents_name(record["id"]), contents)


def vector_folder(record: dict[str, Any]) -> str:
    """Of a release, a draft or a plan."""
    from filwordnet.encoder.identity import EncoderSpec

    return f"vectors/{EncoderSpec(**record['encoder']).key}"


def _vector_files(store: Store, record: dict[str, Any]) -> list[str]:
    """Those with a usage of the release. The ones that its parent lists are not read again."""
    if not (names := store.names("vectors")):
        return []
    import numpy as np

    from filwordnet.corpus.seen import among

    folder = vector_folder(record)
    names = [name for name in names if name.rpartition("/")[0] == folder]
    parent = record["parent"] and store.read_json(f"releases/{record['parent']}/release.json")
    earlier = parent and read_contents(store, parent.get("tables", parent["id"]))
    inherited = set(earlier["vectors"] if earlier else [])
    assigned = store.dataset(record["assignments"], pa.schema([("usage", pa.int64())]))
    usages = np.sort(assigned.to_table()["usage"].to_numpy())

    def is_used(name: str) -> bool:
        with suppress(Missing):
            return bool(
                name in inherited
                or among(usages, store.read_table(name, ["usage"])["usage"].to_numpy()).any()
            )
        return False

    used = store.each(is_used, names) if len(usages) else [False] * len(names)
    return [name for name, is_kept in zip(names, used, strict=True) if is_kept]
