"""How likely a word is in Tagalog, English and the languages near them, by its letters."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import count
from pathlib import Path

import numpy as np

from filwordnet.corpus.linear import feature_sums, packed

WEIGHTS_FILE = Path(__file__).with_suffix(".npz")
LANGUAGES = ("tgl", "eng", "ceb", "war", "ilo", "pag", "ind", "spa")


def letter_groups(form: str) -> list[str]:
    """The whole word, and its runs of two to four letters."""
    word = f"<{form[:30]}>"
    return [word] + [word[at : at + n] for n in (2, 3, 4) for at in range(len(word) - n + 1)]


def likelihoods(forms: Sequence[str]) -> np.ndarray:
    """For each form, the probability of each of `LANGUAGES`, given the word alone."""
    odds = np.exp(feature_sums(list(map(_known_groups, forms)), _model()[1]))
    return odds / odds.sum(axis=1, keepdims=True)


@lru_cache(maxsize=100_000)
def _known_groups(form: str) -> bytes:
    return packed(row for row in map(_model()[0].get, letter_groups(form)) if row is not None)


@cache
def _model() -> tuple[dict[str, int], np.ndarray]:
    with np.load(WEIGHTS_FILE) as arrays:
        return dict(zip(arrays["groups"].tolist(), count())), arrays["weights"] * arrays["unit"]
