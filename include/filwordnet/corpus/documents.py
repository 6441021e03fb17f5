"""Stores documents in Parquet. They become visible when their manifest is written, last."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pydantic import BaseModel

from filwordnet import limits
from filwordnet.corpus.document import Document, as_row, batches
from filwordnet.corpus.packs import read_packed
from filwordnet.corpus.parallel import on_every_core
from filwordnet.corpus.schema import DOCUMENTS
from filwordnet.corpus.seen import SeenKeys, among
from filwordnet.keys import hex_key, int_key
from filwordnet.storage import Store

log = logging.getLogger(__name__)
_PART_DOCUMENTS = 20_000


class DocumentPart(BaseModel):
    name: str
    source: str
    documents: int


class Manifest(BaseModel):
    """One write of documents. With no parts, nothing was new and nothing was stored."""

    interval: str
    collected: datetime
    parts: list[DocumentPart]
    dropped: dict[str, int]

    @property
    def documents(self) -> int:
        return sum(part.documents for part in self.parts)


def add_documents(store: Store, documents: Iterable[Document], interval: str) -> Manifest:
    """Clean and store a stream of documents, all or none.

    `interval` names the collection interval, such as `2026-01-01` or `import`. What the interval
    already holds is skipped, a changed text becomes a new version, and nothing is removed.
    """
    dropped: Counter[str] = Counter()
    earlier = [part for manifest in read_manifests(store, interval) for part in manifest.parts]
    purged = purged_keys(store)
    seen: dict[str, SeenKeys] = {}
    parts = []
    for source, table in _tables(documents, dropped):
        if source not in seen:
            names = [part.name for part in earlier if part.source == source]
            kind = f"versions/{hex_key(interval, source)}"
            versions = read_packed(store, kind, names, ["version"]) if names else ()
            seen[source] = SeenKeys(each["version"] for each in versions)
        allowed = table.filter(~among(purged, table["key"].to_numpy()))
        fresh = allowed.filter(seen[source].admit(allowed["version"]))
        dropped["purged earlier"] += len(table) - len(allowed)
        dropped["already stored"] += len(allowed) - len(fresh)
        if len(fresh):
            content = hex_key(*fresh.drop_columns("text").to_pydict().values())
            name = f"documents/{_folder(source)}/{_folder(interval)}/{content}.parquet"
            store.create_table(name, fresh)
            parts.append(DocumentPart(name=name, source=source, documents=len(fresh)))
    manifest = Manifest(
        interval=interval, collected=datetime.now(UTC), parts=parts, dropped=+dropped
    )
    if parts:
        name = f"manifests/{_folder(interval)}/{hex_key(*(part.name for part in parts))}.json"
        store.create_json(name, manifest.model_dump(mode="json"))
    return manifest


def read_manifest(store: Store, name: str) -> Manifest:
    return Manifest.model_validate(store.read_json(name))


def read_manifests(store: Store, interval: str | None = None) -> list[Manifest]:
    folder = "manifests" if interval is None else f"manifests/{_folder(interval)}"
    return [*map(Manifest.model_validate, store.read_jsons(store.names(folder)))]


def document_key(source: str, document_id: str) -> int:
    return int_key(source, document_id)


def purged_documents(store: Store) -> pa.Array:
    """The keys that tombstones bar from the corpus."""
    keys = [store.read_table(name)["key"].combine_chunks() for name in store.names("tombstones")]
    return pa.concat_arrays([pa.nulls(0, pa.int64()), *keys])


def purged_keys(store: Store) -> NDArray[np.int64]:
    """As `purged_documents`, sorted. For writers only: it packs years of tombstones."""
    tables = read_packed(store, "tombstones", store.names("tombstones"), ["key"])
    return np.sort(np.concatenate([np.zeros(0, np.int64), *(table["key"] for table in tables)]))


def _tables(documents: Iterable[Document], dropped: Counter[str]) -> Iterator[tuple[str, pa.Table]]:
    """Cleaned documents by source, in tables of bounded size."""
    allowed = _within_limit(documents, dropped)
    rows = ([*map(as_row, batch)] for batch in batches(allowed, _PART_DOCUMENTS))
    for tables, empty in on_every_core(_cleaned, rows):
        dropped["empty"] += empty
        yield from tables.items()


def _within_limit(documents: Iterable[Document], dropped: Counter[str]) -> Iterator[Document]:
    """A user can mend a file, which is refused. One collected page must not stop its interval."""
    for document in documents:
        if len(document.text) <= limits.DOCUMENT_CHARACTERS:
            yield document
        else:
            dropped[reason := f"over {limits.DOCUMENT_CHARACTERS:,} characters"] += 1
            name = document.url or document.id or document.source
            log.warning("Dropped: %s is %s, the limit for one document.", name, reason)


def _cleaned(batch: list[tuple[Any, ...]]) -> tuple[dict[str, pa.Table], int]:
    """A table for each source, and the number of documents that held nothing."""
    from filwordnet.corpus.clean import clean  # ftfy is slow to load, and readers do without it

    by_source = defaultdict(list)
    for raw, source, domain, given_id, published, url in batch:
        if text := clean(raw):
            id = given_id or hex_key(text)
            keys = document_key(source, id), int_key(source, id, text)
            by_source[source].append((*keys, id, source, domain, published, url, text))
    tables = {
        source: pa.table([*zip(*rows, strict=True)], DOCUMENTS)
        for source, rows in by_source.items()
    }
    return tables, len(batch) - sum(map(len, tables.values()))


def _folder(name: str) -> str:
    """A name from a user's file must not steer the path. The Parquet keeps it in full."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:80] or "_"
