"""Finds the words of a sentence, and folds their spelling for matching."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from filwordnet.config import word_list
from filwordnet.corpus.clean import PLACEHOLDER

# A tilde belongs to its word: digitised books write the old g̃ as "~g".
_WORD = re.compile(r"\w[\w\u0300-\u036f]*(?:[-'’~]\w[\w\u0300-\u036f]*)*")
_CLITIC = re.compile(r"['’](?:y|t|ng)$", re.IGNORECASE)
_OPTIONAL_MARK = re.compile(r"(?<!n)\u0303|[\u0300-\u0302\u0304-\u036f~]")


@lru_cache(maxsize=500_000)
def fold(spelling: str) -> str:
    """Lower case, without optional accents or an apostrophe's clitic. Ñ is a letter, and stays."""
    lower = spelling.lower().replace("’", "'")
    if lower not in word_list("english-function-words"):
        lower = _CLITIC.sub("", lower)
    return unicodedata.normalize("NFC", _OPTIONAL_MARK.sub("", unicodedata.normalize("NFD", lower)))


def spellings(text: str) -> list[str]:
    """The words as written, without placeholders."""
    return _WORD.findall(PLACEHOLDER.sub(" ", text) if "XX_" in text else text)


def word_spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Each word's folded form, start and end."""
    for match in _WORD.finditer(text):
        if not PLACEHOLDER.fullmatch(match[0]):
            yield fold(match[0]), match.start(), match.end()


def with_linkers(words: frozenset[str]) -> frozenset[str]:
    """The words, and the forms that the linker makes of them (ako, akong; akin, aking)."""
    linked = {word + "ng" for word in words if word[-1] in "aeiou"}
    return words | linked | {word + "g" for word in words if word[-1] == "n"}
