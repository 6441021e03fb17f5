"""How likely a word is in Tagalog, English and the languages near them, by its letters."""

from functools import cache, lru_cache
from itertools import count
from pathlib import Path

import numpy as np

WEIGHTS_FILE = Path(__file__).with_suffix(".npz")
LANGUAGES = ("tgl", "eng", "ceb", "war", "ilo", "pag", "ind", "spa")


def letter_groups(form: str) -> list[str]:
    """The whole word, and its runs of two to four letters."""
    word = f"<{form[:30]}>"
    return [word] + [word[at : at + n] for n in (2, 3, 4) for at in range(len(word) - n + 1)]


@lru_cache(maxsize=100_000)
def likelihoods(form: str) -> np.ndarray:
    """The probability of each of `LANGUAGES`, given the word alone."""
    rows, weights = _model()
    known = [rows[group] for group in letter_groups(form) if group in rows]
    odds = np.exp(weights.take(known, axis=0).sum(axis=0))
    return odds / odds.sum()


@cache
def _model() -> tuple[dict[str, int], np.ndarray]:
    with np.load(WEIGHTS_FILE) as arrays:
        return dict(zip(arrays["groups"].tolist(), count())), arrays["weights"] * arrays["unit"]
