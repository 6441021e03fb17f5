"""Finds, downloads and streams the monthly XML dump."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from filwordnet import limits
from filwordnet.errors import BadInput
from filwordnet.readers.files import check_compression, open_bytes
from filwordnet.sources.failures import Refused, Transient
from filwordnet.sources.http import Http
from filwordnet.sources.interval import MONTHLY, now

_MONTHS_BACK = 4
_BLOCK = 2**16


@dataclass(frozen=True)
class Dump:
    day: str
    url: str
    checksums: dict[str, str]  # by file name


class WikiPage(NamedTuple):
    id: int
    revision: int
    wikitext: str  # empty unless the page is an article


def newest_dump(http: Http, base_url: str) -> Dump:
    """A dump is finished once it has its list of checksums."""
    folder = f"{base_url}/other/mediawiki_content_current/tlwiki"
    month = MONTHLY.around(now())
    for _ in range(_MONTHS_BACK):
        url = f"{folder}/{month.start:%F}/xml/bzip2"
        if (response := http.get(f"{url}/SHA256SUMS")).status_code != 404:
            http.require_success(response)
            rows = [line.split() for line in response.text.splitlines()]
            checksums = {row[1].lstrip("*"): row[0] for row in rows if _is_checksum(row)}
            if not checksums:
                raise Transient(f"{url}/SHA256SUMS lists no dump files.")
            return Dump(f"{month.start:%F}", url, checksums)
        month = MONTHLY.around(month.start - timedelta(days=1))
    raise Refused(f"{folder} has no finished dump from the last {_MONTHS_BACK} months.")


def _is_checksum(row: list[str]) -> bool:
    return len(row) == 2 and row[1].endswith(".bz2")


def download(http: Http, dump: Dump, folder: Path) -> list[Path]:
    """The dump's files, verified, so that a page missing from them is missing from the wiki."""
    paths: list[Path] = []
    for name, checksum in dump.checksums.items():
        paths.append(folder / f"{len(paths)}.xml.bz2")
        digest = hashlib.sha256()
        with (
            http.stream(f"{dump.url}/{name}", limit=limits.DUMP_BYTES) as response,
            paths[-1].open("wb") as file,
        ):
            http.require_success(response)
            for chunk in response.iter_bytes():
                digest.update(chunk)
                file.write(chunk)
        if digest.hexdigest() != checksum:
            raise Transient(f"{name} does not match its checksum.")
        if sum(path.stat().st_size for path in paths) > limits.DUMP_BYTES:
            raise Refused(f"The dump is over {limits.megabytes(limits.DUMP_BYTES)}, the limit.")
    return paths


def read_pages(path: Path) -> Iterator[WikiPage]:
    """Every page of a dump file of any schema version, in constant memory."""
    try:
        for page in _page_elements(path):
            is_article = page.findtext("{*}ns") == "0" and page.find("{*}redirect") is None
            yield WikiPage(
                id=int(page.findtext("{*}id")),
                revision=int(page.findtext("{*}revision/{*}id", "0")),
                wikitext=page.findtext("{*}revision/{*}text", "") if is_article else "",
            )
    except BadInput as error:
        raise Refused(f"The dump cannot be read: {error}.") from error
    except etree.XMLSyntaxError as error:
        raise Refused(f"The dump is not MediaWiki XML in bzip2: {error}") from error


def _page_elements(path: Path) -> Iterator[etree._Element]:
    check_compression(path)
    parser = etree.XMLPullParser(tag="{*}page", resolve_entities=False)
    number, size = 1, 0
    with open_bytes(path) as file:
        while block := file.read(_BLOCK):
            limits.check_line(size := size + len(block), "page", number)
            parser.feed(block)
            for _, page in parser.read_events():
                yield page
                number, size = number + 1, 0
                page.clear()
                while page.getprevious() is not None:
                    del page.getparent()[0]
    parser.close()
