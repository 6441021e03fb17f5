"""What a reader or a collector hands to the corpus."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from operator import attrgetter

_BATCH_CHARACTERS = 4_000_000


@dataclass(frozen=True, slots=True)
class Document:
    """One article, post or passage.

    `id` is the source's own id; without one, the text identifies the document. A line break in
    `text` ends a sentence. `published` is the date of writing, or None where it is not known.
    """

    text: str
    source: str
    domain: str
    id: str | None = None
    published: date | None = None
    url: str | None = None


# Tuples are pickled several times faster than objects.
as_row = attrgetter(*Document.__match_args__)


def batches(documents: Iterable[Document], most: int) -> Iterator[list[Document]]:
    """Of at most so many documents, and of fewer if they are long."""
    batch, characters = [], 0
    for document in documents:
        batch.append(document)
        characters += len(document.text)
        if characters >= _BATCH_CHARACTERS or len(batch) >= most:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
