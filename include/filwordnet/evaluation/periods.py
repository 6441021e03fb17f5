"""The two-period task: induce a word's senses from old usages, then append the new ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import adjusted_rand_score

from filwordnet.encoder.vectors import Vectors
from filwordnet.evaluation.agreement import own_clusters
from filwordnet.evaluation.estimates import Estimate, mean, share
from filwordnet.keys import int_key
from filwordnet.network.recipe import NetworkRecipe, appended, best_senses, jaccards, usage_graph
from filwordnet.senses.recipe import LEFT_OUT, Labels, Recipe
from filwordnet.senses.update import update_word
from filwordnet.senses.usage_file import Row


@dataclass(frozen=True)
class Appended:
    """What a refresh made of one word."""

    labels: Labels  # of the new usages
    gained: bool


def senses_in(period: str, usages: Sequence[Row]) -> list[str]:
    return [usage["sense"] for usage in usages if usage["period"] == period]


def append_new(usages: Sequence[Row], vectors: Vectors, recipe: Recipe) -> Appended:
    """Two refreshes of one word. Each distinct sentence counts as a document of its own."""
    rows = [
        {"word": usage["lemma"], "usage": number, "document": int_key(usage["sentence"])}
        | {"sense": None, "is_new": True, "is_founding": False}
        for number, usage in enumerate(usages)
    ]
    old = [number for number, usage in enumerate(usages) if usage["period"] == "old"]
    known, founding = update_word(recipe.append, [], [rows[n] for n in old], vectors[old], "old")
    for row in founding:
        rows[row["usage"]] = row | {"is_new": False, "is_founding": True}
    senses, assigned = update_word(recipe.append, known, rows, vectors, "new")
    position = {sense["sense"]: index for index, sense in enumerate(senses)}
    labels = np.full(len(rows), LEFT_OUT)
    for row in assigned:
        labels[row["usage"]] = position.get(row["sense"], LEFT_OUT)
    # A word with no sense before is a new word, and not one that gained a sense.
    return Appended(np.delete(labels, old), gained=0 < len(known) < len(senses))


def append_communities(usages: Sequence[Row], recipe: NetworkRecipe) -> Appended:
    """The same for the network recipe, whose second refresh sees both periods' network."""
    old, new = ([usage for usage in usages if usage["period"] == p] for p in ("old", "new"))
    known = recipe.senses(usage_graph(old), usages[0]["lemma"])
    senses = appended(known, recipe.senses(usage_graph(usages), usages[0]["lemma"]))
    labels = best_senses(jaccards(senses, [usage["sentence"] for usage in new]))
    return Appended(labels, gained=bool(0 < len(known) <= labels.max()))


def never_append(usages: Sequence[Row]) -> Appended:
    return Appended(np.zeros(len(senses_in("new", usages)), np.intp), gained=False)


def score_periods(
    words: Sequence[Sequence[Row]], results: Sequence[Appended], seed: int
) -> dict[str, Estimate | None]:
    aris, aris_of_several, gains = [], [], []
    for usages, result in zip(words, results, strict=True):
        old, new = senses_in("old", usages), senses_in("new", usages)
        aris.append(adjusted_rand_score(new, own_clusters(result.labels)))
        if len(set(new)) > 1:
            aris_of_several.append(aris[-1])
        gains.append((not set(new) <= set(old), result.gained))
    return {
        "ari": mean(aris, seed),
        "ari_several_senses": mean(aris_of_several, seed),
        "gain_precision": share([real for real, claimed in gains if claimed]),
        "gain_recall": share([claimed for real, claimed in gains if real]),
        "false_gains": share([claimed for real, claimed in gains if not real]),
    }
