"""Reads `sites.yaml`: where each site lists its articles, and where their text is."""

import re
from datetime import date
from typing import Annotated, Any, Self
from urllib.parse import urldefrag, urljoin, urlsplit

from cssselect import SelectorError
from parsel import css2xpath
from pydantic import (
    AfterValidator,
    Field,
    HttpUrl,
    StringConstraints,
    field_validator,
    model_validator,
)
from w3lib.url import canonicalize_url

from filwordnet.sources.settings import Section, read_config

# In order of preference: the first ones date their articles and reach furthest back.
ROUTES = ("wordpress", "sitemaps", "pages", "scroll", "feeds")
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid)=")


def _valid_selector(selector: str) -> str:
    try:
        css2xpath(selector)
    except SelectorError as error:
        raise ValueError(f"not a CSS selector: {error}") from error
    return selector


Css = Annotated[str, AfterValidator(_valid_selector)]
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,50}$")]


class Site(Section):
    url: HttpUrl
    wordpress: bool = False
    sitemaps: list[str] = Field(default_factory=list)
    pages: list[str] = Field(default_factory=list)
    scroll: list[str] = Field(default_factory=list)
    feeds: list[str] = Field(default_factory=list)
    articles: re.Pattern[str] | None = None
    next: Css = "[rel=next], a.next"
    text: Css | None = None
    post: Css | None = None
    published: Css | None = None
    since: date | None = None
    hosts: list[str] = Field(default_factory=list)
    domain: str | None = None
    delay: float | None = Field(None, ge=0)

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if not self.routes():
            raise ValueError(f"give at least one of {', '.join(ROUTES)}")
        if (self.pages or self.scroll) and not self.articles:
            raise ValueError("pages and scroll need `articles`, a pattern for articles' addresses")
        if self.post and not self.text:
            raise ValueError("post needs `text`, so that authors' names stay out")
        for url in (url for urls in self.routes().values() for url in urls):
            if not self.holds(url):
                raise ValueError(f"{url} is not on this site; add its host to `hosts`")
        return self

    def routes(self) -> dict[str, list[str]]:
        """The addresses of each route that the site has."""
        paths = {route: getattr(self, route) for route in ROUTES}
        paths["wordpress"] = ["wp-json/wp/v2/posts"] * self.wordpress
        home = str(self.url).rstrip("/") + "/"
        return {route: [urljoin(home, p) for p in found] for route, found in paths.items() if found}

    def holds(self, url: str) -> bool:
        """Whether an address is on the site's host, on one of `hosts`, or below either."""
        host = _host(url)
        hosts = [_host(str(self.url)), *(_host(f"//{other}") for other in self.hosts)]
        return url.startswith(("http://", "https://")) and any(
            host == own or host.endswith(f".{own}") for own in hosts
        )

    def is_article(self, url: str) -> bool:
        return self.holds(url) and (not self.articles or bool(self.articles.search(url)))


class Forum(Site):
    text: Css  # guessing at the text would take the authors' names with it


class Sites(Section):
    delay: float = Field(ge=0)
    minutes_per_turn: float = Field(gt=0)
    news: dict[Name, Site]
    forums: dict[Name, Forum]

    @field_validator("news", "forums", mode="before")
    @classmethod
    def _switched_on(cls, sites: Any) -> Any:
        """A lab's file turns a packaged site off by setting it to false."""
        if not isinstance(sites, dict):
            return sites
        return {name: site for name, site in sites.items() if site is not False}


def read_sites() -> Sites:
    return read_config("sites.yaml", Sites)


def page_id(url: str) -> str:
    """The same for every spelling of an address that sitemaps, feeds and links use."""
    parts = urlsplit(canonicalize_url(urldefrag(url).url))
    query = "&".join(pair for pair in parts.query.split("&") if not _TRACKING.match(pair))
    return f"{_host(url)}{parts.path.rstrip('/')}{'?' * bool(query)}{query}"


def _host(url: str) -> str:
    try:
        return urlsplit(url).netloc.lower().removeprefix("www.")
    except ValueError:
        return ""
