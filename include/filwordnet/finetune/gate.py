"""Compares a candidate with the encoder in use, and says whether it is clearly better."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from sklearn.metrics import roc_auc_score

from filwordnet.encoder.identity import EncoderSpec, fastest_float
from filwordnet.encoder.vectors import Vectors, unit
from filwordnet.evaluation.estimates import mean
from filwordnet.evaluation.induction import score_clusters
from filwordnet.evaluation.labelled import read_labelled
from filwordnet.finetune.model import open_encoder
from filwordnet.finetune.pair_file import Pair
from filwordnet.finetune.probe import FEWEST_WORDS
from filwordnet.finetune.report import Check
from filwordnet.senses.induce import cluster, embed
from filwordnet.senses.recipe import Recipe

PSEUDO_WORDS = "Pseudo-words (AUC)"
LABELLED = "Labelled senses (ARI)"
_LEAST_GAIN = 0.01
_MOST_LOSS = 0.03

Scores = dict[str, list[float]]


def probe_scores(vectors: dict[str, list[Vectors]]) -> Scores:
    means = [[own.mean(0) for own in vectors[use]] for use in ("filipino", "english")]
    return {
        PSEUDO_WORDS: list(map(_separability, vectors["words"], vectors["planted"])),
        "Gloss alignment (MRR)": _reciprocal_ranks(*(_centred(own) for own in means)),
    }


def retrieval_scores(spec: EncoderSpec, pairs: Sequence[Pair]) -> Scores:
    if len(pairs) < FEWEST_WORDS:
        return {}
    model = open_encoder(spec.source()).to(getattr(torch, fastest_float()))
    sides = (model.encode(list(side), show_progress_bar=False) for side in zip(*pairs, strict=True))
    return {"Pair retrieval (MRR)": _reciprocal_ranks(*sides)}


def labelled_scores(recipe: Recipe, spec: EncoderSpec, files: Sequence[Path]) -> Scores:
    scores = []
    for usages in map(read_labelled, files):
        labels = cluster(usages, embed(usages, recipe, spec), recipe)
        words = score_clusters(usages, labels, seed=0)["by_word"]
        # A word with one sense counts too, or splitting everything would pay.
        scores += [word.get("ari", float(word["clusters"] == 1)) for word in words]
    return {LABELLED: scores}


def compare(in_use: Scores, candidate: Scores) -> list[Check]:
    return [
        Check(
            name=name,
            cases=len(old),
            in_use=float(np.mean(old)),
            candidate=float(np.mean(candidate[name])),
            low=gain["low"],
            high=gain["high"],
        )
        for name, old in in_use.items()
        if (len(old) >= FEWEST_WORDS or name == LABELLED)
        and (gain := mean(np.subtract(candidate[name], old).tolist(), seed=0))
    ]


def objection(checks: Sequence[Check]) -> str | None:
    """Why the candidate is not promoted. It must gain on senses, and lose little elsewhere."""
    for check in checks:
        is_clear_loss = check.high < 0 and check.gain < -_MOST_LOSS
        if is_clear_loss or (check.name == LABELLED and check.gain < 0):
            return f"it is worse on {check.name}"
    if not (senses := [check for check in checks if check.name in (PSEUDO_WORDS, LABELLED)]):
        return "too little text is held out to show a gain on senses"
    is_shown = (c.low > 0 and c.gain >= _LEAST_GAIN and c.cases >= FEWEST_WORDS for c in senses)
    return None if any(is_shown) else "it is not clearly better on senses"


def _separability(own: Vectors, planted: Vectors) -> float:
    """The chance that two usages of one sense are nearer than two of different senses."""
    vectors = np.concatenate([own, planted])
    first, second = np.triu_indices(len(vectors), 1)
    is_same = (first < len(own)) == (second < len(own))
    return float(roc_auc_score(is_same, np.nan_to_num(vectors @ vectors.T)[first, second]))


def _centred(vectors: Sequence[Vectors]) -> Vectors:
    return np.array(vectors) - np.mean(vectors, 0) if len(vectors) else np.empty((0, 1), np.float32)


def _reciprocal_ranks(queries: Vectors, answers: Vectors) -> list[float]:
    """Row n of `answers` is the right one for row n of `queries`. A tie counts against it."""
    cosines = np.nan_to_num(unit(queries) @ unit(answers).T)
    return (1 / (cosines >= cosines.diagonal()[:, None]).sum(1)).tolist()
