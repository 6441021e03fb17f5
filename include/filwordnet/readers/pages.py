"""Saved web pages, without their menus and footers."""

import re
from collections.abc import Iterator
from datetime import date

import lxml.html
import trafilatura

from filwordnet.corpus.document import Document
from filwordnet.readers.dates import is_date, parse_date
from filwordnet.readers.files import parsing
from filwordnet.readers.prose import passages
from filwordnet.readers.reading import Reading

_BLOCKS = ("p", "div", "li", "dt", "dd", "td", "th", "blockquote", "section", "pre", "br")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# On a page with no paragraphs, such as a song's, trafilatura runs the lines together.
_BREAK = "⏎"
# Only what states the day of publication: a masthead's date is the day the page was saved.
_PUBLISHED = (
    "//meta[@property='article:published_time' or @name='article:published_time' "
    "or @itemprop='datePublished' or @name='date' or @name='pubdate' or @name='DC.date.issued']"
    "/@content | //time[@itemprop='datePublished' or @pubdate]/@datetime"
)
_PUBLISHED_IN_JSON = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_POST_TIMES = "(//article | //main)//time/@datetime"
_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"


def read_page(reading: Reading) -> Iterator[Document]:
    markup = reading.text()
    if not markup.strip():
        return
    with parsing("HTML"):
        page = parse_html(markup)
        published, addresses = published_day(page, markup), page.xpath(_ADDRESS)
        for line_break in page.iter("br"):
            line_break.tail = _BREAK + (line_break.tail or "")
        text = trafilatura.extract(page, include_comments=True, include_tables=True) or ""
    url = next((str(address) for address in addresses if address.startswith("http")), None)
    for passage in passages(text.replace(_BREAK, "\n").splitlines()):
        yield reading.document(passage, published=published, url=url)


def parse_html(markup: str) -> lxml.html.HtmlElement:
    """The page, with line breaks only where a browser would show them."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page = lxml.html.document_fromstring(markup.encode(), parser)
    for text in page.xpath("//text()[not(ancestor::pre or ancestor::script)]"):
        if "\n" in text:
            setattr(text.getparent(), "tail" if text.is_tail else "text", re.sub(r"\s+", " ", text))
    return page


def all_lines(page: lxml.html.HtmlElement) -> list[str]:
    """Every block of a page that is all content, as a book's chapter is."""
    for element in page.xpath("//head | //script | //style | //nav | //sup[a] | //a[sup]"):
        element.drop_tree()
    for element in page.iter(*_BLOCKS, *_HEADINGS):
        element.text = f"\n{element.text or ''}"
        element.tail = f"\n{element.tail or ''}"
    return page.text_content().splitlines()


def published_day(page: lxml.html.HtmlElement, markup: str) -> date | None:
    for written in (
        page.xpath(_PUBLISHED),
        _PUBLISHED_IN_JSON.findall(markup),
        page.xpath(_POST_TIMES),
    ):
        days = {
            parse_date(value) for value in written if re.match(r"\d{4}", value) and is_date(value)
        }
        # Posts of several days on one page have no one date.
        if len(days) == 1:
            return days.pop()
    return None
