"""A first build against the paper's recipe, and a refresh of a tenth more text against that build.

Ten of every eleven documents are built first, with the 2010 wordnet's words. The rest come later.
The paper's recipe runs on a random share of those words. Its embedding and clustering are then
scaled by the usages that it would sample for all, and its other stages are left as they are.
"""

import gzip
import os
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.large_corpus import corpus_files
from benchmarks.speed.measuring import PROGRAM, Cost, Row, run

_STAGE = re.compile(r"^(\D+?)(?: shard.*)? took ([\d.]+) s \(([\d.]+) s .* ([\d.]+) MB", re.M)
_SAMPLED = re.compile(r"Sampled ([\d,]+) usages")
_BY_USAGE = ("Embedding", "Inducing")


def measure(shared: Path, work: Path, paper_share: float = 0.1) -> Iterator[Row]:
    words, ours, paper = word_list(shared), work / "ours", work / "paper"
    most, tenth = split(shared, work)
    run(PROGRAM, "import", most, "--data", ours)
    subprocess.run(["cp", "-R", ours, paper], check=True)
    english = embed_english(shared, work)
    build, stages = refresh(shared, work, ours, "--words", words)
    run(PROGRAM, "import", tenth, "--data", ours)
    added, added_stages = refresh(shared, work, ours)
    yield Row("a refresh that adds a tenth", added, build, "the first build")
    yield from _by_stage(added_stages, stages)

    share = some_words(shared, work, paper_share)
    baseline, baseline_stages = refresh(shared, work, paper, "--words", share, "--recipe", "paper")
    [sampled] = _SAMPLED.findall((work / "refresh.log").read_text())
    every = int(subprocess.check_output(step("paper-usages", paper, words)))
    factor = every / int(sampled.replace(",", ""))
    for name in _BY_USAGE:
        rest = baseline_stages[name].times(factor - 1)
        baseline, baseline_stages[name] = baseline.then(rest), baseline_stages[name].then(rest)
    against = f"paper, from {sampled} of its {every:,} usages"
    yield Row("a first build", english.then(build), baseline, against)
    yield from _by_stage(stages, baseline_stages)


def refresh(shared: Path, work: Path, data: Path, *options: object) -> tuple[Cost, dict[str, Cost]]:
    """The cost of the whole command, and of each stage that it logs."""
    log, stages = work / "refresh.log", dict[str, Cost]()
    cost = run(PROGRAM, "refresh", *options, "--data", data, env=environment(shared, work), log=log)
    for name, *figures in _STAGE.findall(log.read_text()):
        stages[name] = stages.get(name, Cost(0, 0, 0)).then(Cost(*map(float, figures)))
    return cost, stages


def embed_english(shared: Path, work: Path) -> Cost:
    """A user pays this once, for all their wordnets."""
    return run(*step("english"), env=environment(shared, work))


def environment(shared: Path, work: Path) -> dict[str, str]:
    """With a cache of its own, but the user's downloaded models."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    english = shared / "data" / "reference" / "princeton-wordnet-3.0.xml.gz"
    return {
        "HF_HOME": os.environ.get("HF_HOME") or str(cache / "huggingface"),
        "XDG_CACHE_HOME": str(work / "cache"),
        "FILWORDNET_ENGLISH_WORDNET": str(english),
    }


def word_list(shared: Path) -> Path:
    return shared / "data" / "reference" / "filwordnet-borra.csv"


def some_words(shared: Path, work: Path, share: float) -> Path:
    words = subprocess.check_output(step("words", word_list(shared)), text=True).splitlines()
    path = work / f"words-{share}.txt"
    path.write_text("\n".join(random.Random(0).sample(words, round(share * len(words)))))
    return path


def step(*arguments: str | Path) -> list[str]:
    return [sys.executable, "-m", "benchmarks.speed.steps", *map(str, arguments)]


def _by_stage(ours: dict[str, Cost], baseline: dict[str, Cost]) -> Iterator[Row]:
    return (Row(f"  {name.lower()}", cost, baseline.get(name)) for name, cost in ours.items())


def split(shared: Path, work: Path) -> tuple[Path, Path]:
    most, tenth, draw = work / "most", work / "tenth", random.Random(0)
    for folder in (most, tenth):
        folder.mkdir(exist_ok=True)
    for path in corpus_files(shared):
        with (
            gzip.open(path) as lines,
            (most / path.stem).open("wb") as first,
            (tenth / path.stem).open("wb") as later,
        ):
            for line in lines:
                (later if draw.random() < 1 / 11 else first).write(line)
    return most, tenth
