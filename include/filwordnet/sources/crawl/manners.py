"""The downloader middleware that every request passes, each redirect and retry included.

Scrapy's own robots.txt middleware reads a server error as leave to fetch everything, its offsite
check lets a retried request through, and it knows neither Crawl-delay nor Retry-After.
"""

import asyncio
import time
from datetime import timedelta
from typing import TYPE_CHECKING, Self, cast
from urllib.parse import urljoin

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from filwordnet.sources.crawl.problems import Skipped
from filwordnet.sources.failures import Deferred, Refused
from filwordnet.sources.http import retry_after, status_failure
from filwordnet.sources.interval import now
from filwordnet.sources.settings import read_settings

if TYPE_CHECKING:
    from filwordnet.sources.crawl.spider import SiteSpider

_ROBOT = "FilWordNet"


class Manners:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._spider = cast("SiteSpider", crawler.spider)
        self._retries = read_settings().retries
        self._delay = self._spider.job.delay
        self._robots: dict[str, Protego] = {}
        self._last_answer = self._pause = 0.0

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if not self._spider.site.holds(request.url):
            raise Skipped(f"{request.url} is not on the site.")
        if not request.meta.get("is_robots") and not await self._allows(request.url):
            raise Skipped(f"robots.txt forbids {request.url}.")
        wait = max(self._delay, self._pause)
        await asyncio.sleep(self._last_answer + wait - time.monotonic())

    def process_response(self, request: Request, response: Response) -> Response:
        self._last_answer, self._pause = time.monotonic(), 0
        if response.status in self._crawler.settings.getlist("RETRY_HTTP_CODES"):
            headers = {name.lower(): value for name, value in response.headers.to_tuple_list()}
            asked = retry_after(headers) or 0
            if asked > self._retries.longest_wait:
                cause = status_failure(request.url, response.status, {})
                raise Deferred(str(cause), now() + timedelta(seconds=asked))
            self._pause = max(asked, self._backoff(request))
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        if not isinstance(exception, Skipped):
            self._last_answer, self._pause = time.monotonic(), self._backoff(request)

    def _backoff(self, request: Request) -> float:
        wait = self._retries.first_wait * 2 ** request.meta.get("retry_times", 0)
        return min(wait, self._retries.longest_wait)

    async def _allows(self, url: str) -> bool:
        address = urljoin(url, "/robots.txt")
        if address not in self._robots:
            try:
                response = await self._spider.fetch(Request(address, meta={"is_robots": True}))
            except Skipped as error:
                raise Refused(f"{address} cannot be read: {error}") from error
            # RFC 9309: a 4xx means that there are no rules. `fetch` raises on a server error.
            text = response.body.decode("utf-8-sig", "replace") if response.status < 400 else ""
            rules = self._robots[address] = Protego.parse(text)
            if (delay := rules.crawl_delay(_ROBOT) or 0) > self._spider.job.seconds:
                raise Refused(f"{address} has a Crawl-delay longer than `minutes_per_turn`.")
            self._delay = max(self._delay, delay)
        return self._robots[address].can_fetch(url, _ROBOT)
