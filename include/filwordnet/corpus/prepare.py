"""Adds the sentences of newly stored documents to the corpus, as one segment.

Segments form a chain behind the `corpus` pointer. Each is checked for duplicates against all
before it, so a sentence counts once however many collectors run at the same time.
"""

import logging
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import BaseModel

from filwordnet.corpus.documents import DocumentPart, Manifest, purged_keys
from filwordnet.corpus.packs import read_packed
from filwordnet.corpus.parallel import on_every_core
from filwordnet.corpus.seen import SeenKeys, among
from filwordnet.errors import Conflict
from filwordnet.keys import hex_key
from filwordnet.progress import stage, tally, track
from filwordnet.storage import Store

log = logging.getLogger(__name__)
_PART_SENTENCES = 50_000
_BATCH_BYTES = 2_000_000


class Segment(BaseModel):
    id: str
    manifests: list[str]
    parts: list[str]
    sentences: int
    dropped: dict[str, int]


def read_segments(store: Store) -> list[Segment]:
    return [Segment.model_validate(value) for value in store.pointer_history("corpus")]


def sentence_parts(segments: Iterable[Segment]) -> list[str]:
    return [part for segment in segments for part in segment.parts]


def prepare(store: Store) -> Segment | None:
    """Split, identify and deduplicate what no segment has yet. None if there is nothing."""
    while True:
        earlier = read_segments(store)
        done = {name for segment in earlier for name in segment.manifests}
        pending = [name for name in store.names("manifests") if name not in done]
        if not pending:
            return None
        with stage("Preparing sentences"):
            segment = _write_segment(store, pending, earlier)
        with suppress(Conflict):
            store.move_pointer("corpus", segment.model_dump(), from_version=len(earlier))
            log.info(
                "Added %s sentences. Dropped: %s.", f"{segment.sentences:,}", tally(segment.dropped)
            )
            return segment


def _write_segment(store: Store, manifests: list[str], earlier: list[Segment]) -> Segment:
    segment_id = hex_key(*(segment.id for segment in earlier[-1:]), *manifests)
    seen = SeenKeys(table["id"] for table in _earlier_ids(store, earlier))
    stored = map(Manifest.model_validate, store.read_jsons(manifests))
    parts = [part for manifest in stored for part in manifest.parts]
    dropped: Counter[str] = Counter()
    names, total = [], 0
    sentences = _new_sentences(store, parts, seen, dropped)
    for number, table in enumerate(_joined(sentences, len, _PART_SENTENCES)):
        # Named by content: a purge between two tries must not leave the first try's file in use.
        names.append(
            f"sentences/{segment_id}/{number:05}-{hex_key(*table['id'].to_pylist())}.parquet"
        )
        store.create_table(names[-1], table)
        total += len(table)
    return Segment(
        id=segment_id, manifests=manifests, parts=names, sentences=total, dropped=+dropped
    )


def _earlier_ids(store: Store, earlier: list[Segment]) -> Iterator[pa.Table]:
    purged = purged_keys(store)

    def has_purged(table: pa.Table) -> bool:
        return bool(len(purged) and among(purged, pc.unique(table["document"]).to_numpy()).any())

    yield from read_packed(
        store, "sentences", sentence_parts(earlier), ["id", "document"], is_stale=has_purged
    )
    yield from read_packed(store, "counted", store.names("counted"), ["id"])


def _new_sentences(
    store: Store, parts: list[DocumentPart], seen: SeenKeys, dropped: Counter[str]
) -> Iterator[pa.Table]:
    tables = (store.read_table(part.name) for part in track(parts, "Splitting into sentences"))
    batches = _joined(tables, lambda table: table.nbytes, _BATCH_BYTES)
    for table, rejected in on_every_core(_sentences_of, batches):
        fresh = table.filter(seen.admit(table["id"]))
        dropped.update(rejected, duplicates=len(table) - len(fresh))
        yield fresh


def _sentences_of(documents: pa.Table) -> tuple[pa.Table, Counter[str]]:
    # Only the process that does the work needs the models.
    _load_nltk()
    from filwordnet.corpus.sentences import sentences_of

    return sentences_of(documents)


def _load_nltk() -> None:
    """Its optional packages take three quarters of its time to load, and Punkt uses none."""
    hidden = dict.fromkeys({"sklearn", "scipy.stats"} - sys.modules.keys())
    sys.modules.update(hidden)  # type: ignore[arg-type]
    try:
        import nltk  # noqa: F401
    finally:
        for name in hidden:
            del sys.modules[name]


def _joined(
    tables: Iterable[pa.Table], size: Callable[[pa.Table], int], least: int
) -> Iterator[pa.Table]:
    """Join small tables, so that a year of daily parts makes a few batches and a few files."""
    waiting: list[pa.Table] = []
    total = 0
    for table in filter(len, tables):
        waiting.append(table)
        total += size(table)
        if total >= least:
            yield pa.concat_tables(waiting)
            waiting, total = [], 0
    if waiting:
        yield pa.concat_tables(waiting)
