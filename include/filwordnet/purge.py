"""Removes documents' text from everywhere it reached. Senses keep their ids and counts.

Every file that holds text or vectors names its document. A purge writes tombstones first, and
then rewrites each such file without the documents that have one, so a rerun finishes it.
"""

import logging
from collections import Counter
from collections.abc import Collection
from datetime import UTC, date, datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import BaseModel

from filwordnet.corpus.documents import purged_documents, read_manifests
from filwordnet.corpus.seen import among
from filwordnet.errors import BadInput, Missing
from filwordnet.keys import hex_key
from filwordnet.progress import tally, track
from filwordnet.sources.policy import service_of
from filwordnet.storage import Store, parquet_bytes
from filwordnet.wordnet.release import published_ids, record_name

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
    return PurgeReport(documents=len(keys), removed=scrub(store) | scrub(store, ["documents"]))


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
    manifests = read_manifests(store)
    parts = {part.name: (manifest, part) for manifest in manifests for part in manifest.parts}
    keys: dict[int, str] = {}
    for name in store.names("documents"):
        if name in parts:
            manifest, part = parts[name]
            is_late = collected_before and manifest.collected >= collected_before.astimezone(UTC)
            if is_late or not _is_source(part.source, source):
                continue
        elif collected_before:
            # An interrupted write left this part, and no manifest says when.
            continue
        try:
            rows = store.read_table(name, ["key", "id", "source", "published"]).filter(condition)
        except Missing:
            # The clean-up takes a part without a manifest if other parts hold its documents.
            if name in parts:
                raise
            continue
        if len(rows) and _is_source(found := rows["source"][0].as_py(), source):
            keys |= dict.fromkeys(rows["key"].to_pylist(), found)
    return keys


def scrub(store: Store, folders: Collection[str] = _DERIVED) -> dict[str, int]:
    """Rewrite the folders' files without purged documents. Gives the rows removed, by folder."""
    from filwordnet.corpus.digests import drop_stale
    from filwordnet.export.bundle import scrub_bundles

    removed: Counter[str] = Counter()
    rewritten = set()
    if not len(purged := np.sort(purged_documents(store))):
        return {}
    records = store.read_jsons(map(record_name, published_ids(store)))
    consumed = {f"sentences/{segment}" for record in records for segment in record["segments"]}
    names = [name for folder in folders for name in store.names(folder)]
    for name in track([name for name in names if name.endswith(".parquet")], "Purging"):
        column = "key" if name.startswith("documents/") else "document"
        try:
            if not (keys := store.read_table(name, [column])).num_columns:
                continue
            if among(purged, keys[column].to_numpy()).any():
                table = store.read_table(name)
                is_purged = among(purged, table[column].to_numpy())
                if name.rpartition("/")[0] in consumed:
                    # A release has counted these, so another document must not bring them again.
                    ids = table.filter(is_purged).select(["id"])
                    store.create_table(f"counted/{hex_key(*ids['id'].to_pylist())}.parquet", ids)
                store.replace(name, parquet_bytes(table.filter(~is_purged)))
                rewritten.add(name)
                removed[name.partition("/")[0]] += int(is_purged.sum())
        except Missing:
            log.debug("%s was cleaned up meanwhile.", name)
    if "sentences" in folders:
        drop_stale(store, rewritten)
    if "quotes" in folders:
        try:
            removed.update(scrub_bundles(store))
        except Missing:
            log.debug("Exports were cleaned up meanwhile.")
            removed.update(scrub_bundles(store))
    return dict(removed)


def _is_source(name: str, wanted: str | None) -> bool:
    return wanted is None or _canonical(name) == _canonical(wanted)


def _canonical(source: str) -> str:
    return service_of(source) or source.lower()
