"""Project Gutenberg's Tagalog books, from a mirror: its own site blocks robots."""

import csv
import io
import logging
import re
from collections.abc import Iterator
from typing import Any

from filwordnet.corpus.document import Document
from filwordnet.readers.gutenberg import book_text, is_gutenberg
from filwordnet.readers.prose import passages
from filwordnet.sources.collector import Collector, Page
from filwordnet.sources.credentials import Credentials
from filwordnet.sources.failures import Refused
from filwordnet.sources.http import Http
from filwordnet.sources.interval import Interval
from filwordnet.sources.settings import read_settings
from filwordnet.storage import Store

log = logging.getLogger(__name__)

_COLUMNS = {"Text#", "Type", "Language"}
_COPYRIGHTED = re.compile(r"(?i)copyrighted\s+project\s+gutenberg")
_HEADER_CHARACTERS = 5_000


class Gutenberg(Collector):
    shared_cursor = True  # the books that have been read, whenever that was

    def __init__(self, store: Store, credentials: Credentials | None) -> None:
        super().__init__(store, credentials)
        self._settings = read_settings().gutenberg
        self._catalogue_url = f"{self._settings.url}/cache/epub/feeds/pg_catalog.csv"
        self._http = Http("Project Gutenberg's mirror")
        self._books: list[int] = []

    def targets(self) -> list[str]:
        return ["books"]

    def pages(self, target: str, interval: Interval, cursor: Any) -> Iterator[Page]:
        self._books = self._books or self._catalogue()
        read, waiting = list(cursor or []), sorted(set(self._books).difference(cursor or []))
        strange = []
        for number in waiting:
            url = f"{self._settings.url}/cache/epub/{number}/pg{number}.txt"
            response = self._http.get(url, pause=self._settings.pause)
            if response.status_code in (404, 410):
                log.warning("The mirror has no plain text of book %d.", number)
                continue
            self._http.require_success(response)
            if is_gutenberg(response.text):
                read.append(number)
                yield Page(_passages(number, url, response.text), read)
            else:
                strange.append(url)
        if strange:
            raise Refused(f"No *** START line of a Gutenberg book in {', '.join(strange[:3])}.")
        if self._books and not read:
            raise Refused(f"{self._settings.url} has none of the catalogue's Tagalog books.")

    def probe(self, target: str) -> str:
        with self._http.stream(self._catalogue_url) as response:
            self._http.require_success(response)
            self._rows(next(response.iter_lines(), ""))
        return "the catalogue is there"

    def shelf(self, document: Document, interval: Interval) -> str:
        return "books"

    def close(self) -> None:
        self._http.close()

    def _catalogue(self) -> list[int]:
        response = self._http.get(self._catalogue_url, pause=self._settings.pause)
        self._http.require_success(response)
        return [
            int(row["Text#"])
            for row in self._rows(response.text)
            if row["Type"] == "Text" and "tl" in re.findall(r"[\w-]+", row["Language"])
        ]

    def _rows(self, text: str) -> "csv.DictReader[str]":
        rows = csv.DictReader(io.StringIO(text))
        if not _COLUMNS.issubset(rows.fieldnames or ()):
            raise Refused(f"{self._catalogue_url} is not Project Gutenberg's catalogue.")
        return rows


def _passages(number: int, url: str, text: str) -> list[Document]:
    """Undated: the catalogue has the day of a book's release, not of its writing."""
    if _COPYRIGHTED.search(text, endpos=_HEADER_CHARACTERS):
        log.info("Book %d is under copyright, and is left out.", number)
        return []
    return [
        Document(passage, "gutenberg", "books", f"{number}#{place}", url=url)
        for place, passage in enumerate(passages(book_text(text).splitlines()), 1)
    ]
