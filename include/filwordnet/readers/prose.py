"""Running text: undoes hard wrapping, and cuts a long work into passages."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

_PASSAGE_PARAGRAPHS = 30
_PASSAGE_CHARACTERS = 20_000
_WIDEST_WRAP = 135
_NARROWEST_WRAP = 30
_SENTENCE_END = re.compile(r"[.!?…:][\"'”’»)\]]*$")
_BLANK_LINE = re.compile(r"\n\s*\n")


def is_hard_wrapped(text: str) -> bool:
    """Whether most lines run to one margin and stop there in mid-sentence."""
    lines = [line.rstrip() for line in text.splitlines()]
    margin = _margin(lines)
    breaks = [(line, following) for line, following in pairwise(lines) if line and following]
    if not breaks or not _NARROWEST_WRAP <= margin <= _WIDEST_WRAP:
        return False
    # Posts are short by chance and wrapped lines by rule, so a post seldom ends at the margin.
    wraps = [
        following.lstrip()
        for line, following in breaks
        if _is_full(line, following, margin) and not _SENTENCE_END.search(line)
    ]
    return (
        len(wraps) >= max(3, len(breaks) / 2)
        and sum(following[0].islower() for following in wraps) >= len(wraps) / 3
        and len(re.findall(r"[.!?](?:\s|$)", text)) >= len(breaks) / 10
    )


def unwrap(text: str) -> str:
    """Hard-wrapped text with one paragraph a line. Headings and verse keep their lines."""
    margin = _margin(text.splitlines())
    paragraphs: list[list[str]] = []
    for block in _BLANK_LINE.split(text):
        previous = ""
        for line in filter(str.strip, block.splitlines()):
            if not (previous and _continues(previous, line, margin)):
                paragraphs.append([])
            elif not re.search(r"\w-$", previous):
                paragraphs[-1].append(" ")
            paragraphs[-1].append(line.strip())
            previous = line.rstrip()
    return "\n".join("".join(parts) for parts in paragraphs)


def passages(paragraphs: Iterable[str]) -> Iterator[str]:
    """A word needs five documents, so one book must count as many."""
    waiting: list[str] = []
    characters = 0
    for paragraph in filter(None, map(str.strip, paragraphs)):
        waiting.append(paragraph)
        characters += len(paragraph)
        if len(waiting) >= _PASSAGE_PARAGRAPHS or characters >= _PASSAGE_CHARACTERS:
            yield "\n".join(waiting)
            waiting, characters = [], 0
    if waiting:
        yield "\n".join(waiting)


def _margin(lines: list[str]) -> int:
    lengths = sorted(len(line.rstrip()) for line in lines if line.strip())
    return lengths[int(0.9 * len(lengths))] if lengths else 0


def _is_full(line: str, following: str, margin: int) -> bool:
    """Whether the next word would not have fitted, with slack for proportional type."""
    return len(line) + 1 + len(following.split(maxsplit=1)[0]) > 0.88 * margin


def _continues(line: str, following: str, margin: int) -> bool:
    if following.lstrip()[0].islower():
        return True
    return _is_full(line, following, margin) and margin >= _NARROWEST_WRAP
