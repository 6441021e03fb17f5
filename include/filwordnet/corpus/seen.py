"""A set of 64-bit keys at eight bytes a key, for removing duplicates from a large corpus."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def among(ordered: NDArray[np.int64], keys: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Which keys are in a sorted array that is not empty."""
    return ordered[np.searchsorted(ordered, keys).clip(max=len(ordered) - 1)] == keys


class SeenKeys:
    def __init__(self) -> None:
        self._runs: list[NDArray[np.int64]] = []

    def admit(self, keys: ArrayLike) -> NDArray[np.bool_]:
        """Remember the keys, and mark the first occurrence of each that is new."""
        keys = np.asarray(keys, dtype=np.int64)
        fresh, first = np.unique(keys, return_index=True)
        for run in self._runs:
            unseen = ~among(run, fresh)
            fresh, first = fresh[unseen], first[unseen]
        # Merging runs of like size keeps their number logarithmic.
        while self._runs and len(self._runs[-1]) <= 2 * len(fresh):
            fresh = np.sort(np.concatenate([self._runs.pop(), fresh]), kind="stable")
        if len(fresh):
            self._runs.append(fresh)
        is_new = np.zeros(len(keys), dtype=bool)
        is_new[first] = True
        return is_new
