"""Adds the sentences of newly stored documents to the corpus, as one segment.

Segments form a chain behind the `corpus` pointer. Each is checked for duplicates against all
before it, so a sentence counts once however many collectors run at the same time.
"""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

import pyarrow as pa
from joblib import Parallel, cpu_count, delayed
from pydantic import BaseModel

from filwordnet.corpus.documents import DocumentPart, read_manifest
from filwordnet.corpus.seen import SeenKeys
from filwordnet.errors import Conflict
from filwordnet.keys import hex_key
from filwordnet.progress import stage, tally, track
from filwordnet.storage import Store

log = logging.getLogger(__name__)
_PART_SENTENCES = 50_000
# Below this, starting worker processes costs more than they save.
_DOCUMENTS_FOR_WORKERS = 5_000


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
    seen = SeenKeys()
    for name in sentence_parts(earlier) + store.names("counted"):
        seen.admit(store.read_table(name, ["id"])["id"])
    parts = [part for name in manifests for part in read_manifest(store, name).parts]
    dropped: Counter[str] = Counter()
    names, total = [], 0
    for number, table in enumerate(_regrouped(_new_sentences(store, parts, seen, dropped))):
        # Named by content: a purge between two tries must not leave the first try's file in use.
        names.append(
            f"sentences/{segment_id}/{number:05}-{hex_key(*table['id'].to_pylist())}.parquet"
        )
        store.create_table(names[-1], table)
        total += len(table)
    return Segment(
        id=segment_id, manifests=manifests, parts=names, sentences=total, dropped=+dropped
    )


def _new_sentences(
    store: Store, parts: list[DocumentPart], seen: SeenKeys, dropped: Counter[str]
) -> Iterator[pa.Table]:
    from filwordnet.corpus.sentences import sentences_of

    many = len(parts) > 1 and sum(part.documents for part in parts) >= _DOCUMENTS_FOR_WORKERS
    results = Parallel(n_jobs=cpu_count() if many else 1, return_as="generator")(
        delayed(sentences_of)(store.read_table(part.name)) for part in parts
    )
    for table, rejected in track(results, "Splitting into sentences", len(parts)):
        fresh = table.filter(seen.admit(table["id"]))
        dropped.update(rejected, duplicates=len(table) - len(fresh))
        yield fresh


def _regrouped(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """Join small tables, so that a year of daily parts makes a few files."""
    waiting: list[pa.Table] = []
    rows = 0
    for table in tables:
        waiting.append(table)
        rows += len(table)
        if rows >= _PART_SENTENCES:
            yield pa.concat_tables(waiting)
            waiting, rows = [], 0
    if rows:
        yield pa.concat_tables(waiting)
