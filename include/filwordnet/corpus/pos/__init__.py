"""Universal Dependencies parts of speech for Filipino and English words."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyarrow as pa

from filwordnet.corpus.pos.model import Tagger, weights_file
from filwordnet.corpus.words import Words


def tag_words(sentences: Sequence[Sequence[str]], languages: Sequence[str]) -> list[list[str]]:
    """A UPOS tag for each word of `tokens.spellings`. A language is "fil" or "en".

    Give thousands of sentences at a time: the work is done once for each distinct word.
    """
    return tag_all(Words.of_lists(sentences), np.array(languages, str)).to_pylist()


def tag_all(words: Words, languages: np.ndarray) -> pa.ListArray:
    names: list[str] = []
    numbers = np.zeros(len(words.numbers), np.int8)
    for language in np.unique(languages).tolist():
        rows = languages == language
        tags = _tagger(language).tag(words.only_sentences(rows))
        numbers[np.repeat(rows, words.lengths)] = tags.numbers + len(names)
        names += tags.distinct
    return Words(names, numbers, words.bounds).lists()


@cache
def _tagger(language: str) -> Tagger:
    return Tagger.load(language, weights_file(language))
