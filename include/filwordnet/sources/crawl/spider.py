"""One crawl of one site, in a process of its own: Twisted's reactor cannot be started twice.

A `Job` comes in as a line on standard input, and `Message` lines go out on standard output.
"""

import logging
import os
import re
import signal
import sys
import threading
from collections.abc import AsyncIterator
from datetime import date
from typing import Any

from scrapy import Request, Spider
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.exceptions import DownloadCancelledError, IgnoreRequest
from scrapy.http import Response
from scrapy.settings.default_settings import RETRY_EXCEPTIONS
from scrapy.utils.misc import load_object

from filwordnet.corpus.document import Document
from filwordnet.errors import FilWordNetError
from filwordnet.limits import PAGE_BYTES
from filwordnet.sources.crawl.articles import Articles
from filwordnet.sources.crawl.job import Job, Message
from filwordnet.sources.crawl.ledger import Ledger
from filwordnet.sources.crawl.manners import Manners
from filwordnet.sources.crawl.probe import probe
from filwordnet.sources.crawl.problems import Skipped, Unanswered
from filwordnet.sources.crawl.routes import Routes
from filwordnet.sources.failures import Deferred, Refused
from filwordnet.sources.http import TIMEOUT, connection_failure, status_failure, user_agent
from filwordnet.sources.settings import read_settings
from filwordnet.storage import Store

log = logging.getLogger(__name__)

_PASSING_STATUSES = [408, 429, *range(500, 600)]
_CONNECTION_ERRORS = tuple(map(load_object, RETRY_EXCEPTIONS))
_CHALLENGE = re.compile(
    rb"(?i)<title>\s*(?:just a moment\.\.\.|attention required! \||checking your browser)"
)


class SiteSpider(Spider):
    """Makes one request at a time, so that each decides on the next."""

    name = "site"

    def __init__(self, job: Job) -> None:
        super().__init__()
        self.job, self.site = job, job.site

    async def start(self) -> AsyncIterator[Request]:
        try:
            self._record("result", await (probe(self) if self.job.probe else self._crawl()))
        except FilWordNetError as error:
            self._record("problem", str(error))
            if isinstance(error, Deferred):
                self._record("until", error.until.isoformat())
        except Exception as error:
            self._record("problem", f"The crawl failed: {error!r}")
            raise
        return
        yield

    async def fetch(self, request: Request) -> Response:
        """The response after redirects and retries, unless it is a server error."""
        assert self.crawler.engine
        try:
            response = await self.crawler.engine.download_async(request)
        except (DownloadCancelledError, IgnoreRequest) as error:
            raise Skipped(f"{request.url} was given up: {error}") from error
        except _CONNECTION_ERRORS as error:
            raise Unanswered(str(connection_failure(request.url, error))) from error
        if response.status in _PASSING_STATUSES:
            raise Unanswered(str(status_failure(request.url, response.status, {})))
        return response

    async def get(self, url: str, size: int = PAGE_BYTES) -> Response:
        """A successful response."""
        response = await self.fetch(Request(url, meta={"download_maxsize": size}))
        if _CHALLENGE.search(response.body):
            raise Refused(f"{url} answered with a challenge page: the site does not want robots.")
        if response.status in (401, 403):
            raise Refused(f"{url} answered {response.status}: the site does not let us in.")
        if response.status >= 300:
            raise Skipped(f"{url} answered {response.status}.")
        return response

    async def _crawl(self) -> str:
        if self.job.interval.end.date() <= (self.site.since or date.min):
            return "the site is younger than the interval"
        ledger = Ledger(Store(self.job.store), self.job.source, self.job.name)
        articles, began = Articles(self, ledger, _deliver), ledger.extent()
        try:
            await articles.read_due(list(ledger.links.values()))
            shortfalls = await self._try_routes(Routes(self, ledger, articles))
        finally:
            owed = articles.settle()
            self._record("progress", ledger.extent() != began)
            ledger.save()
        if owed:
            raise owed
        if shortfalls:
            raise Refused(f"No route covers the interval. {' '.join(shortfalls)}")
        return "complete"

    async def _try_routes(self, routes: Routes) -> list[str]:
        """Stop at the first route that covers the interval. If none does, say why of each."""
        start = self.job.interval.start.date()
        shortfalls: list[str] = []
        for route, urls in self.site.routes().items():
            earlier = len(shortfalls)
            for url in urls:
                try:
                    reach = await getattr(routes, route)(url)
                except Skipped as reason:
                    shortfalls.append(str(reason))
                    continue
                if reach and reach >= start and reach > (self.site.since or date.min):
                    shortfalls.append(f"{url} lists nothing before {reach}.")
            if len(shortfalls) == earlier:
                for shortfall in shortfalls:
                    log.warning("%s Going by %s instead.", shortfall, route)
                return []
        return shortfalls

    def _record(self, name: str, value: Any) -> None:
        assert self.crawler.stats
        self.crawler.stats.set_value(f"crawl/{name}", value)


def _deliver(documents: list[Document]) -> None:
    print(Message(documents=documents).model_dump_json(), flush=True)


def _settings(job: Job) -> dict[str, Any]:
    return {
        "USER_AGENT": user_agent(),
        "DEFAULT_REQUEST_HEADERS": {"Accept": "*/*", "Accept-Language": "fil, tl"},
        # After Scrapy's retries and redirects, so that it sees each response before they do.
        "DOWNLOADER_MIDDLEWARES": {Manners: 650},
        "COOKIES_ENABLED": False,
        "DOWNLOAD_MAXSIZE": PAGE_BYTES,
        "DOWNLOAD_TIMEOUT": TIMEOUT,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "RETRY_TIMES": 0 if job.probe else read_settings().retries.attempts - 1,
        "RETRY_HTTP_CODES": _PASSING_STATUSES,
        "CLOSESPIDER_TIMEOUT": job.seconds,
        "LOG_LEVEL": "WARNING",
        "LOG_FORMAT": "%(message)s",
        # Each of these would open a port.
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
    }


def _end_with_parent() -> None:
    """The collector holds our input open for as long as it lives. The group has Chromium too."""
    os.read(sys.stdin.fileno(), 1)
    os.killpg(os.getpid(), signal.SIGKILL)


def main() -> None:
    job = Job.model_validate_json(sys.stdin.readline())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    process = AsyncCrawlerProcess(_settings(job))
    crawler = process.create_crawler(SiteSpider)
    process.crawl(crawler, job=job)
    process.start()
    assert crawler.stats
    print(Message(stats=crawler.stats.get_stats()).model_dump_json(), flush=True)


if __name__ == "__main__":
    main()
