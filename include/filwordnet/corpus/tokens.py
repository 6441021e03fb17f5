"""Finds the words of a sentence, and folds their spelling for matching."""

import re
import unicodedata
from functools import cache, lru_cache

from filwordnet.config import word_list

PLACEHOLDER = re.compile(r"XX_(?:URL|EMAIL|USERNAME|HASHTAG|EMOJI)")
# A tilde belongs to its word: digitised books write the old g̃ as "~g".
_LETTERS = r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*"
_WORD = re.compile(rf"{_LETTERS}(?:[-'’~]{_LETTERS})*")
_CLITIC = re.compile(r"['’](?:y|t|ng)$", re.IGNORECASE)
_OPTIONAL_MARK = re.compile(r"(?<!n)\u0303|[\u0300-\u0302\u0304-\u036f~]")


def fold(spelling: str) -> str:
    """Lower case, without optional accents or an apostrophe's clitic. Ñ is a letter, and stays."""
    return spelling.lower() if spelling.isascii() and spelling.isalnum() else _fold_marked(spelling)


@lru_cache(maxsize=100_000)
def _fold_marked(spelling: str) -> str:
    lower = spelling.lower().replace("’", "'")
    if lower not in word_list("english-function-words"):
        lower = _CLITIC.sub("", lower)
    return unicodedata.normalize("NFC", _OPTIONAL_MARK.sub("", unicodedata.normalize("NFD", lower)))


def spellings(text: str) -> list[str]:
    """The words as written, without placeholders."""
    return _WORD.findall(_blank_placeholders(text))


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each of `spellings` starts and ends."""
    return [match.span() for match in _WORD.finditer(_blank_placeholders(text))]


def _blank_placeholders(text: str) -> str:
    return PLACEHOLDER.sub(lambda match: " " * len(match[0]), text) if "XX_" in text else text


def with_linkers(words: frozenset[str]) -> frozenset[str]:
    """The words, and the forms that the linker makes of them (ako, akong; akin, aking)."""
    linked = {word + "ng" for word in words if word[-1] in "aeiou"}
    return words | linked | {word + "g" for word in words if word[-1] == "n"}


def passage_steps(width: int) -> tuple[int, int]:
    """How far apart a long sentence's passages start, and the least context on a word's left."""
    margin = width // 6
    return width - 2 * margin, margin


@cache
def function_words() -> frozenset[str]:
    """Tagalog's, with and without a linker."""
    return with_linkers(word_list("function-words"))


@cache
def closed_class() -> frozenset[str]:
    """The function words of both languages."""
    return function_words() | word_list("english-function-words")
