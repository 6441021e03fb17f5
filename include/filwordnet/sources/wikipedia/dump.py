"""Streams the articles out of a MediaWiki XML dump, of any schema version."""

import bz2
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree


class Article(NamedTuple):
    page: int
    revision: int
    wikitext: str


def read_dump(path: Path) -> Iterator[Article]:
    """The pages of the main namespace that are not redirects, in constant memory."""
    with bz2.open(path) as file:
        for _, page in etree.iterparse(file, tag="{*}page", resolve_entities=False):
            if page.findtext("{*}ns") == "0" and page.find("{*}redirect") is None:
                revision = page.findall("{*}revision")[-1]
                yield Article(
                    page=int(page.findtext("{*}id")),
                    revision=int(revision.findtext("{*}id")),
                    wikitext=revision.findtext("{*}text") or "",
                )
            page.clear()
            while page.getprevious() is not None:
                del page.getparent()[0]
