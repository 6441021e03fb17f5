"""The ways to find a site's articles. Each reads what it finds, and says how far back it saw."""

from collections.abc import Awaitable, Callable
from copy import deepcopy
from datetime import date, timedelta
from typing import TYPE_CHECKING

from w3lib.url import add_or_replace_parameters

from filwordnet.limits import SITEMAP_BYTES
from filwordnet.sources.crawl.articles import Articles
from filwordnet.sources.crawl.extract import fragment_text, stated_day
from filwordnet.sources.crawl.ledger import Ledger, Link, Listing
from filwordnet.sources.crawl.listings import (
    article_links,
    feed_entries,
    next_page,
    sitemap_entries,
    wordpress_posts,
)
from filwordnet.sources.crawl.problems import Skipped
from filwordnet.sources.crawl.sites import page_id
from filwordnet.sources.interval import now

if TYPE_CHECKING:
    from filwordnet.sources.crawl.spider import SiteSpider

_POSTS_PER_PAGE = 100
# A browser cannot resume a scroll, so each new try goes four times as deep.
_FIRST_SCROLLS, _MOST_SCROLLS = 2, 512
_DAY = timedelta(days=1)

Batch = Callable[[Listing], Awaitable[list[str] | None]]


class Routes:
    """Each route raises `Skipped` if it cannot be used, and returns None if nothing is dated."""

    def __init__(self, spider: "SiteSpider", ledger: Ledger, articles: Articles) -> None:
        self._spider, self._ledger, self._articles = spider, ledger, articles
        self._site, self._interval = spider.site, spider.job.interval
        self._start = self._interval.start.date()

    async def wordpress(self, url: str) -> date:
        # The filters go by the site's own clock, so they are a day wider.
        query = {
            "after": f"{self._interval.start - _DAY:%FT%T}",
            "before": f"{self._interval.end + _DAY:%FT%T}",
            "order": "asc",
            "per_page": str(_POSTS_PER_PAGE),
            "_fields": "link,date_gmt,content",
        }
        page, pages, total = 1, 1, 0
        while page <= pages:
            address = add_or_replace_parameters(url, query | {"page": str(page)})
            response = await self._spider.get(address)
            for post in wordpress_posts(response):
                day = stated_day(post["date_gmt"])
                if day and self._start <= day < self._interval.end.date():
                    link = self._articles.note(post["link"], day)
                    if not link.read and (text := fragment_text(post["content"]["rendered"])):
                        self._articles.keep(link, [self._articles.document(text, link.url, day)])
                    link.read = link.read or now()
            earlier, total = total, int(response.headers.get("X-WP-Total") or 0)
            pages = int(response.headers.get("X-WP-TotalPages") or 1)
            # A post deleted meanwhile moves another onto a page that has been read.
            page = 1 if total < earlier else page + 1
        return date.min

    async def sitemaps(self, url: str) -> date | None:
        waiting, listings, passed = [url], [], []
        unread: list[Skipped] = []
        for address in waiting:
            try:
                listings.append(self._current(address) or await self._read_sitemap(address))
            except Skipped as reason:
                unread.append(reason)
                continue
            for child, changed in listings[-1].sitemaps.items():
                if changed and changed < self._start:
                    passed.append(changed)
                elif child not in waiting:
                    waiting.append(child)
        if unread:
            raise unread[0]
        # Nothing has changed since the interval began.
        quiet = passed and all(listing.sitemaps for listing in listings)
        if not quiet and not any(listing.articles for listing in listings):
            for address in waiting:
                del self._ledger.listings[address]
            raise Skipped(f"{url} has no link that matches `articles`.")
        return min([*passed, *filter(None, (each.reach for each in listings))], default=None)

    async def feeds(self, url: str) -> date | None:
        if listing := self._current(url):
            return listing.reach
        read, entries = now(), feed_entries(await self._spider.get(url))
        # Another section's articles tell as well how far back the feed goes.
        reach = min((day for _, day in entries if day), default=read.date())
        await self._articles.read_due(
            [self._articles.note(link, day) for link, day in entries if self._site.is_article(link)]
        )
        self._ledger.listings[url] = Listing(read, reach)
        return reach

    async def pages(self, url: str) -> date | None:
        async def turn_page(listing: Listing) -> list[str] | None:
            if listing.next is None:
                return None
            response = await self._spider.get(listing.next)
            listing.next = next_page(self._site, response)
            return article_links(self._site, response)

        return await self._walk(url, turn_page)

    async def scroll(self, url: str) -> date | None:
        from filwordnet.sources.crawl.browser import scroll

        async def next_batch(listing: Listing) -> list[str] | None:
            while listing.next and not listing.ahead:
                depth = listing.scrolls = max(_FIRST_SCROLLS, 4 * listing.scrolls)
                await self._spider.get(url)  # says plainly if the page is gone or barred
                batches = await scroll(url, self._spider.fetch, self._site.is_article, depth)
                # By link and not by count: where a batch ends depends on timing.
                earlier = set(listing.scrolled)
                unseen = ([link for link in batch if link not in earlier] for batch in batches)
                listing.ahead = list(filter(None, unseen))
                listing.scrolled = [link for batch in batches for link in batch]
                listing.next = url if len(batches) == depth < _MOST_SCROLLS else None
            return listing.ahead.pop(0) if listing.ahead else None

        return await self._walk(url, next_batch)

    async def _walk(self, url: str, next_batch: Batch) -> date | None:
        """Go down a list, newest first, until a batch holds only what precedes the interval."""
        listing = self._current(url) or Listing(now(), next=url)
        seen: set[str] = set()
        while listing.reach is None or listing.reach >= self._start:
            # Changed on a copy, so that a failure leaves the walk where it was.
            step = deepcopy(listing)
            batch = await next_batch(step) or []
            # A sidebar repeats on every page, and a list that has ended may repeat its last.
            fresh = {page_id(link): link for link in batch if page_id(link) not in seen}
            if not fresh:
                if not self._current(url):
                    raise Skipped(f"{url} has no link that matches `articles`.")
                listing.next, listing.reach = None, listing.oldest
                break
            seen.update(fresh)
            links = [self._articles.note(link) for link in fresh.values()]
            await self._articles.read_due(links)
            if days := _days(links):
                step.reach, step.oldest = max(days), min(days)
            listing = self._ledger.listings[url] = step
        return listing.reach

    async def _read_sitemap(self, url: str) -> Listing:
        listing = Listing(now())
        is_index, entries = sitemap_entries(await self._spider.get(url, SITEMAP_BYTES))
        if is_index:
            listing.sitemaps = {child: day for child, day in entries if self._site.holds(child)}
        else:
            wanted = ((link, day) for link, day in entries if self._site.is_article(link))
            links = [self._articles.note(link, changed=day) for link, day in wanted]
            await self._articles.read_due(links)
            listing.reach, listing.articles = min(_days(links), default=None), len(links)
        self._ledger.listings[url] = listing
        return listing

    def _current(self, url: str) -> Listing | None:
        """A listing read after the interval ended has all of it."""
        listing = self._ledger.listings.get(url)
        return listing if listing and listing.read >= self._interval.end else None


def _days(links: list[Link]) -> list[date]:
    return [day for link in links if (day := link.day or link.changed)]
