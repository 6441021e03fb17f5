"""A set of 64-bit keys at eight bytes a key, for removing duplicates from a large corpus."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

# Longer runs are not merged, which would take their memory twice.
_LONG_RUN = 2**21


def among(ordered: NDArray[np.int64], keys: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Which keys are in a sorted array."""
    if not len(ordered):
        return np.zeros(len(keys), dtype=bool)
    return ordered[np.searchsorted(ordered, keys).clip(max=len(ordered) - 1)] == keys


class SeenKeys:
    def __init__(self, earlier: Iterable[ArrayLike] = ()) -> None:
        self._runs = [np.sort(np.asarray(keys, dtype=np.int64)) for keys in earlier]

    def admit(self, keys: ArrayLike) -> NDArray[np.bool_]:
        """Remember the keys, and mark the first occurrence of each that is new."""
        keys = np.asarray(keys, dtype=np.int64)
        fresh, first = np.unique(keys, return_index=True)
        for run in self._runs:
            unseen = ~among(run, fresh)
            fresh, first = fresh[unseen], first[unseen]
        # Merging runs of like size keeps them few.
        while self._runs and len(self._runs[-1]) <= min(2 * len(fresh), _LONG_RUN):
            fresh = np.sort(np.concatenate([self._runs.pop(), fresh]), kind="stable")
        if len(fresh):
            self._runs.append(fresh)
        is_new = np.zeros(len(keys), dtype=bool)
        is_new[first] = True
        return is_new
