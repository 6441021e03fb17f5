"""Unit vectors with planted senses."""

import numpy as np

from filwordnet.encoder.vectors import unit

WIDTH = 64
_DIRECTIONS = np.eye(WIDTH, dtype=np.float32)


def usages_of(sizes, seed=0, apart=1.0):
    """`sizes[k]` usages of sense k, and their senses."""
    senses = np.repeat(np.arange(len(sizes)), sizes)
    noise = np.random.default_rng(seed).normal(0, WIDTH**-0.5, (len(senses), WIDTH))
    vectors = 2 * _DIRECTIONS[-1] + apart * _DIRECTIONS[2 + senses] + noise
    return unit(vectors.astype(np.float32)), senses
