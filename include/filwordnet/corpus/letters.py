"""How likely a word is in Tagalog, English and the languages near them, by its letters."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from filwordnet.corpus.linear import Weights

WEIGHTS_FILE = Path(__file__).with_suffix(".npz")
LANGUAGES = ("tgl", "eng", "ceb", "war", "ilo", "pag", "ind", "spa")


def letter_groups(forms: Sequence[str]) -> pa.ListArray:
    """For each form the whole word, and its runs of two to four letters."""
    words = pa.array([f"<{form[:30]}>" for form in forms], pa.string())
    lengths = pc.utf8_length(words).to_numpy()
    groups, owners = [words], [np.arange(len(words))]
    for size in (2, 3, 4):
        for at in range(lengths.max(initial=0) - size + 1):
            owners.append(np.flatnonzero(lengths >= at + size))
            groups.append(pc.utf8_slice_codeunits(words.take(owners[-1]), at, at + size))
    owner = np.concatenate(owners)
    by_owner = pa.concat_arrays(groups).take(np.argsort(owner, kind="stable"))
    return pa.ListArray.from_arrays(np.append(0, np.cumsum(np.bincount(owner))), by_owner)


def likelihoods(forms: Sequence[str]) -> np.ndarray:
    """For each form, the probability of each of `LANGUAGES`, given the word alone."""
    odds = np.exp(_model().sums(letter_groups(forms)))
    return odds / odds.sum(axis=1, keepdims=True)


@cache
def _model() -> Weights:
    with np.load(WEIGHTS_FILE) as arrays:
        return Weights(arrays["groups"], arrays["weights"] * arrays["unit"])
