"""N-STEP clustering, with PURGE and TRIM, as the two papers describe it."""

import logging
import warnings
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
from sklearn.cluster import AffinityPropagation
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import silhouette_score

from filwordnet.encoder.vectors import Vectors, unit
from filwordnet.senses.centroids import by_size, centroids, nearest
from filwordnet.senses.recipe import LEFT_OUT, Clustering, Labels
from filwordnet.settings import PaperSettings

log = logging.getLogger(__name__)
_PATIENCE = 2


def nstep(vectors: Vectors, settings: PaperSettings) -> Clustering:
    """Purged usages are left out. Trimmed ones take their nearest sense, outside its core."""
    distinct, first, copy_of = np.unique(vectors, axis=0, return_index=True, return_inverse=True)
    labels = _purge(_propagate(distinct, settings.damping), settings.purge_below)
    purged = labels == LEFT_OUT
    if purged.all():
        return Clustering(labels[copy_of], np.zeros(len(vectors), bool))
    steps = _steps(distinct, _trim(distinct, labels, settings.trim_first), settings.damping)
    if settings.steps == "dynamic":
        labels = _best_silhouette(distinct, steps)
    else:
        *_, labels = islice(steps, settings.steps)
    labels = _trim(distinct, _purge(labels, settings.purge_below), settings.trim_last)
    core = np.zeros(len(vectors), bool)
    core[first[labels != LEFT_OUT]] = True
    if core.any():
        trimmed = (labels == LEFT_OUT) & ~purged
        labels = np.where(trimmed, nearest(distinct, centroids(distinct, labels)), labels)
    return Clustering(labels[copy_of], core)


def _steps(vectors: Vectors, labels: Labels, damping: float) -> Iterator[Labels]:
    """The first clustering, then each clustering of the centroids of the one before."""
    yield labels
    while labels.max() > 0:
        merged = _propagate(centroids(vectors, labels), damping)
        if merged.max() == labels.max():
            return
        labels = np.where(labels == LEFT_OUT, LEFT_OUT, merged[labels])
        yield labels


def _best_silhouette(vectors: Vectors, steps: Iterator[Labels]) -> Labels:
    best, best_score, stale = next(steps), -np.inf, 0
    for labels in chain([best], steps):
        kept = labels != LEFT_OUT
        scorable = 1 < labels.max() + 1 < kept.sum()
        score = silhouette_score(vectors[kept], labels[kept]) if scorable else -np.inf
        if score > best_score:
            best, best_score, stale = labels, score, 0
        elif (stale := stale + 1) == _PATIENCE:
            break
    return best


def _propagate(points: Vectors, damping: float) -> Labels:
    model = AffinityPropagation(
        damping=damping, max_iter=1000, convergence_iter=50, random_state=118
    )
    with warnings.catch_warnings():
        # One or two points are all equally similar, which gives one cluster and a warning.
        warnings.simplefilter("ignore", UserWarning)
        warnings.simplefilter("error", ConvergenceWarning)
        try:
            return model.fit_predict(points)
        except ConvergenceWarning:
            # Unconverged labels look plausible and mean nothing.
            log.warning(
                "Affinity propagation did not converge on %d points: kept as one.", len(points)
            )
            return np.zeros(len(points), np.intp)


def _purge(labels: Labels, below: int) -> Labels:
    sizes = np.bincount(labels + 1)
    return by_size(np.where(sizes[labels + 1] < below, LEFT_OUT, labels))


def _trim(vectors: Vectors, labels: Labels, keep: int) -> Labels:
    trimmed = np.full(len(labels), LEFT_OUT)
    for label, centroid in enumerate(centroids(vectors, labels)):
        members = np.flatnonzero(labels == label)
        trimmed[members[np.argsort(-unit(vectors[members]) @ centroid)[:keep]]] = label
    return trimmed
