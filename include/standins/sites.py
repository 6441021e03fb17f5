"""A news site that has every route of the crawler, and a forum."""

import gzip
import json
import math
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from filwordnet import config
from filwordnet.keys import hex_key
from filwordnet.sources.interval import MONTHLY, Interval, now
from standins.server import Request, Response, StandIn, json_response
from standins.text import paragraph
from standins.timeline import AUTHOR

_FOUNDED = datetime(2000, 1, 1, tzinfo=UTC)
_MANILA = timedelta(hours=8)
_NOT_FOUND = Response(b"Not Found", 404)
_SCROLLER = """
let page = 1, busy = false;
async function more() {
  if (busy) return;
  busy = true;
  const links = await (await fetch("/more?page=" + page++)).json();
  for (const link of links)
    document.body.insertAdjacentHTML("beforeend", `<p style="height:500px">${link}</p>`);
  busy = !links.length;
}
addEventListener("scroll", () => {
  if (scrollY + innerHeight >= document.body.scrollHeight - 50) more();
});
more();
"""


class Story(NamedTuple):
    time: datetime
    number: int

    @property
    def slug(self) -> str:
        return f"{self.time:%Y%m}-{self.number}"


def html(body: str, head: str = "") -> Response:
    page = (
        f"<!doctype html><html><head><title>Pahayagan</title>{head}</head><body>"
        f'<nav><a href="/">Unang pahina</a></nav>{body}<footer>Reserbado ang lahat.</footer>'
    )
    return Response(page.encode(), headers={"Content-Type": "text/html; charset=utf-8"})


def xml(root: str, entries: str) -> Response:
    return Response(f'<?xml version="1.0"?>\n<{root}>{entries}</{root.split()[0]}>'.encode())


class _Site(StandIn):
    """`volume` stories in each month that has ended, and one from the day it was founded."""

    def __init__(self, volume: int = 6) -> None:
        super().__init__(volume)
        self.replaced: dict[str, Response] = {}  # answers by path, in place of the usual

    def link(self, story: Story) -> str:
        return f"{self.url}/kuwento/{story.slug}/"

    def story_page(self, story: Story, page: int) -> Response:
        raise NotImplementedError

    def stories(self, start: datetime = _FOUNDED) -> Iterator[Story]:
        """Newest first."""
        month = MONTHLY.around(now())
        while month.start > max(start, _FOUNDED):
            month = MONTHLY.around(month.start - timedelta(days=1))
            yield from reversed(self.stories_of(month))

    def stories_of(self, month: Interval) -> list[Story]:
        count = 1 if month.start == _FOUNDED else self.volume * (month.end <= now())
        return [self._story(month, number) for number in range(count)]

    def answer(self, request: Request) -> Response:
        if request.path in self.replaced:
            return self.replaced[request.path]
        if request.path == "/robots.txt":
            return Response(b"User-agent: *\nDisallow: /wp-admin/\n")
        if request.path == "/sitemap.xml":
            return self._sitemap_index()
        if match := re.fullmatch(r"/sitemap-(\d{6})\.xml\.gz", request.path):
            entries = "".join(
                f"<url><loc>{self.link(story)}</loc><lastmod>{story.time:%F}</lastmod></url>"
                for story in self.stories_of(_month(match[1]))
            )
            root = 'urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
            return Response(gzip.compress(xml(root, entries).body))
        if match := re.search(r"/(\d{6})-(\d+)/$", request.path):
            story = self._story(_month(match[1]), int(match[2]))
            return self.story_page(story, int(request.query.get("page", 1)))
        return _NOT_FOUND

    def _story(self, month: Interval, number: int) -> Story:
        step = (month.end - month.start) / max(self.volume, 1)
        return Story((month.start + step * number).replace(microsecond=0), number)

    def _sitemap_index(self) -> Response:
        entries, month = "", MONTHLY.around(_FOUNDED)
        while month.end <= now() and (self.volume or not entries):
            entries += (
                f"<sitemap><loc>{self.url}/sitemap-{month.start:%Y%m}.xml.gz</loc>"
                f"<lastmod>{month.end - timedelta(days=1):%F}</lastmod></sitemap>"
            )
            month = MONTHLY.around(month.end)
        return xml("sitemapindex", entries)


