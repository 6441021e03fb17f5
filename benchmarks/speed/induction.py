"""`filwordnet induce` on 5,000 usages from the corpus, against the paper's recipe.

Start-up is the cost of ten usages, and is taken off both.
"""

import gzip
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.large_corpus import corpus_files
from benchmarks.speed.measuring import PROGRAM, Row, run
from benchmarks.speed.refreshes import some_words

_WORDS, _USAGES = 50, 100
_SENTENCE_END = re.compile(r"(?<=[.?!]) +(?=[A-Z])|\n")


def measure(shared: Path, work: Path) -> Iterator[Row]:
    usages, files = _usages(shared, work), [work / "few.jsonl", work / "usages.jsonl"]
    for path, lines in zip(files, (usages[:10], usages), strict=True):
        path.write_text("".join(lines))
    costs = []
    for recipe in ("default", "paper"):
        start_up, whole = (run(PROGRAM, "induce", path, "--recipe", recipe) for path in files)
        costs.append(whole.then(start_up.times(-1)))
    yield Row(f"induce, {len(usages):,} usages", costs[0], costs[1], "paper")


def _usages(shared: Path, work: Path) -> list[str]:
    """A hundred for each of fifty random words of the 2010 wordnet."""
    words, draw = some_words(shared, work, 0.1).read_text().split(), random.Random(0)
    listed, found = set(words), defaultdict(set)
    for path in corpus_files(shared):
        with gzip.open(path) as lines:
            for line in lines:
                for sentence in _SENTENCE_END.split(json.loads(line)["text"]):
                    for word in listed.intersection(sentence.split()):
                        found[word].add(sentence)
    return [
        json.dumps({"lemma": word, "sentence": text, "start": start, "end": start + len(word)})
        + "\n"
        for word in [word for word in words if len(found[word]) >= _USAGES][:_WORDS]
        for text in draw.sample(sorted(found[word]), _USAGES)
        for start in [re.sub(r"\s", " ", f" {text} ").index(f" {word} ")]
    ]
