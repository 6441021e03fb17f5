"""How far two wordnets' synsets overlap, as sets of words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

Synset = set[str]
_PARTLY_RIGHT = 0.6  # the embedding paper's cut-off


def within(synsets: Iterable[Synset], words: set[str]) -> list[Synset]:
    """Each synset cut down to these words, if it still has several."""
    return [kept for synset in synsets if len(kept := synset & words) > 1]


def best_jaccards(induced: Sequence[Synset], reference: Sequence[Synset]) -> list[float]:
    """Each induced synset's Jaccard index with the reference synset that is most like it."""
    holding = _by_word(reference)
    return [
        max(
            (len(own & other) / len(own | other) for word in own for other in holding[word]),
            default=0.0,
        )
        for own in induced
    ]


def jaccard_summary(induced: Sequence[Synset], reference: Sequence[Synset]) -> dict[str, Any]:
    scores = best_jaccards(induced, reference)
    histogram = Counter(f"{score:.2f}" for score in sorted(scores))
    return {
        "induced": len(induced),
        "reference": len(reference),
        "mean": sum(scores) / len(scores) if scores else None,
        "exact": scores.count(1),
        "close": sum(score >= _PARTLY_RIGHT for score in scores),
        "histogram": dict(histogram),
    }


def pair_summary(induced: Sequence[Synset], reference: Sequence[Synset]) -> dict[str, Any]:
    """Precision, recall and F1 over the distinct pairs of words that share a synset."""
    ours, theirs = _by_word(induced), _by_word(reference)
    # Word by word, since one huge synset has too many pairs to list. Each pair counts twice.
    claimed = real = right = 0
    for word in ours.keys() | theirs.keys():
        found, gold = (set().union(*side[word]) - {word} for side in (ours, theirs))
        claimed, real, right = claimed + len(found), real + len(gold), right + len(found & gold)
    return {
        "induced": claimed // 2,
        "reference": real // 2,
        "shared": right // 2,
        "precision": right / claimed if claimed else None,
        "recall": right / real if real else None,
        "f1": 2 * right / (claimed + real) if claimed + real else None,
    }


def _by_word(synsets: Iterable[Synset]) -> defaultdict[str, list[Synset]]:
    holding = defaultdict(list)
    for synset in synsets:
        for word in synset:
            holding[word].append(synset)
    return holding
