"""Draws the trials: which fault strikes in which task, and after how many of its writes."""

import random
from collections import Counter
from dataclasses import dataclass

STAGES = [
    *("read_files", "prepare_sentences", "sample_usages", "embed", "build_network"),
    *("induce_and_append", "find_collocates", "gloss_group_and_link", "write_draft", "gate"),
    *("publish", "write_exports"),
]
_BEFORE_PUBLISHING, _LATE = STAGES[2:10], STAGES[6:10]
# Each fault, with the stages that it may meet. A worker is killed once in every stage besides.
_FAULTS = [
    *[("refresh from a shell", _LATE)] * 2,
    ("trigger a second run", _LATE),
    *[("truncate a file", _BEFORE_PUBLISHING)] * 3,
    *[("fill the disk", STAGES)] * 2,
    *[("kill storage", STAGES)] * 3,
    *[("kill scheduler", STAGES)] * 3,
    *[("kill postgres", STAGES)] * 2,
    *[("kill redis", STAGES)] * 2,
]
_PER_STAGE = 3


@dataclass(frozen=True)
class Trial:
    number: int
    fault: str
    stage: str
    writes: int  # a task that makes fewer is struck at its end, before it reports
    outage: int  # the seconds for which a killed service stays down


def draw(seed: int) -> list[Trial]:
    rng = random.Random(seed)
    pairs = [("kill worker", stage) for stage in STAGES]
    for fault, stages in _FAULTS:
        taken = Counter(stage for _, stage in pairs)
        pairs.append((fault, rng.choice([s for s in stages if taken[s] < _PER_STAGE])))
    rng.shuffle(pairs)
    # These may publish first, and so put off the trials of later stages.
    pairs.sort(key=lambda pair: pair[0] == "refresh from a shell")
    return [
        Trial(number, fault, stage, rng.randint(0, 3), rng.randint(2, 10))
        for number, (fault, stage) in enumerate(pairs, 1)
    ]


def next_round(pending: list[Trial]) -> dict[str, Trial]:
    """The first of each stage. They share one import and one refresh."""
    return {trial.stage: trial for trial in reversed(pending)}
