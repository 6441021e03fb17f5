"""Figures with their 95% intervals."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np
from scipy.stats import binomtest

_RESAMPLES = 2_000


class Estimate(TypedDict):
    value: float
    low: float
    high: float
    n: int


def mean(values: Sequence[float], seed: int) -> Estimate | None:
    """With a percentile bootstrap interval. None if there is nothing to average."""
    if not values:
        return None
    random, scores = np.random.default_rng(seed), np.array(values)
    means = [random.choice(scores, len(scores)).mean() for _ in range(_RESAMPLES)]
    low, high = np.percentile(means, [2.5, 97.5]).tolist()
    return Estimate(value=float(scores.mean()), low=low, high=high, n=len(values))


def share(outcomes: Sequence[bool]) -> Estimate | None:
    """With Wilson's interval, since a bootstrap would call 8 out of 8 a certain 100%."""
    if not outcomes:
        return None
    hits, trials = int(sum(outcomes)), len(outcomes)
    low, high = binomtest(hits, trials).proportion_ci(method="wilson")
    return Estimate(value=hits / trials, low=float(low), high=float(high), n=trials)
