"""What a site's crawls have seen, so that no interval fetches what another one has."""

import gzip
import time
from dataclasses import dataclass, field
from datetime import date, datetime

from pydantic import TypeAdapter

from filwordnet.corpus.documents import purged_documents
from filwordnet.sources.stored import stored_columns
from filwordnet.storage import Store

_SAVE_SECONDS = 60


@dataclass(slots=True)
class Link:
    """An article, or a forum's thread."""

    url: str
    day: date | None = None  # of publication; for a thread, of its newest post
    changed: date | None = None  # a sitemap's lastmod, which is never before `day`
    read: datetime | None = None
    documents: list[int] = field(default_factory=list)  # their keys
    failing_since: datetime | None = None


@dataclass(slots=True)
class Listing:
    """A sitemap, a feed, or a walk from the head of a list of articles."""

    read: datetime
    reach: date | None = None  # every article after this day has been seen
    oldest: date | None = None  # the reach, should the list end here
    articles: int = 0  # in a sitemap
    sitemaps: dict[str, date | None] = field(default_factory=dict)  # of an index, with lastmod
    next: str | None = None  # where the walk goes on
    scrolls: int = 0
    scrolled: list[str] = field(default_factory=list)
    ahead: list[list[str]] = field(default_factory=list)  # scrolled to, and not yet walked


_FORMAT = TypeAdapter(tuple[dict[str, Link], dict[str, Listing]])


class Ledger:
    """Only a cache: a link counts as read if its documents are in the store."""

    def __init__(self, store: Store, source: str, site: str) -> None:
        self._store, self._folder = store, f"crawls/{source}/{site}"
        self._saved_at = time.monotonic()
        self.links: dict[str, Link] = {}
        self.listings: dict[str, Listing] = {}
        if names := store.names(self._folder):
            self.links, self.listings = _FORMAT.validate_json(
                gzip.decompress(store.read(names[-1]))
            )
        lost = {key for link in self.links.values() for key in link.documents}
        lost.difference_update(purged_documents(store).to_pylist())
        for table in stored_columns(store, f"{source}-{site}", ["key"]):
            lost.difference_update(table["key"].to_pylist())
        for link in self.links.values():
            if not lost.isdisjoint(link.documents):
                # Without its date it is due in any interval, as its own may be complete by now.
                link.read, link.day, link.documents = None, None, []

    def extent(self) -> tuple[int, int]:
        """How many links are known and how many read. A crawl that changes neither is stuck."""
        return len(self.links), sum(link.read is not None for link in self.links.values())

    def save(self) -> None:
        older = self._store.names(self._folder)
        number = int(older[-1].rpartition("/")[2].partition(".")[0]) + 1 if older else 1
        data = _FORMAT.dump_json((self.links, self.listings), exclude_defaults=True)
        self._store.create(f"{self._folder}/{number:09}.json.gz", gzip.compress(data, 1))
        for name in older:
            self._store.delete(name)
        self._saved_at = time.monotonic()

    def save_now_and_then(self) -> None:
        if time.monotonic() - self._saved_at > _SAVE_SECONDS:
            self.save()
