"""Wikipedia's dump server and the revisions in its API."""

import bz2
import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any
from xml.sax.saxutils import escape

from filwordnet.sources.interval import MONTHLY, TWO_MONTHLY, Interval, now
from standins.server import Request, Response, StandIn, json_response
from standins.text import paragraph
from standins.timeline import AUTHOR

_FOUNDED = datetime(2003, 12, 1, tzinfo=UTC)
_DUMP_FILE = "tlwiki-p1p9.xml.bz2"
_PER_INTERVAL = 1_000_000  # page ids set aside for each interval's edits


@dataclass(frozen=True)
class Revision:
    page: int
    id: int
    parent: int
    time: datetime
    text: str | None  # None if hidden
    tags: tuple[str, ...] = ()


def article(*seed: object) -> str:
    return (
        "{{Infobox|pangalan=Halimbawa}}\n[[Talaksan:Larawan.jpg|thumb|200px|Isang larawan]]\n"
        f"{paragraph('wikipedia', *seed)}<ref>Isang sanggunian.</ref>\n\n[[Kategorya:Halimbawa]]"
    )


def dump_xml(pages: Iterable[tuple[int, str]]) -> Iterator[bytes]:
    """Articles by id, as MediaWiki exports them."""
    yield b'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">'
    for number, text in pages:
        redirect = '<redirect title="Iba" />' * text.startswith("#REDIRECT")
        yield (
            f"<page><title>Pahina {number}</title><ns>0</ns><id>{number}</id>{redirect}"
            f"<revision><id>{number}0</id><timestamp>2020-02-02T00:00:00Z</timestamp>"
            f"<contributor><username>{AUTHOR}</username><id>7</id></contributor>"
            f'<text xml:space="preserve">{escape(text)}</text></revision></page>'
        ).encode()
    yield b"</mediawiki>"


class Wikipedia(StandIn):
    """Half of `volume` is in the dump, and half is pages that each interval edits."""

    source = "wikipedia"
    page_size = 500

    def __init__(self, volume: int = 6) -> None:
        super().__init__(volume)
        # This month's dump is unfinished, as on the day of a scheduled run.
        self.dump_day = MONTHLY.around(MONTHLY.around(now()).start - timedelta(days=1)).start
        self.revisions: dict[int, Revision] = {}
        self._edited: set[Interval] = set()

    @cached_property
    def dump(self) -> bytes:
        pages = ((number, article(number)) for number in range(1, self.volume // 2 + 1))
        return bz2.compress(b"".join(dump_xml(pages)))

    def config(self) -> dict[str, dict[str, Any]]:
        return {"sources.yaml": {"wikipedia": {"url": self.url, "dumps_url": self.url, "pause": 0}}}

    def expected(self, interval: Interval) -> set[str]:
        return set(map(str, [*range(1, self.volume // 2 + 1), *self._edited_pages(interval)]))

    def answer(self, request: Request) -> Response:
        if not request.headers.get("User-Agent", "").startswith("FilWordNet/"):
            return Response(b"Please set a user-agent.", 403)
        folder = f"/other/mediawiki_content_current/tlwiki/{self.dump_day:%F}/xml/bzip2/"
        match request.path.removeprefix(folder):
            case "SHA256SUMS":
                return Response(f"{hashlib.sha256(self.dump).hexdigest()}  {_DUMP_FILE}\n".encode())
            case name if name == _DUMP_FILE:
                return Response(self.dump)
            case "/w/api.php" if "revids" in request.query:
                return json_response(self._texts(request.query["revids"].split("|")))
            case "/w/api.php":
                return json_response(self._listing(request.query))
        return Response(b"Not Found", 404)

    def _edited_pages(self, interval: Interval) -> range:
        first = max(1, (interval.start - _FOUNDED).days) * _PER_INTERVAL
        return range(first, first + self.volume - self.volume // 2)

    def _edit(self, interval: Interval) -> None:
        """Each page had one paragraph, and gains another."""
        pages = self._edited_pages(interval) if interval not in self._edited else range(0)
        self._edited.add(interval)
        for place, page in enumerate(pages):
            time = interval.start + (interval.end - interval.start) * place / len(pages)
            old = Revision(page, 2 * page, 0, _FOUNDED, article(page))
            text = f"{paragraph('edit', page)}\n\n{old.text}"
            self.revisions |= {
                old.id: old,
                old.id + 1: Revision(page, old.id + 1, old.id, time, text),
            }

    def _listing(self, query: dict[str, str]) -> dict[str, Any]:
        start = datetime.fromisoformat(query.get("arvstart", now().isoformat()))
        end = datetime.fromisoformat(query.get("arvend", now().isoformat()))
        self._edit(TWO_MONTHLY.around(start))
        found = [edit for edit in self.revisions.values() if start <= edit.time <= end]
        found.sort(key=lambda edit: edit.time)
        first = int(query.get("arvcontinue", 0))
        pages: dict[int, list[dict[str, Any]]] = {}
        for edit in found[first : first + self.page_size]:
            pages.setdefault(edit.page, []).append(
                {
                    "revid": edit.id,
                    "parentid": edit.parent,
                    "timestamp": f"{edit.time:%FT%TZ}",
                    "tags": edit.tags,
                }
            )
        listed = [{"pageid": page, "revisions": edits, "ns": 0} for page, edits in pages.items()]
        body: dict[str, Any] = {"query": {"allrevisions": listed}}
        if first + self.page_size < len(found):
            body["continue"] = {"arvcontinue": str(first + self.page_size), "continue": "-||"}
        return body

    def _texts(self, ids: list[str]) -> dict[str, Any]:
        if len(ids) > 50:
            return {"error": {"code": "toomanyvalues", "info": "The limit is 50."}}
        pages: dict[int, list[dict[str, Any]]] = {}
        for edit in filter(None, (self.revisions.get(int(number)) for number in ids)):
            main = {"texthidden": True} if edit.text is None else {"content": edit.text}
            pages.setdefault(edit.page, []).append({"revid": edit.id, "slots": {"main": main}})
        return {"query": {"pages": [{"pageid": k, "revisions": v} for k, v in pages.items()]}}
