"""Project Gutenberg's plain text: the book without the licence and the transcribers' marks."""

import re

from filwordnet.readers.prose import unwrap

_START = re.compile(
    r"(?im)^(?:\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,400}\*{3}"
    r"|\*END\*THE SMALL PRINT.*)"
)
_END = re.compile(r"(?im)^(?:\*{3} ?)?END OF (?:THE |THIS )?PROJECT GUTENBERG")
_CREDIT = re.compile(
    r"(?i)\s*(?:produced by|e-?text prepared by|transcribed (?:by|from))\b.*(?:\n.+)*"
)
_NOTE = re.compile(
    r"(?i)\[(?:transcriber['’]?s?['’]? note|paalala ng nagsalin|illustration|larawan)"
    r"[^\[\]]{0,2000}\]"
    r"|\[\d{1,4}\]"
)
# The old spelling's g with a tilde is typed n~g or ng~; split, it would make two non-words.
_TILDE_G = re.compile(r"(?i)\[~(g)\]|~(g)|(g)~")
_EMPHASIS = re.compile(r"[_=]")


def is_gutenberg(text: str) -> bool:
    return _START.search(text) is not None


def strip_licence(text: str) -> str:
    """What lies between the header and the footer. Text that has neither is unchanged."""
    if start := _START.search(text):
        text = text[start.end() :]
        if credit := _CREDIT.match(text):
            text = text[credit.end() :]
    return text[: end.start()] if (end := _END.search(text)) else text


def book_text(text: str) -> str:
    """A whole plain-text ebook as its paragraphs, one a line."""
    lines = "\n".join(line.rstrip() for line in text.splitlines())
    body = unwrap(_NOTE.sub("", strip_licence(lines)))
    return _EMPHASIS.sub("", _TILDE_G.sub(r"\1\2\3", body))
