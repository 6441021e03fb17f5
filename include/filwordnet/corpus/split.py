"""Splits a cleaned document into sentences."""

import re
import string
from collections.abc import Iterator
from functools import cache

from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

from filwordnet.config import word_list

# Scraped articles lose their paragraph breaks: "umaga.Kuwento".
_LOST_SPACE = re.compile(r"(?<=[a-zñ]{2}[.?!])(?=[A-ZÑ][a-zñ]+\b)")
_INNER_STOP = re.compile(r"[.?!][^\s.?!]* ")
_ELLIPSIS = re.compile(r"(?:(?<=\.\.)|(?<=…)) (?=[A-ZÑ])")


@cache
def _punkt() -> PunktSentenceTokenizer:
    # Built from our own list, so NLTK needs no downloaded data.
    parameters = PunktParameters()
    parameters.abbrev_types = set(word_list("abbreviations")) | set(string.ascii_lowercase)
    return PunktSentenceTokenizer(parameters)


def split_sentences(text: str) -> Iterator[str]:
    """Line breaks, full stops, question marks, exclamation marks and ellipses end a sentence."""
    for line in _ELLIPSIS.sub("\n", _LOST_SPACE.sub(" ", text)).split("\n"):
        yield from _punkt().tokenize(line) if _INNER_STOP.search(line) else [line]
