"""A linear model over a window of words, scored once for each distinct word."""

from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from filwordnet.corpus.linear import Weights
from filwordnet.corpus.pos.features import EDGE, TRAITS
from filwordnet.corpus.words import Words

OFFSETS = (0, -2, -1, 1, 2)  # the words that vote on a tag
PAIRS = ((-1, 0), (0, 1), (-1, 1), (-2, -1))  # and those whose kinds vote together
REACH = 2
_EDGE_WORD = ""
_WORDS_REMEMBERED = 200_000
_NAMES = pa.list_(pa.string())
_STRETCH = 8_192  # words whose scores fit the processor's cache


def weights_file(language: str) -> Path:
    return Path(__file__).with_name(f"{language}.npz")


def readable_case(words: Words) -> Words:
    """Headlines and shouting in lower case, lest every word be taken for a name."""
    loud = (words.lengths > 3) & (words.counts(words.where(str.islower)) < words.lengths / 4)
    lowered = words.only_sentences(loud).changed(str.lower)
    numbers = words.numbers.copy()
    numbers[np.repeat(loud, words.lengths)] = lowered.numbers + len(words.distinct)
    return Words.without_unused(words.distinct + lowered.distinct, numbers, words.bounds)


class _Scored(NamedTuple):
    words: pa.StringArray
    kinds: np.ndarray
    votes: np.ndarray  # by word, offset and tag


class Tagger:
    """`weights` is by feature, offset and tag; `pair_weights` by pair, kind, kind and tag.

    Row 0 of the features and of the kinds is named "" and weighs nothing: it is the unknown one.
    """

    def __init__(
        self,
        language: str,
        tags: np.ndarray,
        features: np.ndarray,
        kinds: np.ndarray,
        weights: np.ndarray,
        pair_weights: np.ndarray,
    ) -> None:
        self._traits = TRAITS[language]
        self._tags = tags.tolist()
        self._kinds = dict(zip(kinds.tolist(), count()))
        self._weights = Weights(features, weights.reshape(len(features), -1).astype(np.int16))
        self._pair_weights = pair_weights.reshape(len(PAIRS), -1, len(tags)).astype(np.int16)
        self._met = self._score_each([])

    @classmethod
    def load(cls, language: str, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(language, **arrays)

    def tag(self, words: Words) -> Words:
        """The same sentences, with a tag in the place of each word."""
        words = readable_case(words)
        kinds, votes = self._votes([*words.distinct, _EDGE_WORD])
        # One stream of all the words, with edges between the sentences and at its ends.
        edges_before = REACH * np.repeat(np.arange(len(words)), words.lengths)
        places = np.arange(len(words.numbers)) + edges_before
        stream = np.full(len(places) + REACH * (len(words) + 2), len(words.distinct))
        stream[places + REACH] = words.numbers
        best = [
            self._scores(stream[start : start + _STRETCH + 2 * REACH], kinds, votes).argmax(axis=1)
            for start in range(0, len(stream), _STRETCH)
        ]
        return Words(self._tags, np.concatenate(best)[places], words.bounds)

    def _scores(self, stream: np.ndarray, kinds: np.ndarray, votes: list[np.ndarray]) -> np.ndarray:
        """The score of each tag for each word, but for `REACH` words at either end."""
        size = max(0, len(stream) - 2 * REACH)
        at = {offset: slice(REACH + offset, REACH + offset + size) for offset in OFFSETS}
        scores = np.zeros((size, len(self._tags)), np.int16)
        for offset, vote in zip(OFFSETS, votes, strict=True):
            scores += vote.take(stream[at[offset]], axis=0)
        kinds = kinds[stream]
        for (left, right), weights in zip(PAIRS, self._pair_weights, strict=True):
            scores += weights.take(kinds[at[left]] * len(self._kinds) + kinds[at[right]], axis=0)
        return scores

    def _votes(self, words: list[str]) -> tuple[np.ndarray, list[np.ndarray]]:
        """Each word's kind, and for each offset its votes."""
        met, wanted = self._met, pa.array(words, pa.string())
        if len(met.words) > _WORDS_REMEMBERED:
            met = self._score_each([])
        rows = pc.index_in(wanted, met.words).fill_null(-1).to_numpy().copy()
        missing = np.flatnonzero(rows < 0)
        rows[missing] = len(met.words) + np.arange(len(missing))
        new = self._score_each([words[place] for place in missing.tolist()])
        self._met = met = _Scored(
            pa.concat_arrays([met.words, new.words]),
            np.concatenate([met.kinds, new.kinds]),
            np.concatenate([met.votes, new.votes]),
        )
        votes = np.hsplit(met.votes.take(rows, axis=0), len(OFFSETS))
        return met.kinds[rows], [vote.copy() for vote in votes]

    def _score_each(self, words: list[str]) -> _Scored:
        kinds = []
        # A few at a time, or the names of their features would fill the processor's cache.
        features = [pa.array([], _NAMES)]
        for start in range(0, len(words), 256):
            traits = [self._traits(word) if word else EDGE for word in words[start : start + 256]]
            kinds += [self._kinds.get(kind, 0) for kind, _, _ in traits]
            features.append(pa.array([shared + own for _, shared, own in traits], _NAMES))
        votes = self._weights.sums(pa.concat_arrays(features))
        return _Scored(pa.array(words, pa.string()), np.array(kinds, int), votes)
