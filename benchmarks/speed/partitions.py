"""The import of a day's text into an old data directory, against the same into a young one.

python -m benchmarks.speed.partitions SHARED

The young one has 10 million words from a month. The old one has 100 million from five years, with
a manifest a day for each of four sources, a purge a day, and a segment every two months. Their
sentences are invented, in files of the real size. The second of two imports is timed.
"""

import argparse
import gzip
import sys
import tempfile
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import islice
from pathlib import Path

from benchmarks.speed.large_corpus import corpus_files
from benchmarks.speed.measuring import PROGRAM, Cost, Row, run

_SOURCES = ("news", "reddit", "x", "youtube")
_SENTENCE_WORDS, _PART_SENTENCES, _SEGMENT_DAYS = 16, 50_000, 60
_NEW_DOCUMENTS = 200


def measure(shared: Path, work: Path) -> Iterator[Row]:
    young = _import_into(shared, work / "young", 10_000_000, 30)
    old = _import_into(shared, work / "old", 100_000_000, 5 * 365)
    yield Row("a day's import, after five years", old, young, "after a month")


def _import_into(shared: Path, folder: Path, words: int, days: int) -> Cost:
    data, new = folder / "data", folder / "new.jsonl"
    run(sys.executable, "-m", __spec__.name, data, "--invent", words, days)
    with gzip.open(max(corpus_files(shared), key=lambda path: path.stat().st_size)) as lines:
        for _ in range(2):
            new.write_bytes(b"".join(islice(lines, _NEW_DOCUMENTS)))
            cost = run(PROGRAM, "import", new, "--data", data)
    return cost


def invent(data: Path, words: int, days: int) -> None:
    import numpy as np
    import pyarrow as pa
    import pyarrow.compute as pc

    from filwordnet.corpus.documents import DocumentPart, Manifest
    from filwordnet.corpus.prepare import Segment
    from filwordnet.storage import Store

    store, chance = Store(data), np.random.default_rng(0)

    def keys(count: int) -> np.ndarray:
        return chance.integers(-(2**63), 2**63, count)

    vocabulary = pa.array([f"{key:x}"[-6:] for key in keys(50_000).tolist()])
    drawn = chance.zipf(1.2, _PART_SENTENCES * _SENTENCE_WORDS) % len(vocabulary)
    bounds = np.arange(_PART_SENTENCES + 1) * _SENTENCE_WORDS
    forms = pa.ListArray.from_arrays(bounds, vocabulary.take(drawn))
    filler = {"text": pc.binary_join(forms, " "), "forms": forms}
    for number, first in enumerate(range(0, days, _SEGMENT_DAYS)):
        manifests, parts = [], []
        span = range(first, min(first + _SEGMENT_DAYS, days))
        for day in (date(2020, 1, 1) + timedelta(day) for day in span):
            store.create_table(f"tombstones/{day}.parquet", pa.table({"key": keys(100)}))
            for source in _SOURCES:
                # An import opens no document of another interval, so they are left out.
                name = f"documents/{source}/{source}-{day}/0.parquet"
                manifest = Manifest(
                    interval=f"{source}-{day}",
                    collected=datetime.now(UTC),
                    parts=[DocumentPart(name=name, source=source, documents=1)],
                    dropped={},
                )
                manifests.append(f"manifests/{manifest.interval}/0.json")
                store.create_json(manifests[-1], manifest.model_dump(mode="json"))
        count = words * len(span) // days // _SENTENCE_WORDS
        for start in range(0, count, _PART_SENTENCES):
            size = min(_PART_SENTENCES, count - start)
            columns = {"id": keys(size), "document": np.repeat(keys(size), 4)[:size]}
            parts.append(f"sentences/{number}/{start}.parquet")
            texts = {name: column[:size] for name, column in filler.items()}
            store.create_table(parts[-1], pa.table(columns | texts))
        segment = Segment(
            id=str(number), manifests=manifests, parts=parts, sentences=count, dropped={}
        )
        store.move_pointer("corpus", segment.model_dump(), from_version=number)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="SHARED")
    parser.add_argument("--invent", type=int, nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.invent:
        invent(arguments.folder, *arguments.invent)
        return
    with tempfile.TemporaryDirectory() as work:
        print(*measure(arguments.folder, Path(work)))


if __name__ == "__main__":
    main()
