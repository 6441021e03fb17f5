"""What the letter model and the tagger share: sums of the weights of each word's features."""

from array import array
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array


def packed(features: Iterable[int]) -> bytes:
    """Small enough to remember for many words, and quick to join."""
    return array("i", features).tobytes()


def feature_sums(words: Sequence[bytes], weights: np.ndarray) -> np.ndarray:
    """For each word's `packed` features, the sum of those rows of the weights."""
    features = np.frombuffer(b"".join(words), np.intc)
    bounds = np.cumsum([0, *map(len, words)]) // features.itemsize
    ones = np.ones(len(features), weights.dtype)
    return csr_array((ones, features, bounds), (len(words), len(weights))) @ weights
