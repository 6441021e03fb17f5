"""Applies a recipe's clustering to one word's senses, keeping their ids."""

from collections.abc import Callable
from typing import Any

import numpy as np

from filwordnet.encoder.vectors import Vectors
from filwordnet.keys import hex_key
from filwordnet.senses.centroids import relative_distances
from filwordnet.senses.recipe import LEFT_OUT, NO_SENSES, Clustering, Evidence, KnownSenses, Recipe

Row = dict[str, Any]
Decide = Callable[[KnownSenses, Evidence], Clustering]  # such as a recipe's `append`


def known_senses(senses: list[Row]) -> KnownSenses:
    """Rows of the centroids table, each with a centroid, as a recipe takes them."""
    if not senses:
        return NO_SENSES
    centroids = np.array([sense["centroid"] for sense in senses], np.float32)
    return KnownSenses(centroids, np.array([sense["size"] for sense in senses]))


def from_anchors(sense: Row, usages: list[Row], vectors: Vectors) -> Row:
    """The sense, with the centroid of those of these usages that are its own."""
    anchors = vectors[[usage["sense"] == sense["sense"] for usage in usages]]
    return sense | {"size": len(anchors), "centroid": anchors.mean(0) if len(anchors) else None}


def only_tagging(recipe: Recipe) -> Decide:
    def decide(known: KnownSenses, evidence: Evidence) -> Clustering:
        labels = recipe.tag(known, evidence.vectors)
        return Clustering(labels, labels != LEFT_OUT)

    return decide


def as_one_sense(_: KnownSenses, evidence: Evidence) -> Clustering:
    return Clustering(np.zeros(len(evidence.vectors), np.intp), evidence.is_new)


def update_word(
    decide: Decide,
    senses: list[Row],
    usages: list[Row],
    vectors: Vectors,
    release_id: str,
) -> tuple[list[Row], list[Row]]:
    """The word's senses, known and new, and the usages that are new or have changed sense."""
    dormant = [sense for sense in senses if sense["centroid"] is None]
    senses = [sense for sense in senses if sense["centroid"] is not None]
    # A new usage that has a sense was reviewed in a release that has been rolled back.
    is_new = np.array([usage["is_new"] for usage in usages])
    is_restored = is_new & np.array([usage["sense"] is not None for usage in usages])
    for sense_id in sorted({usages[index]["sense"] for index in np.flatnonzero(is_restored)}):
        senses.append(from_anchors(_empty(sense_id, usages, release_id), usages, vectors))
    position = {sense["sense"]: index for index, sense in enumerate(senses)}
    evidence = Evidence(
        vectors=vectors,
        documents=np.array([usage["document"] for usage in usages]),
        is_new=is_new & ~is_restored,
        is_founding=np.array([usage["is_founding"] for usage in usages]) | is_restored,
        earlier=np.array([position.get(usage["sense"], LEFT_OUT) for usage in usages]),
    )
    clustering = decide(known_senses(senses), evidence)
    labels, moved = clustering.labels, clustering.labels != evidence.earlier
    for label in range(len(senses), labels.max() + 1):
        # No counter: after a rollback, the same id can only mean the same sense.
        members = (usages[index]["usage"] for index in np.flatnonzero(labels == label))
        senses.append(_empty(hex_key(release_id, *members), usages, release_id))
    for label, sense in enumerate(senses):
        change = (moved & clustering.core & (labels == label)).astype(np.float32)
        change -= moved & (evidence.earlier == label)
        size = sense["size"] + int(change.sum())
        total = np.asarray(sense["centroid"], np.float32) * sense["size"] + change @ vectors
        senses[label] = sense | {"size": size, "centroid": total / size}
    if not senses:
        # Nothing is recorded, so the word is tried again from its whole history.
        return dormant, []
    distances = relative_distances(vectors, known_senses(senses))
    assignments = []
    for index in np.flatnonzero(moved | is_new):
        label = labels[index]
        own = distances[index].argmin() if label == LEFT_OUT else label
        distance = distances[index, own]
        next_nearest = np.delete(distances[index], own).min(initial=distance + 1)
        assignments.append(
            usages[index]
            | {
                "sense": None if label == LEFT_OUT else senses[label]["sense"],
                "fit": float(1 - distance),
                "margin": float(next_nearest - distance),
            }
        )
    return senses + dormant, assignments


def _empty(sense: str, usages: list[Row], release_id: str) -> Row:
    word = usages[0]["word"]
    return {"word": word, "sense": sense, "added_in": release_id, "size": 0, "centroid": 0.0}
