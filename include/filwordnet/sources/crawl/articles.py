"""Reads the linked pages that an interval needs and no crawl has read yet."""

import logging
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from typing import TYPE_CHECKING

from scrapy.http import HtmlResponse

from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import document_key
from filwordnet.keys import hex_key
from filwordnet.sources.crawl.extract import day_in_address, texts
from filwordnet.sources.crawl.ledger import Ledger, Link
from filwordnet.sources.crawl.listings import next_page
from filwordnet.sources.crawl.problems import Skipped, Unanswered
from filwordnet.sources.crawl.sites import page_id
from filwordnet.sources.failures import Refused, SourceError
from filwordnet.sources.interval import now

if TYPE_CHECKING:
    from filwordnet.sources.crawl.spider import SiteSpider

log = logging.getLogger(__name__)

_OUTAGE = 3  # pages in a row that fail for the first time
_BROKEN_FOR_GOOD = timedelta(days=7)
# Some pages are videos or dead links. When nearly all give no text, the site has changed.
_FEW, _TEXTLESS_SHARE = 3, 0.8


class Articles:
    def __init__(
        self, spider: "SiteSpider", ledger: Ledger, deliver: Callable[[list[Document]], None]
    ) -> None:
        self._spider, self._ledger, self._deliver = spider, ledger, deliver
        self._job, self._site = spider.job, spider.site
        self._last_day = (spider.job.interval.end - timedelta(days=1)).date()
        self._tried: set[str] = set()
        self._fruitless: list[tuple[Link, str]] = []
        self._failures_in_a_row = 0
        self._unanswered: list[Unanswered] = []

    def note(self, url: str, day: date | None = None, changed: date | None = None) -> Link:
        """Record that a listing has this page."""
        link = self._ledger.links.setdefault(page_id(url), Link(url))
        link.changed = changed or link.changed
        if not self._site.post:
            link.day = link.day or day_in_address(url) or day
        # A thread may have grown, unless its sitemap says that it has not.
        elif link.read and link.read.date() <= min(changed or date.max, self._last_day):
            link.read = link.day = None
        return link

    async def read_due(self, links: Iterable[Link]) -> None:
        for link in filter(self._is_due, links):
            self._tried.add(link.url)
            try:
                self.keep(link, await self._documents(link))
                self._failures_in_a_row = 0
            except Skipped as reason:
                self._fruitless.append((link, str(reason)))
            except Unanswered as error:
                self._failed(link, error)
            self._ledger.save_now_and_then()

    def keep(self, link: Link, documents: list[Document]) -> None:
        """Hand on a page's documents whatever their dates, so that it is never fetched again."""
        self._deliver(documents)
        link.read, link.failing_since = now(), None
        link.day = max((each.published for each in documents if each.published), default=None)
        link.documents = [document_key(each.source, each.id or "") for each in documents]

    def document(self, text: str, url: str, day: date | None) -> Document:
        name = f"{page_id(url)}#{hex_key(text)}" if self._site.post else page_id(url)
        return Document(text, self._job.name, self._job.domain, name, day, url)

    def settle(self) -> SourceError | None:
        """Why pages are still owed. Those without text count as read, unless nearly all are."""
        start = self._job.interval.start.date()
        fruitful = sum(
            bool(link.documents)
            and (link.url in self._tried or start <= (link.day or date.min) <= self._last_day)
            for link in self._ledger.links.values()
        )
        fruitless, pages = len(self._fruitless), len(self._fruitless) + fruitful
        if fruitless >= _FEW and fruitless > _TEXTLESS_SHARE * pages:
            return Refused(
                f"{fruitless} of {pages} pages gave no text. {self._fruitless[-1][1]} "
                "Check the site's `articles`, `text` and `post` in sites.yaml."
            )
        for link, reason in self._fruitless:
            log.warning("Dropped: %s", reason)
            link.read = now()
        if self._unanswered:
            return Unanswered(f"{self._unanswered[0]} Pages still owed: {len(self._unanswered)}.")
        return None

    def _is_due(self, link: Link) -> bool:
        start = self._job.interval.start.date()
        if link.read or link.url in self._tried or not self._site.is_article(link.url):
            return False
        if link.day:
            return start <= link.day <= self._last_day
        return not link.changed or link.changed >= start

    async def _documents(self, link: Link) -> list[Document]:
        documents: list[Document] = []
        address: str | None = link.url
        first, visited = "", set()
        while address and address not in visited:
            visited.add(address)
            response = await self._spider.get(address)
            if not isinstance(response, HtmlResponse):
                raise Skipped(f"{address} is not a web page.")
            if not first and not self._site.is_article(first := response.url):
                raise Skipped(f"{address} leads to {first}, which is not an article.")
            documents += [
                self.document(text, first, day if self._site.post else day or link.day)
                for text, day in texts(self._site, response.text, first)
                if text
            ]
            address = next_page(self._site, response) if self._site.post else None
        if not documents:
            raise Skipped(f"{link.url} has no text.")
        return documents

    def _failed(self, link: Link, error: Unanswered) -> None:
        """One broken page holds up neither the others nor, after a week, its interval."""
        if link.failing_since is None:
            link.failing_since = now()
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= _OUTAGE:
                raise error
        if now() - link.failing_since > _BROKEN_FOR_GOOD:
            self._fruitless.append((link, str(error)))
        else:
            self._unanswered.append(error)
