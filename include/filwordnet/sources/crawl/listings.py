"""Reads the links out of API answers, sitemaps, feeds and pages of headlines."""

import gzip
import io
import json
import zlib
from datetime import date
from typing import Any

from lxml import etree
from scrapy.http import Response, TextResponse
from scrapy.linkextractors import LinkExtractor

from filwordnet.limits import SITEMAP_BYTES, megabytes
from filwordnet.sources.crawl.extract import stated_day
from filwordnet.sources.crawl.problems import Skipped
from filwordnet.sources.crawl.sites import Site

Entries = list[tuple[str, date | None]]


def wordpress_posts(response: Response) -> list[dict[str, Any]]:
    try:
        posts = json.loads(response.body)
    except ValueError:
        posts = None
    if not isinstance(posts, list):
        raise Skipped(f"{response.url.partition('?')[0]} is not a WordPress API.")
    return posts


def sitemap_entries(response: Response) -> tuple[bool, Entries]:
    """Whether the sitemap is an index of others, and each address with its `lastmod`."""
    root = _xml(response, "sitemap", "urlset", "sitemapindex")
    return etree.QName(root).localname == "sitemapindex", [
        (response.urljoin(address.strip()), stated_day(entry.findtext("{*}lastmod")))
        for entry in root.iterchildren("{*}url", "{*}sitemap")
        if (address := entry.findtext("{*}loc"))
    ]


def feed_entries(response: Response) -> Entries:
    """Each address in an RSS or Atom feed, with its day of publication."""
    entries = []
    for entry in _xml(response, "feed", "rss", "feed", "RDF").iter("{*}item", "{*}entry"):
        day = stated_day(entry.findtext("{*}pubDate") or entry.findtext("{*}published"))
        for link in entry.iterchildren("{*}link"):
            address = link.get("href") or link.text
            if address and link.get("rel", "alternate") == "alternate":
                entries.append((response.urljoin(address.strip()), day))
    return entries


def article_links(site: Site, response: Response) -> list[str]:
    return [url for url in _links(response, ()) if site.is_article(url)]


def next_page(site: Site, response: Response) -> str | None:
    return next(iter(_links(response, site.next)), None)


def _links(response: Response, within: str | tuple[()]) -> list[str]:
    if not isinstance(response, TextResponse):
        return []
    extractor = LinkExtractor(tags=("a", "link") if within else "a", restrict_css=within)
    return [link.url for link in extractor.extract_links(response)]


def _xml(response: Response, kind: str, *roots: str) -> etree._Element:
    body = response.body
    try:
        if body.startswith(b"\x1f\x8b"):
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(SITEMAP_BYTES + 1)
            if len(body) > SITEMAP_BYTES:
                raise Skipped(f"{response.url} unpacks to over {megabytes(SITEMAP_BYTES)}.")
        # Plugins put blank lines before the declaration, and editors put a bare & in headlines.
        parser = etree.XMLParser(resolve_entities=False, recover=True)
        root = etree.fromstring(body.strip(), parser)
    except (etree.XMLSyntaxError, OSError, EOFError, zlib.error):
        root = None
    if root is None or root.tag.rpartition("}")[2] not in roots:
        raise Skipped(f"{response.url} is not a {kind}.")
    return root
