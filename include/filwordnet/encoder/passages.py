"""Cuts out the text that the encoder reads for a usage."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from filwordnet.corpus.clean import PLACEHOLDER
from filwordnet.corpus.tokens import fold

# A run without spaces counts as several words, so that no passage outgrows the encoder.
_CHUNK = re.compile(r"\S{1,24}")
_PLAIN = str.maketrans("áàâéèêíìîóòôúùû_=*", "aaaeeeiiiooouuu   ")


class Marked(NamedTuple):
    """Text with one word marked: `text[start:end]`."""

    text: str
    start: int
    end: int


def with_headwords(text: str, words: Iterable[tuple[str, int, int]]) -> list[Marked]:
    """The sentence in lower case with a headword in place of each span, marked once for each.

    Otherwise capitals, spellings and inflections of a word would each make a cluster.
    """
    plain, spans, position = "", [], 0
    for headword, start, end in words:
        plain += _plain(text[position:start])
        spans.append((len(plain), len(plain) + len(headword)))
        written = fold(text[start:end])
        has_linker = written in (headword + "ng", headword + "g")
        plain += headword + (" na" if has_linker else "")
        position = end
    plain += _plain(text[position:])
    return [Marked(plain, *span) for span in spans]


def _plain(text: str) -> str:
    return PLACEHOLDER.sub("", text).lower().translate(_PLAIN).replace("~", "")


def passage(usage: Marked, width: int) -> Marked:
    """A stretch of at most `width` words around the usage.

    Stretches start at fixed places, so that neighbouring words share one and it is encoded once.
    """
    chunks = [match.span() for match in _CHUNK.finditer(usage.text)]
    if len(chunks) <= width:
        return usage
    target = bisect_right(chunks, (usage.start, len(usage.text))) - 1
    stride = width // 2
    first = min(max((target - width // 4) // stride * stride, 0), len(chunks) - width)
    start = min(chunks[first][0], usage.start)
    end = max(chunks[first + width - 1][1], usage.end)
    return Marked(usage.text[start:end], usage.start - start, usage.end - start)


def window(usage: Marked, radius: int) -> str:
    """The papers' context: the word as written, and `radius` words on each side."""
    before = PLACEHOLDER.sub("", usage.text[: usage.start]).split()
    after = PLACEHOLDER.sub("", usage.text[usage.end :]).split()
    return " ".join([*before[-radius:], usage.text[usage.start : usage.end], *after[:radius]])
