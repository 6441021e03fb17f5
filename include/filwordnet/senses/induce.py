"""Induces senses from usages alone, with no corpus and no release."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from filwordnet.encoder.identity import EncoderSpec
from filwordnet.encoder.passages import Marked
from filwordnet.encoder.vectors import Vectors, as_stored
from filwordnet.keys import int_key
from filwordnet.network.graph import Graph
from filwordnet.network.recipe import NetworkRecipe, best_senses, jaccards, usage_graph
from filwordnet.progress import track
from filwordnet.senses.centroids import by_size
from filwordnet.senses.recipe import LEFT_OUT, NO_SENSES, Evidence, Labels, Recipe
from filwordnet.senses.usage_file import Row

_USAGES_AT_A_TIME = 1_000


def induce(usages: Sequence[Row], recipe: Recipe | NetworkRecipe) -> list[int | None]:
    """Each usage's cluster among those of its lemma, numbered from 0; None if it is left out."""
    if not usages:
        return []
    if isinstance(recipe, NetworkRecipe):
        labels = cluster_by_network(usages, usage_graph(usages), recipe)
    else:
        labels = cluster(usages, _embed_until_settled(usages, recipe), recipe)
    return [None if label == LEFT_OUT else label for label in labels.tolist()]


def mark(usage: Row, recipe: Recipe) -> Marked:
    """What the encoder is given for a usage."""
    return recipe.mark(usage["sentence"], [(_lemma(usage), usage["start"], usage["end"])])[0]


def embed(usages: Sequence[Row], recipe: Recipe, spec: EncoderSpec) -> Vectors:
    marked = [mark(usage, recipe) for usage in usages]
    encode = recipe.load_encoder(spec)
    # Texts of like length go together, and so fill their batches.
    order = np.argsort([len(usage.text) for usage in marked], kind="stable")
    chunks = np.array_split(order, 1 + len(order) // _USAGES_AT_A_TIME)
    vectors = [encode([marked[index] for index in chunk]) for chunk in track(chunks, "Embedding")]
    return as_stored(np.concatenate(vectors)[np.argsort(order)])


def _embed_until_settled(usages: Sequence[Row], recipe: Recipe) -> Vectors:
    """Zeros for the usages that `cluster` will not look at."""
    spec, words = recipe.encoder_spec(), _rounds(usages, recipe)
    rows = [row for first, _ in words for row in first]
    read = embed([usages[row] for row in rows], recipe, spec)
    vectors = np.zeros((len(usages), read.shape[1]), np.float32)
    vectors[rows] = read
    if rows := [
        row
        for first, rest in words
        if rest and not recipe.is_settled(_evidence(usages, vectors, first))
        for row in rest
    ]:
        vectors[rows] = embed([usages[row] for row in rows], recipe, spec)
    return vectors


def cluster(usages: Sequence[Row], vectors: Vectors, recipe: Recipe) -> Labels:
    labels = np.zeros(len(usages), np.intp)
    for first, rest in track(_rounds(usages, recipe), "Clustering"):
        if not (rest and recipe.is_settled(_evidence(usages, vectors, first))):
            rows = sorted(first + rest)
            labels[rows] = recipe.append(NO_SENSES, _evidence(usages, vectors, rows)).labels
    return labels


def _rounds(usages: Sequence[Row], recipe: Recipe) -> list[tuple[list[int], list[int]]]:
    """For each word, the rows that are read first, drawn by a hash of their text, and the rest."""
    words = []
    for rows in rows_by(map(_lemma, usages)).values():
        rows.sort(key=lambda row: int_key(usages[row]["sentence"], usages[row]["start"]))
        size = recipe.first_usages or len(rows)
        words.append((rows[:size], rows[size:]))
    return words


def _evidence(usages: Sequence[Row], vectors: Vectors, rows: list[int]) -> Evidence:
    """Each distinct sentence counts as a document of its own."""
    documents = np.array([int_key(usages[row]["sentence"]) for row in rows])
    return Evidence.first(vectors[rows], documents)


def cluster_by_network(usages: Sequence[Row], graph: Graph, recipe: NetworkRecipe) -> Labels:
    labels = np.full(len(usages), LEFT_OUT)
    for lemma, rows in rows_by(map(_lemma, usages)).items():
        scores = jaccards(recipe.senses(graph, lemma), [usages[row]["sentence"] for row in rows])
        labels[rows] = by_size(best_senses(scores))
    return labels


def _lemma(usage: Row) -> str:
    return usage["lemma"].strip().lower()


def rows_by(keys: Iterable[str]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        rows[key].append(row)
    return rows
