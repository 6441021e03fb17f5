"""Stores documents in Parquet. They become visible when their manifest is written, last."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import BaseModel

from filwordnet.corpus.clean import clean
from filwordnet.corpus.document import Document
from filwordnet.corpus.schema import DOCUMENTS
from filwordnet.corpus.seen import SeenKeys
from filwordnet.keys import hex_key, int_key
from filwordnet.storage import Store

_PART_CHARACTERS = 4_000_000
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
    purged = purged_documents(store)
    seen: dict[str, SeenKeys] = defaultdict(SeenKeys)
    parts = []
    for source, rows in _chunks(documents, dropped):
        if source not in seen:
            for part in earlier:
                if part.source == source:
                    seen[source].admit(store.read_table(part.name, ["version"])["version"])
        table = pa.Table.from_pylist(rows, DOCUMENTS)
        allowed = table.filter(~pc.field("key").isin(purged))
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
    return [read_manifest(store, name) for name in store.names(folder)]


def document_key(source: str, document_id: str) -> int:
    return int_key(source, document_id)


def purged_documents(store: Store) -> pa.Array:
    """The keys that tombstones bar from the corpus."""
    keys = [store.read_table(name)["key"].combine_chunks() for name in store.names("tombstones")]
    return pa.concat_arrays([pa.array([], pa.int64()), *keys])


def _chunks(
    documents: Iterable[Document], dropped: Counter[str]
) -> Iterator[tuple[str, list[dict[str, object]]]]:
    """Rows by source, in chunks of bounded size."""
    waiting: dict[str, list[dict[str, object]]] = defaultdict(list)
    characters = count = 0
    for document in documents:
        if not (text := clean(document.text)):
            dropped["empty"] += 1
            continue
        document_id = document.id or hex_key(text)
        waiting[document.source].append(
            {
                "key": document_key(document.source, document_id),
                "version": int_key(document.source, document_id, text),
                "id": document_id,
                "source": document.source,
                "domain": document.domain,
                "published": document.published,
                "url": document.url,
                "text": text,
            }
        )
        characters, count = characters + len(text), count + 1
        if characters >= _PART_CHARACTERS or count >= _PART_DOCUMENTS:
            yield from waiting.items()
            waiting, characters, count = defaultdict(list), 0, 0
    yield from waiting.items()


def _folder(name: str) -> str:
    """A name from a user's file must not steer the path. The Parquet keeps it in full."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:80] or "_"
