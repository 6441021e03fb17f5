"""Splits one word's usages into senses: cut too finely, then merge all that is not well apart."""

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage

from filwordnet.encoder.vectors import Vectors
from filwordnet.senses.centroids import by_size, centroids, spreads, squared_distances
from filwordnet.senses.recipe import KnownSenses, Labels

_FINEST_CUT = 6
_SMALLEST_SHARE = 0.04
# A few usages lie apart by chance, so a group of this size gets half its separation.
_HALF_TRUSTED = 6
_PER_DOCUMENT = 3
# Usages nearer than this share of the word's median distance are one formula, repeated.
_REPEAT = 0.35


def independent(vectors: Vectors, documents: NDArray[np.int64], most: int) -> NDArray[np.intp]:
    """Up to `most` usages that may vote: a few from each document, and one of each formula."""
    # Ordered by content, so that the order of the input does not matter.
    order = np.lexsort([vectors[:, 0], (vectors[:, 1] * 997) % 0.1])[: 5 * most]
    distances = 1 - vectors[order] @ vectors[order].T
    distinct = distances[distances > 1e-3]
    limit = _REPEAT * np.median(distinct) if len(distinct) else np.inf
    repeated = np.zeros(len(order), bool)
    votes = dict.fromkeys(documents.tolist(), 0)
    chosen = []
    for place, index in enumerate(order):
        if not repeated[place] and votes[documents[index]] < _PER_DOCUMENT:
            votes[documents[index]] += 1
            repeated |= distances[place] < limit
            chosen.append(index)
    return np.array(chosen[:most])


def group(vectors: Vectors, documents: NDArray[np.int64], threshold: float, support: int) -> Labels:
    """Groups that are `threshold` apart, each from `support` documents or more."""
    finest = min(_FINEST_CUT, len(vectors) // support)
    if finest < 2:
        return np.zeros(len(vectors), np.intp)
    labels = _settle(vectors, fcluster(linkage(vectors, "ward"), finest, "maxclust"))
    while labels.max() > 0:
        groups = describe(vectors, labels)
        sources = np.array([len(set(documents[labels == k])) for k in range(len(groups))])
        weak = np.flatnonzero((sources < support) | (groups.sizes < _SMALLEST_SHARE * len(vectors)))
        apart = separation(groups, groups)
        np.fill_diagonal(apart, np.inf)
        if len(weak):
            first, second = weak[-1], apart[weak[-1]].argmin()
        elif apart.min() < threshold:
            first, second = np.unravel_index(apart.argmin(), apart.shape)
        else:
            break
        labels = _settle(vectors, np.where(labels == first, second, labels))
    return labels


def describe(vectors: Vectors, labels: Labels) -> KnownSenses:
    return KnownSenses(centroids(vectors, labels), np.bincount(labels))


def separation(some: KnownSenses, others: KnownSenses) -> Vectors:
    """The squared distance between two groups' true means, over their standard deviation.

    Over the variance, words whose usages scatter little would split too readily; over nothing,
    those that scatter widely would.
    """
    variance, other_variance = spreads(some)[:, None], spreads(others)
    observed = ((some.centroids[:, None] - others.centroids) ** 2).sum(-1)
    by_chance = variance / some.sizes[:, None] + other_variance / others.sizes
    smaller = np.minimum(some.sizes[:, None], others.sizes)
    trust = smaller / (smaller + _HALF_TRUSTED)
    return trust * (observed - by_chance) / np.sqrt((variance + other_variance) / 2)


def _settle(vectors: Vectors, labels: Labels) -> Labels:
    """A few rounds of k-means."""
    labels = by_size(labels)
    for _ in range(5):
        labels = by_size(squared_distances(vectors, centroids(vectors, labels)).argmin(1))
    return labels
