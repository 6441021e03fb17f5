"""An import and a first build of 100 million words against 10 million, with one word list.

The list is short, as the encoder's share does not grow with the corpus and would hide what does.
"""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.measuring import PROGRAM, Cost, Row, run
from benchmarks.speed.refreshes import embed_english, refresh, some_words

_SMALL, _LARGE = 10_000_000, 100_000_000
_SHARE_OF_WORDS = 0.02


def measure(shared: Path, work: Path) -> Iterator[Row]:
    words = some_words(shared, work, _SHARE_OF_WORDS)
    embed_english(shared, work)
    small, large = (_build(shared, work, words, size) for size in (_SMALL, _LARGE))
    for name, cost in large.items():
        yield Row(f"100 million words: {name.lower()}", cost, small[name], "10 million")


def _build(shared: Path, work: Path, words: Path, size: int) -> dict[str, Cost]:
    files, data = work / f"text-{size}", work / f"data-{size}"
    run(sys.executable, "-m", "benchmarks.speed.large_corpus", shared, files, "--words", size)
    imported = run(PROGRAM, "import", files, "--data", data)
    shutil.rmtree(files)
    built, stages = refresh(shared, work, data, "--words", words)
    return {"import and build": imported.then(built), "import": imported, "build": built} | stages
