"""Collects the sentences that an interval's edits added, then the newest dump if it is new."""

import logging
from array import array
from collections.abc import Iterator
from datetime import date
from itertools import chain
from typing import Any

import numpy as np

from filwordnet.corpus.document import Document
from filwordnet.scratch import scratch_folder
from filwordnet.sources.collector import Collector, Page
from filwordnet.sources.credentials import Credentials
from filwordnet.sources.http import Http
from filwordnet.sources.interval import Interval
from filwordnet.sources.settings import read_settings
from filwordnet.sources.stored import stored_columns
from filwordnet.sources.wikipedia.dump import download, newest_dump, read_pages
from filwordnet.sources.wikipedia.revisions import Api, Edits
from filwordnet.sources.wikipedia.wikitext import plain_text
from filwordnet.storage import Store

log = logging.getLogger(__name__)

SOURCE = "wikipedia"
_ARTICLES_PER_PAGE = 200
# Wikimedia allows 200 requests a minute to a client that gives a contact, and 10 to others.
_PAUSE_WITH_CONTACT, _PAUSE_WITHOUT = 0.3, 6


class Wikipedia(Collector):
    separate_servers = True
    shared_cursor = True  # a dump is read once, whichever interval finds it

    def __init__(self, store: Store, credentials: Credentials | None) -> None:
        super().__init__(store, credentials)
        settings = read_settings()
        self._settings = settings.wikipedia
        self._http = Http("Wikipedia")
        if (pause := self._settings.pause) is None:
            pause = _PAUSE_WITH_CONTACT if settings.contact else _PAUSE_WITHOUT
        self._api = Api(self._http, f"{self._settings.url}/w/api.php", pause)
        self._edits: dict[Interval, Edits] = {}

    def targets(self) -> list[str]:
        return ["revisions", "dump"]

    def pages(self, target: str, interval: Interval, cursor: Any) -> Iterator[Page]:
        if target == "dump":
            return self._articles(cursor or {})
        return self._additions(interval, cursor or {})

    def probe(self, target: str) -> str:
        if target == "dump":
            return f"the dump of {newest_dump(self._http, self._settings.dumps_url).day} is ready"
        self._api.query(list="allrevisions", arvlimit=1)
        return "the API lists revisions"

    def shelf(self, document: Document, interval: Interval) -> str:
        # One shelf for all dumps keeps an unchanged page from being stored again. Its name sorts
        # after the dated ones, and of two copies of a sentence the corpus keeps the first.
        return super().shelf(document, interval) if document.published else "dump"

    def close(self) -> None:
        self._http.close()

    def _additions(self, interval: Interval, cursor: dict[str, int]) -> Iterator[Page]:
        name = f"{interval.start:%F}"
        edits = self._edits.setdefault(interval, Edits(self._api, interval))
        if self._api.pause == _PAUSE_WITHOUT:
            log.info(
                "Reading Wikipedia's edits slowly. With `contact` in sources.yaml it is faster."
            )
        while edits.list_more():
            yield Page([], cursor)
        for group in edits.histories(after_page=cursor.get(name, 0)):
            texts = self._api.texts([n for history in group.values() for n in history.revisions])
            documents = [
                self._document(page, added.revision, added.text, added.day)
                for page, history in group.items()
                for added in history.additions(texts)
            ]
            yield Page(documents, cursor | {name: max(group)})
        yield Page([], {other: page for other, page in cursor.items() if other != name})

    def _articles(self, cursor: dict[str, Any]) -> Iterator[Page]:
        dump = newest_dump(self._http, self._settings.dumps_url)
        if cursor.get("finished", "") >= dump.day:
            return
        skip = cursor["pages"] if cursor.get("reading") == dump.day else 0
        log.info("Downloading Wikipedia's dump of %s.", dump.day)
        present, documents = array("q"), []
        with scratch_folder() as folder:
            files = download(self._http, dump, folder)
            for page in chain.from_iterable(map(read_pages, files)):
                present.append(page.id)
                if len(present) > skip and page.wikitext:
                    documents.append(
                        self._document(page.id, page.revision, plain_text(page.wikitext))
                    )
                if len(documents) == _ARTICLES_PER_PAGE:
                    yield Page(documents, {"reading": dump.day, "pages": len(present)})
                    documents = []
        if deleted := self._missing_from(present):
            from filwordnet.purge import purge

            log.info("Purging %d pages that Wikipedia has deleted.", len(deleted))
            purge(self.store, source=SOURCE, document_ids=deleted)
        yield Page(documents, {"finished": dump.day})

    def _missing_from(self, present: "array[int]") -> list[str]:
        ids = np.sort(np.asarray(present))
        missing: set[int] = set()
        for table in stored_columns(self.store, SOURCE, ["id"]):
            stored = table["id"].cast("int64").to_numpy()
            # Ids count up, so a page beyond the dump's last was written after it.
            stored = stored[stored <= ids.max(initial=0)]
            missing.update(stored[ids[ids.searchsorted(stored)] != stored].tolist())
        return [str(page) for page in sorted(missing)]

    def _document(self, page: int, revision: int, text: str, day: date | None = None) -> Document:
        """The address names the revision, as the licence asks for attribution."""
        url = f"{self._settings.url}/w/index.php?oldid={revision}"
        return Document(text, SOURCE, "encyclopedia", str(page), day, url)
