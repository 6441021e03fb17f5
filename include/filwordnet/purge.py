"""Removes documents' text from everywhere it reached. Senses keep their ids and counts.

Every file that holds text or vectors names its document. A purge writes tombstones first, and
then rewrites each such file without the documents that have one, so a rerun finishes it.
"""

import logging
from collections import Counter
from collections.abc import Collection, Iterable
from datetime import UTC, date, datetime

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import BaseModel

from filwordnet.corpus.documents import purged_documents, read_manifests
from filwordnet.errors import BadInput
from filwordnet.keys import hex_key
from filwordnet.progress import tally, track
from filwordnet.sources.policy import service_of
from filwordnet.storage import Store, parquet_bytes

log = logging.getLogger(__name__)
_DERIVED = ("quotes", "builds", "vectors", "sentences")


class PurgeReport(BaseModel):
    documents: int
    removed: dict[str, int]

    def __str__(self) -> str:
        return f"Purged {self.documents:,} documents. Rows removed: {tally(self.removed)}."


def purge(
    store: Store,
    *,
    source: str | None = None,
    document_ids: Collection[str] | None = None,
    published_before: date | None = None,
    collected_before: datetime | None = None,
) -> PurgeReport:
    """Purge the documents that meet every condition given."""
    keys = select_documents(
        store,
        source=source,
        document_ids=document_ids,
        published_before=published_before,
        collected_before=collected_before,
    )
    return purge_documents(store, keys)


def purge_documents(store: Store, keys: Collection[int]) -> PurgeReport:
    if not (keys := sorted(keys)):
        return PurgeReport(documents=0, removed={})
    store.create_table(
        f"tombstones/{hex_key(*keys)}.parquet", pa.table({"key": pa.array(keys, pa.int64())})
    )
    # Documents go last: while they are there, the same purge selects them again.
    return PurgeReport(documents=len(keys), removed=scrub(store, (*_DERIVED, "documents")))


def select_documents(
    store: Store,
    *,
    source: str | None = None,
    document_ids: Collection[str] | None = None,
    published_before: date | None = None,
    collected_before: datetime | None = None,
) -> dict[int, str]:
    """The key and source of each document that `purge` would remove."""
    if (source, document_ids, published_before, collected_before) == (None,) * 4:
        raise BadInput("Say what to purge: a source, a document or a date.")
    condition = pc.scalar(True)
    if document_ids is not None:
        condition &= pc.field("id").isin(pa.array(list(document_ids), pa.string()))
    if published_before:
        condition &= pc.field("published") < published_before
    keys: dict[int, str] = {}
    for manifest in read_manifests(store):
        if collected_before and manifest.collected >= collected_before.astimezone(UTC):
            continue
        for part in manifest.parts:
            if source is None or _canonical(part.source) == _canonical(source):
                table = store.read_table(part.name, ["key", "id", "published"])
                keys |= dict.fromkeys(table.filter(condition)["key"].to_pylist(), part.source)
    return keys


def scrub(store: Store, folders: Iterable[str] = _DERIVED) -> dict[str, int]:
    """Rewrite the folders' files without purged documents. Gives the rows removed, by folder."""
    removed: Counter[str] = Counter()
    if not len(purged := purged_documents(store)):
        return {}
    names = [name for folder in folders for name in store.names(folder)]
    for name in track([name for name in names if name.endswith(".parquet")], "Purging"):
        column = "key" if name.startswith("documents/") else "document"
        try:
            keys = store.read_table(name, [column])
            is_purged = pc.is_in(keys[column], purged) if keys.num_columns else pa.array([False])
            if count := pc.sum(is_purged).as_py():
                kept = store.read_table(name).filter(pc.invert(is_purged))
                store.replace(name, parquet_bytes(kept))
                removed[name.partition("/")[0]] += count
        except FileNotFoundError:
            log.debug("%s went with the refresh that it served.", name)
    return dict(removed)


def _canonical(source: str) -> str:
    return service_of(source) or source.lower()
