"""The words of many sentences as arrays, so that Python meets each distinct word only once."""

import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

from filwordnet.corpus.tokens import spellings


@dataclass(frozen=True)
class Words:
    """Sentence `n` is the words of `distinct` that `numbers[bounds[n] : bounds[n + 1]]` name."""

    distinct: list[str]
    numbers: NDArray[np.integer]
    bounds: NDArray[np.integer]

    @classmethod
    def of_lists(cls, sentences: Sequence[Sequence[str]]) -> Self:
        lists = pa.array(sentences, pa.list_(pa.string()))
        return cls(*_numbered(lists.values), lists.offsets.to_numpy())

    @classmethod
    def of_texts(cls, texts: pa.StringArray) -> "Words":
        """As `tokens.spellings` finds them. No word has a space, or punctuation at an end."""
        pieces = pc.ascii_split_whitespace(texts)
        trimmed = pc.ascii_trim(pieces.values, string.punctuation).dictionary_encode()
        # Most pieces are one word already.
        odd = pc.invert(pc.ascii_is_alnum(trimmed.dictionary))
        spelled = [" ".join(spellings(piece)) for piece in as_list(trimmed.dictionary.filter(odd))]
        lists = pc.ascii_split_whitespace(
            pc.replace_with_mask(trimmed.dictionary, odd, pa.array(spelled, pa.string()))
        )
        by_piece = cls(*_numbered(lists.values), lists.offsets.to_numpy())
        by_piece = by_piece.only_words(by_piece.where(bool))
        numbers, bounds = by_piece._gathered(trimmed.indices.to_numpy())
        return cls(by_piece.distinct, numbers, bounds[pieces.offsets.to_numpy()])

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def lengths(self) -> NDArray[np.integer]:
        return np.diff(self.bounds)

    def where(self, test: Callable[[str], bool]) -> NDArray[np.bool_]:
        """For each word of each sentence, whether it passes."""
        return np.fromiter(map(test, self.distinct), bool, len(self.distinct))[self.numbers]

    def counts(self, marked: NDArray[np.bool_]) -> NDArray[np.integer]:
        """How many words of each sentence are marked."""
        return np.diff(np.searchsorted(np.flatnonzero(marked), self.bounds))

    def changed(self, change: Callable[[str], str]) -> "Words":
        distinct, numbers = _numbered(pa.array([*map(change, self.distinct)], pa.string()))
        return Words(distinct, numbers[self.numbers], self.bounds)

    def only_sentences(self, marked: NDArray[np.bool_]) -> "Words":
        return self.without_unused(self.distinct, *self._gathered(np.flatnonzero(marked)))

    def only_words(self, marked: NDArray[np.bool_]) -> "Words":
        return self.without_unused(
            self.distinct, self.numbers[marked], _bounds(self.counts(marked))
        )

    @classmethod
    def without_unused(
        cls, distinct: list[str], numbers: NDArray[np.integer], bounds: NDArray[np.integer]
    ) -> Self:
        used = np.zeros(len(distinct), bool)
        used[numbers] = True
        kept = [distinct[number] for number in np.flatnonzero(used).tolist()]
        return cls(kept, (np.cumsum(used) - 1)[numbers], bounds)

    def lists(self) -> pa.ListArray:
        words = pa.array(self.distinct, pa.string()).take(self.numbers)
        return pa.ListArray.from_arrays(pa.array(self.bounds, pa.int32()), words)

    def _gathered(self, rows: NDArray[np.integer]) -> tuple[np.ndarray, np.ndarray]:
        lengths = self.lengths[rows]
        bounds = _bounds(lengths)
        places = np.arange(bounds[-1]) + np.repeat(self.bounds[rows] - bounds[:-1], lengths)
        return self.numbers[places], bounds


def _numbered(words: pa.StringArray) -> tuple[list[str], NDArray[np.integer]]:
    encoded = words.dictionary_encode()
    return as_list(encoded.dictionary), encoded.indices.to_numpy()


def as_list(strings: pa.Array) -> list[str]:
    """Several times quicker than `to_pylist`."""
    return strings.to_numpy(zero_copy_only=False).tolist()


def _bounds(lengths: ArrayLike) -> NDArray[np.integer]:
    return np.concatenate([[0], np.cumsum(lengths)])
