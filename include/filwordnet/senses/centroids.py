"""Means of clusters, and the nearest of them."""

import numpy as np

from filwordnet.encoder.vectors import Vectors, unit
from filwordnet.senses.recipe import LEFT_OUT, KnownSenses, Labels


def centroids(vectors: Vectors, labels: Labels) -> Vectors:
    """A row for each label from 0 up."""
    members = labels == np.arange(labels.max() + 1)[:, None]
    return (members @ vectors / members.sum(1, keepdims=True).clip(min=1)).astype(np.float32)


def nearest(vectors: Vectors, means: Vectors, threshold: float = -1) -> Labels:
    """The mean with the highest cosine, or LEFT_OUT where that is under the threshold."""
    cosines = unit(vectors) @ unit(means).T
    return np.where(cosines.max(1) >= threshold, cosines.argmax(1), LEFT_OUT)


def squared_distances(vectors: Vectors, means: Vectors) -> Vectors:
    """From each unit vector to each mean."""
    return 1 - 2 * vectors @ means.T + (means**2).sum(1)


def spreads(senses: KnownSenses) -> Vectors:
    """Each sense's variance, which for unit vectors follows from the length of their mean."""
    correction = senses.sizes / (senses.sizes - 1).clip(min=1)
    return ((1 - (senses.centroids**2).sum(1)) * correction).clip(min=1e-3).astype(np.float32)


def relative_distances(vectors: Vectors, senses: KnownSenses) -> Vectors:
    """From each usage to each sense, where 1 is the word's usual distance from its own."""
    usual = np.average(spreads(senses), weights=senses.sizes)
    return squared_distances(vectors, senses.centroids) / np.float32(usual)


def by_size(labels: Labels) -> Labels:
    """The same clusters, numbered from 0, largest first."""
    kept = labels != LEFT_OUT
    _, inverse, sizes = np.unique(labels[kept], return_inverse=True, return_counts=True)
    renumbered = np.full(len(labels), LEFT_OUT)
    renumbered[kept] = np.argsort(np.argsort(-sizes, kind="stable"))[inverse]
    return renumbered
