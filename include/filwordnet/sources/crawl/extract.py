"""The text and the date of a fetched page."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from datetime import date, datetime
from email.utils import parsedate_to_datetime

import trafilatura
from lxml.html import HtmlElement
from parsel import Selector

from filwordnet.readers.dates import parse_date
from filwordnet.readers.pages import all_lines, parse_html, published_day
from filwordnet.sources.crawl.sites import Site
from filwordnet.sources.interval import utc

_DAY_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d/\d\d/\d\d)/")
# Captions and credits, and in a forum the quoted posts of others with their names.
_NOT_PROSE = ".//figure | .//aside | .//form | .//iframe | .//noscript"
_QUOTES = ".//blockquote"


def texts(site: Site, markup: str, url: str) -> Iterator[tuple[str, date | None]]:
    """The article, or each post of a thread, with the day that the page states for it."""
    page = parse_html(f"{markup}<p>")  # lxml refuses an empty page
    if site.post and site.text:
        for post in Selector(root=page).css(site.post):
            day = _selected_day(post, site.published or "time::attr(datetime)")
            yield _selected_text(post, site.text, f"{_NOT_PROSE} | {_QUOTES}"), day
        return
    day = _selected_day(Selector(root=page), site.published) if site.published else None
    day = day or day_in_address(url) or published_day(page, markup)
    if site.text:
        yield _selected_text(Selector(root=page), site.text, _NOT_PROSE), day
    else:
        # `deduplicate` would drop the paragraphs that earlier pages also had.
        yield trafilatura.extract(page, include_comments=False, deduplicate=False) or "", day


def fragment_text(markup: str) -> str:
    """All the prose of HTML that has no menus around it."""
    return _prose(parse_html(f"<div>{markup}</div>"), _NOT_PROSE)


def day_in_address(url: str) -> date | None:
    return stated_day(match[1]) if (match := _DAY_IN_ADDRESS.search(url)) else None


def stated_day(value: str | None) -> date | None:
    """A timestamp's day in UTC, or a date as it is written. Never a guess."""
    value = (value or "").strip()
    for read in (datetime.fromisoformat, parsedate_to_datetime, parse_date):
        with suppress(ValueError, OverflowError):
            return utc(moment).date() if (moment := read(value)) else None
    return None


def _selected_day(within: Selector, selector: str) -> date | None:
    found = within.css(selector)[:1]
    if found and isinstance(found[0].root, HtmlElement):
        found = found.xpath("string()")
    return stated_day(found.get())


def _selected_text(within: Selector, selector: str, unwanted: str) -> str:
    matches = (match.root for match in within.css(selector))
    return "\n".join(m if isinstance(m, str) else _prose(m, unwanted) for m in matches).strip()


def _prose(element: HtmlElement, unwanted: str) -> str:
    copy = deepcopy(element)
    for part in copy.xpath(unwanted):
        part.drop_tree()
    return "\n".join(filter(None, map(str.strip, all_lines(copy))))
