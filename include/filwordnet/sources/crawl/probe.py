"""Tries a site's routes for `sources check`, up to the first that answers as it should."""

from typing import TYPE_CHECKING

from filwordnet.limits import SITEMAP_BYTES
from filwordnet.sources.crawl import listings
from filwordnet.sources.crawl.problems import Skipped
from filwordnet.sources.failures import Refused

if TYPE_CHECKING:
    from filwordnet.sources.crawl.spider import SiteSpider


async def probe(spider: "SiteSpider") -> str:
    faults: list[str] = []
    for route, (url, *_) in spider.site.routes().items():
        try:
            if count := await _entries(spider, route, url):
                return " ".join([*faults, f"`{route}` answers ({count:,} listed)"])
            faults.append(f"{url} lists no article.")
        except Skipped as reason:
            faults.append(str(reason))
    raise Refused(f"{' '.join(faults)} Mend the site's entry in sites.yaml.")


async def _entries(spider: "SiteSpider", route: str, url: str) -> int:
    if route == "wordpress":
        return len(listings.wordpress_posts(await spider.get(f"{url}?per_page=1&_fields=link")))
    response = await spider.get(url, SITEMAP_BYTES)
    match route:
        case "sitemaps":
            is_index, entries = listings.sitemap_entries(response)
            return sum(is_index or spider.site.is_article(link) for link, _ in entries)
        case "feeds":
            return sum(spider.site.is_article(link) for link, _ in listings.feed_entries(response))
        case "pages":
            return len(listings.article_links(spider.site, response))
    from filwordnet.sources.crawl.browser import scroll

    return sum(map(len, await scroll(url, spider.fetch, spider.site.is_article, scrolls=1)))
