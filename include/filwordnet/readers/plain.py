"""Text files: a book, paragraphs, or one post a line."""

import re
from collections.abc import Iterator
from io import StringIO
from itertools import pairwise

from filwordnet import limits
from filwordnet.corpus.document import Document
from filwordnet.errors import BadInput
from filwordnet.readers import gutenberg, prose
from filwordnet.readers.reading import Reading

_WIKI_PAGE = re.compile(r'<doc id="([^"]*)" url="([^"]*)"')


def read_plain(reading: Reading, start: list[str]) -> Iterator[Document]:
    """`start` is the file's first lines."""
    sample = "".join(start)
    if _WIKI_PAGE.match(sample.lstrip()):
        return _wiki_pages(reading)
    if gutenberg.is_gutenberg(sample):
        return reading.documents(prose.passages(gutenberg.book_text(reading.text()).splitlines()))
    if prose.is_hard_wrapped(sample):
        return reading.documents(prose.passages(prose.unwrap(reading.text()).splitlines()))
    lines = (line.strip() for line in reading.lines() if not line.startswith("```"))
    return reading.documents(
        prose.passages(lines) if _has_paragraphs(start) else filter(None, lines)
    )


def _has_paragraphs(lines: list[str]) -> bool:
    """Blank lines part paragraphs and stanzas. A stray one among posts means nothing."""
    filled = [bool(line.strip()) for line in lines]
    blocks = filled[0] + sum(now and not before for before, now in pairwise(filled)) if lines else 0
    return blocks - 1 >= max(2, sum(filled) / 10)


def _wiki_pages(reading: Reading) -> Iterator[Document]:
    """WikiExtractor's output without --json."""
    id = url = None
    text = StringIO()
    for line in reading.lines():
        if page := _WIKI_PAGE.match(line):
            id, url = page.groups()
        elif line.startswith("</doc>"):
            yield reading.document(text.getvalue(), id=id, url=url)
            text = StringIO()
        else:
            text.write(line)
            if text.tell() > limits.DOCUMENT_CHARACTERS:
                limits.check_document(text.getvalue())
    if text.getvalue().strip():
        raise BadInput("its last <doc> is not closed, so the file is cut short")
