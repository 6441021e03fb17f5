"""A linear model over a window of words, scored once for each distinct word."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from filwordnet.corpus.pos.features import EDGE, TRAITS

OFFSETS = (0, -2, -1, 1, 2)  # the words that vote on a tag
PAIRS = ((-1, 0), (0, 1), (-1, 1), (-2, -1))  # and those whose kinds vote together
REACH = 2
_EDGE_WORD = ""


def weights_file(language: str) -> Path:
    return Path(__file__).with_name(f"{language}.npz")


def readable_case(words: Sequence[str]) -> Sequence[str]:
    """Headlines and shouting in lower case, lest every word be taken for a name."""
    if len(words) > 3 and sum(map(str.islower, words)) < len(words) / 4:
        return [word.lower() for word in words]
    return words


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
        self._tags = tags.astype(object)
        self._features = dict(zip(features.tolist(), count()))
        self._kinds = dict(zip(kinds.tolist(), count()))
        self._weights = weights.reshape(len(features), -1).astype(np.int16)
        self._pair_weights = pair_weights
        self._numbers = lru_cache(maxsize=300_000)(self._number)

    @classmethod
    def load(cls, language: str, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(language, **arrays)

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        edge = [_EDGE_WORD] * REACH
        stream, starts = list(edge), []
        for words in sentences:
            starts.append(len(stream) - REACH)
            stream += readable_case(words)
            stream += edge
        tags = self._tags[self._scores(stream).argmax(axis=1)].tolist()
        return [
            tags[start : start + len(words)] for start, words in zip(starts, sentences, strict=True)
        ]

    def _scores(self, stream: list[str]) -> np.ndarray:
        """The score of each tag for each word, but for `REACH` words at either end."""
        distinct = dict(zip(dict.fromkeys(stream), count()))
        positions = np.fromiter(map(distinct.__getitem__, stream), np.intp, len(stream))
        at = {
            offset: positions[REACH + offset : len(stream) - REACH + offset] for offset in OFFSETS
        }
        kind_numbers, features = zip(*map(self._numbers, distinct), strict=True)
        votes = np.hsplit(_indicators(features, len(self._weights)) @ self._weights, len(OFFSETS))
        kinds = np.array(kind_numbers)
        scores = np.zeros((len(at[0]), len(self._tags)), np.int16)
        for offset, vote in zip(OFFSETS, votes, strict=True):
            scores += vote.take(at[offset], axis=0)
        for (left, right), weights in zip(PAIRS, self._pair_weights, strict=True):
            scores += weights[kinds[at[left]], kinds[at[right]]]
        return scores

    def _number(self, word: str) -> tuple[int, tuple[int, ...]]:
        kind, shared, own = self._traits(word) if word else EDGE
        known = filter(None, map(self._features.get, shared + own))
        return self._kinds.get(kind, 0), tuple(known)


def _indicators(rows: Sequence[Sequence[int]], width: int) -> csr_array:
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    bounds = np.cumsum([0, *map(len, rows)])
    return csr_array((np.ones(len(columns), np.int16), columns, bounds), (len(rows), width))
