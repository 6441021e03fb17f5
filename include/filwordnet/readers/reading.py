"""One file on its way into the corpus."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path

from filwordnet import limits
from filwordnet.corpus.document import Document
from filwordnet.readers import ReadOptions
from filwordnet.readers.dates import option_date
from filwordnet.readers.files import check_compression, plain_name, read_bytes
from filwordnet.readers.text import decode, detect_encoding, read_lines


class Reading:
    """The file, the user's options for it, and the count of what its reader leaves out."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path = path
        self.options = options
        self.dropped: Counter[str] = Counter()
        self._stem = plain_name(path).stem
        self._date = option_date(options)

    @cached_property
    def _encoding(self) -> str:
        check_compression(self.path)
        return self.options.encoding or detect_encoding(self.path)

    def lines(self) -> Iterator[str]:
        return read_lines(self.path, self._encoding)

    def text(self) -> str:
        return decode(read_bytes(self.path), self.options.encoding)

    def document(
        self,
        text: str,
        *,
        source: str | None = None,
        domain: str | None = None,
        id: str | None = None,
        published: date | None = None,
        url: str | None = None,
    ) -> Document:
        """The options override a record's source and domain, but never its date."""
        return Document(
            text=limits.check_document(text),
            source=_label(self.options.source or source or self._stem),
            domain=_label(self.options.domain or domain or "other").lower(),
            id=id and _storable(id),
            published=published or self._date,
            url=url and _storable(url),
        )

    def documents(self, texts: Iterable[str]) -> Iterator[Document]:
        return map(self.document, texts)


@lru_cache(maxsize=1024)
def _label(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_storable(name).split()))


def _storable(value: str) -> str:
    """JSON and file names can hold lone surrogates, which Parquet cannot."""
    return value.encode(errors="replace").decode()