class News(_Site):
    """`routes` are the settings that say which way the crawler comes in."""

    source = "news"
    page_size = 5  # of the list of headlines, and of each scroll

    def __init__(self, volume: int = 6, *, dated_links: bool = True, **routes: Any) -> None:
        super().__init__(volume)
        self.dated_links, self.routes = dated_links, routes or {"wordpress": True}

    def site(self) -> dict[str, Any]:
        return {"url": self.url, "delay": 0, "articles": r"/\d{6}-\d+/", **self.routes}

    def config(self) -> dict[str, dict[str, Any]]:
        packaged = yaml.safe_load(Path(config.__file__).with_name("sites.yaml").read_bytes())
        switched_off = dict.fromkeys(packaged["news"], False)
        return {"sites.yaml": {"news": switched_off | {"news": self.site()}}}

    def expected(self, interval: Interval) -> set[str]:
        links = map(self.link, self.stories_of(interval))
        return {link.removeprefix("http://").rstrip("/") for link in links}

    def link(self, story: Story) -> str:
        dated = f"{self.url}/{story.time:%Y/%m/%d}/{story.slug}/"
        return dated if self.dated_links else super().link(story)

    def text(self, story: Story) -> list[str]:
        return [paragraph("news", story.slug, part) for part in range(2)]

    def story_page(self, story: Story, page: int) -> Response:
        return html(
            f"<article>{self._content(story)}</article>"
            f'<div id="comments"><p>{AUTHOR}: Salamat sa balita!</p></div>',
            f'<meta property="article:published_time" content="{story.time.isoformat()}">',
        )

    def answer(self, request: Request) -> Response:
        page = int(request.query.get("page", 1))
        match None if request.path in self.replaced else request.path:
            case "/wp-json/wp/v2/posts":
                return self._posts(request.query, page)
            case "/feed":
                items = "".join(
                    f"<item><link>{self.link(story)}?utm_source=rss</link>"
                    f"<pubDate>{format_datetime(story.time)}</pubDate></item>"
                    for story in islice(self.stories(), 10)
                )
                return xml('rss version="2.0"', f"<channel>{items}</channel>")
            case "/balita":
                onward = f'<a rel="next" href="?page={page + 1}">Susunod</a>'
                return html("".join(self._anchors(page)) + onward * bool(self._anchors(page + 1)))
            case "/scroll":
                return html('<img src="/logo.png"><script src="/scroll.js"></script>')
            case "/scroll.js":
                return Response(_SCROLLER.encode(), headers={"Content-Type": "text/javascript"})
            case "/more":
                return Response(json.dumps(self._anchors(page)).encode())
        return super().answer(request)

    def _content(self, story: Story) -> str:
        return "".join(f"<p>{text}</p>\n" for text in self.text(story))

    def _anchors(self, page: int) -> list[str]:
        stories = islice(self.stories(), (page - 1) * self.page_size, page * self.page_size)
        return [f'<a href="{self.link(story)}">Basahin</a>' for story in stories]

    def _posts(self, query: dict[str, str], page: int) -> Response:
        """WordPress compares `after` and `before` with the site's own time."""
        after, before = (
            datetime.fromisoformat(query[name]).replace(tzinfo=UTC) - _MANILA
            if name in query
            else default
            for name, default in [("after", now() - timedelta(days=62)), ("before", now())]
        )
        found = sorted(story for story in self.stories(after) if after < story.time < before)
        size = int(query.get("per_page", 10))
        pages = math.ceil(len(found) / size)
        if found and page > pages:
            return json_response({"code": "rest_post_invalid_page_number"}, 400)
        posts = [
            {
                "link": self.link(story),
                "date_gmt": f"{story.time:%FT%T}",
                "content": {"rendered": self._content(story), "protected": False},
            }
            for story in found[(page - 1) * size : page * size]
        ]
        headers = {"X-WP-Total": str(len(found)), "X-WP-TotalPages": str(pages)}
        return json_response(posts, headers=headers)


class Forum(_Site):
    """Each thread has two pages of one post."""

    source = "forums"

    def config(self) -> dict[str, dict[str, Any]]:
        site = {"url": self.url, "delay": 0, "sitemaps": ["/sitemap.xml"]}
        return {"sites.yaml": {"forums": {"forums": site | {"post": ".post", "text": ".body"}}}}

    def expected(self, interval: Interval) -> set[str]:
        """Any thread that was active since the interval began may have posts in it."""
        return {
            f"{self.link(story).removeprefix('http://').rstrip('/')}#{hex_key(text)}"
            for story in self.stories(interval.start)
            for text in self.posts(story)
        }

    def posts(self, story: Story) -> list[str]:
        return [paragraph("forum", story.slug, page, sentences=1) for page in range(2)]

    def story_page(self, story: Story, page: int) -> Response:
        posts = self.posts(story)
        return html(
            f'<div class="post"><b>{AUTHOR}</b><time datetime="{story.time.isoformat()}"></time>'
            f'<div class="body"><blockquote>Sabi ni {AUTHOR}: Tama!</blockquote>'
            f"{posts[page - 1]}</div></div>"
            + f'<a class="next" href="?page={page + 1}">Susunod</a>'
            * (page < len(posts))
        )


def _month(digits: str) -> Interval:
    return MONTHLY.around(datetime.strptime(digits, "%Y%m"))
