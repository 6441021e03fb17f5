"""How often Append with Threshold finds a labelled sense that the first release never saw.

    python -m benchmarks.withheld_senses CACHE LABELLED.jsonl...

Each sense with ten usages or more is withheld in turn. The word is induced from two thirds of its
other usages, and the rest arrive with the withheld ones. It counts as found if most of an appended
sense's usages are its own. As a control, each word's usages also arrive in two random halves.
CACHE is the folder of `filwordnet evaluate --cache`.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

from filwordnet.encoder.vectors import Vectors
from filwordnet.evaluation.cache import cached_vectors
from filwordnet.evaluation.labelled import read_labelled
from filwordnet.evaluation.periods import Appended, append_new
from filwordnet.senses.induce import cluster, rows_by
from filwordnet.senses.recipe import Recipe, recipe_named
from filwordnet.senses.usage_file import Row
from filwordnet.settings import load_settings
from filwordnet.storage import Store


def two_refreshes(usages: list[Row], vectors: Vectors, old: set[int], recipe: Recipe) -> Appended:
    dated = [usage | {"period": "old" if n in old else "new"} for n, usage in enumerate(usages)]
    return append_new(dated, vectors, recipe)


def trials(usages: list[Row], vectors: Vectors, recipe: Recipe) -> Counter[str]:
    order = np.random.default_rng(0).permutation(len(usages)).tolist()
    halves = two_refreshes(usages, vectors, set(order[::2]), recipe)
    counts = Counter({"words": 1, "gained from halves": int(halves.gained)})
    for sense, size in Counter(usage["sense"] for usage in usages).items():
        others = [n for n in order if usages[n]["sense"] != sense]
        if size >= 10 and len(others) >= 25:
            old = sorted(others[: max(20, len(others) * 2 // 3)])
            known = cluster([usages[n] for n in old], vectors[old], recipe).max() + 1
            labels = two_refreshes(usages, vectors, set(old), recipe).labels
            is_withheld = np.delete([usage["sense"] == sense for usage in usages], old)
            appended = set(labels[labels >= known].tolist())
            counts["withheld"] += 1
            counts["found"] += any(is_withheld[labels == new].mean() > 0.5 for new in appended)
    return counts


def main(cache: str, *files: str) -> None:
    usages = [usage for file in files for usage in read_labelled(Path(file))]
    for name in ("default", "paper"):
        recipe = recipe_named(name, load_settings())
        vectors = cached_vectors(Store(cache), usages, recipe)
        counts: Counter[str] = Counter()
        for rows in rows_by(usage["lemma"] for usage in usages).values():
            counts.update(trials([usages[row] for row in rows], vectors[rows], recipe))
        print(name, dict(counts))


if __name__ == "__main__":
    main(*sys.argv[1:])
