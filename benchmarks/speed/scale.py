"""100 million words against 10 million, with one word list: an import, a build and a refresh.

The list is short, as the encoder's share does not grow with the corpus and would hide what does.
Each refresh adds the same text, an eleventh of the real corpus. A copy of the small wordnet gets
that text in five years of daily partitions.
"""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.measuring import PROGRAM, Cost, Row, run
from benchmarks.speed.refreshes import embed_english, refresh, some_words, split, step

_SMALL, _LARGE = 10_000_000, 100_000_000
_SHARE_OF_WORDS = 0.02


def measure(shared: Path, work: Path) -> Iterator[Row]:
    words, (_, added) = some_words(shared, work, _SHARE_OF_WORDS), split(shared, work)
    small, large, aged = (work / name for name in ("small", "large", "aged"))
    embed_english(shared, work)
    built = _build(shared, work, small, words, _SMALL)
    yield from _rows(_build(shared, work, large, words, _LARGE), built)

    shutil.copytree(small, aged)
    refreshed = _refresh(shared, work, small, added)
    yield from _rows(_refresh(shared, work, large, added), refreshed)
    run(*step("daily", added, aged))
    cost, _ = refresh(shared, work, aged)
    yield Row("a refresh over five years of files", cost, refreshed["refresh"], "one import")


def _build(shared: Path, work: Path, data: Path, words: Path, size: int) -> dict[str, Cost]:
    files = work / "spliced"
    run(sys.executable, "-m", "benchmarks.speed.large_corpus", shared, files, "--words", size)
    imported = run(PROGRAM, "import", files, "--data", data)
    shutil.rmtree(files)
    built, stages = refresh(shared, work, data, "--words", words)
    return {"import and build": imported.then(built), "import": imported, "build": built} | stages


def _refresh(shared: Path, work: Path, data: Path, added: Path) -> dict[str, Cost]:
    run(PROGRAM, "import", added, "--data", data)
    cost, stages = refresh(shared, work, data)
    return {"refresh": cost} | stages


def _rows(large: dict[str, Cost], small: dict[str, Cost]) -> Iterator[Row]:
    for name, cost in large.items():
        yield Row(f"100 million words: {name.lower()}", cost, small.get(name), "10 million")
