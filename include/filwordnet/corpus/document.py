"""What a reader or a collector hands to the corpus."""

from dataclasses import dataclass
from datetime import date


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
