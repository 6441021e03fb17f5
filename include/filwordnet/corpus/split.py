"""Splits a cleaned document into sentences."""

import re
import string
from functools import cache, lru_cache

from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

from filwordnet.config import word_list

# Each pattern starts with its stop, not with what precedes it: `re` then scans far faster.
# Scraped articles lose their paragraph breaks: "umaga.Kuwento".
_LOST_SPACE = re.compile(r"[.?!](?<=[a-zñ]{2}.)(?=[A-ZÑ][a-zñ]+\b)")
_INNER_STOP = re.compile(r"[.?!][^\s.?!]* ")
_ELLIPSIS = re.compile(r"([.…])(?:(?<=\.\.)|(?<=…)) (?=[A-ZÑ])")
# One stop between two words. Most sentences end so, and Punkt need not look at them.
_PLAIN_STOP = re.compile(r"[.?!](?<=[^\W\d_]{2}.) (?=\w)")
_PUNKT_STOP = re.compile(r"[.?!](?![\w.,]|$)")


class _Punkt(PunktSentenceTokenizer):
    """Built from our own list, so NLTK needs no downloaded data."""

    def __init__(self) -> None:
        parameters = PunktParameters()
        parameters.abbrev_types = set(word_list("abbreviations")) | set(string.ascii_lowercase)
        super().__init__(parameters)
        self._breaks = lru_cache(maxsize=20_000)(super().text_contains_sentbreak)

    def text_contains_sentbreak(self, text: str) -> bool:
        # Each look-up leaves an entry here, for every word that ever followed an abbreviation.
        self._params.ortho_context.clear()
        return self._breaks(text)


_punkt = cache(_Punkt)


def split_sentences(text: str) -> list[str]:
    """Line breaks, full stops, question marks, exclamation marks and ellipses end a sentence."""
    sentences = []
    for line in _ELLIPSIS.sub(r"\1\n", _LOST_SPACE.sub(r"\g<0> ", text)).split("\n"):
        if not _INNER_STOP.search(line):
            sentences.append(line)
            continue
        for piece in _at_plain_stops(line):
            sentences += _punkt().tokenize(piece) if _PUNKT_STOP.search(piece) else [piece]
    return sentences


def _at_plain_stops(line: str) -> list[str]:
    abbreviations = word_list("abbreviations")
    pieces, start, previous = [], 0, 0
    for stop in _PLAIN_STOP.finditer(line):
        at = stop.start()
        word = line[line.rfind(" ", previous, at) + 1 : at].lower()
        previous = at
        if word.isalpha() and word not in abbreviations:
            pieces.append(line[start : at + 1])
            start = at + 2
    return [*pieces, line[start:]]
