"""Scores how much new text departs from the old, word by word, without an encoder."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from filwordnet.encoder.vectors import Vectors

Scores = NDArray[np.floating]
# Even with no change, a word's rate differs this much between two spans of text.
_RATE_SPREAD = 0.2


def context_shift(old: csr_array, new: csr_array, vectors: Vectors, documents: Scores) -> Scores:
    """How far each row's neighbours moved, in standard deviations of rows with as many documents.

    What moved for every word, as when a source is added, is no change of one.
    """
    sizes = [rows.sum(1) for rows in (old, new)]
    scores, is_seen = np.zeros(len(documents)), (sizes[0] > 0) & (sizes[1] > 0)
    if is_seen.sum() < 3:
        return scores
    before, after = (
        (rows.astype(np.float32) @ vectors)[is_seen] / size[is_seen, None]
        for rows, size in zip((old, new), sizes, strict=True)
    )
    moves = after - before - (after - before).mean(0)
    distances = np.log((moves**2).sum(1) + 1e-9)
    evidence = np.column_stack([np.ones(len(moves)), np.log(documents[is_seen])])
    evidence = np.column_stack([evidence, np.log(sizes[1][is_seen])])
    surplus = distances - evidence @ np.linalg.lstsq(evidence, distances)[0]
    scores[is_seen] = surplus / max(surplus.std(), 1e-9)
    return scores


def rise(old: Scores, new: Scores) -> Scores:
    """By how many standard deviations each word's new documents exceed the usual share."""
    expected = old * new.sum() / max(old.sum(), 1)
    return (new - expected) / np.sqrt(1 + expected + (_RATE_SPREAD * expected) ** 2)
