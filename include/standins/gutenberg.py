"""A Project Gutenberg mirror: the catalogue, and each book's plain text."""

import re
import textwrap
from typing import Any

from filwordnet.sources.interval import Interval
from standins.server import Request, Response, StandIn
from standins.text import paragraph

# Books that a collector must pass over.
ENGLISH, RECORDING, COPYRIGHTED, WITHOUT_TEXT = 1, 2, 3, 4
_FIRST_BOOK = 100


class Gutenberg(StandIn):
    """`volume` books of one passage each."""

    source = "gutenberg"

    @property
    def books(self) -> range:
        return range(_FIRST_BOOK, _FIRST_BOOK + self.volume)

    def config(self) -> dict[str, dict[str, Any]]:
        return {"sources.yaml": {"gutenberg": {"url": self.url, "pause": 0}}}

    def expected(self, interval: Interval) -> set[str]:
        return {f"{number}#1" for number in self.books}

    def answer(self, request: Request) -> Response:
        if request.path == "/cache/epub/feeds/pg_catalog.csv":
            return Response(self._catalogue().encode())
        match = re.fullmatch(r"/cache/epub/(\d+)/pg\1\.txt", request.path)
        if not match or int(match[1]) == WITHOUT_TEXT:
            return Response(b"Not Found", 404)
        return Response(_book(int(match[1])).replace("\n", "\r\n").encode("utf-8-sig"))

    def _catalogue(self) -> str:
        rows = [
            (ENGLISH, "Text", "en"),
            (RECORDING, "Sound", "tl"),
            (COPYRIGHTED, "Text", "tl"),
            (WITHOUT_TEXT, "Text", "tl"),
            *((number, "Text", "tl" if number % 2 else "es; tl") for number in self.books),
        ]
        return "Text#,Type,Issued,Title,Language,Authors,Subjects,LoCC,Bookshelves\r\n" + "".join(
            f'{number},{kind},2005-03-01,"Aklat {number},\nikalawang limbag",{language},,,PL,\r\n'
            for number, kind, language in rows
        )


def _book(number: int) -> str:
    notice = "** This is a COPYRIGHTED Project Gutenberg eBook. **" * (number == COPYRIGHTED)
    body = "\n\n".join(textwrap.fill(paragraph("gutenberg", number, part)) for part in range(5))
    return (
        f"The Project Gutenberg eBook of Aklat {number}\n\n{notice}\n\n"
        f"*** START OF THE PROJECT GUTENBERG EBOOK AKLAT {number} ***\n\n{body}\n\n"
        f"*** END OF THE PROJECT GUTENBERG EBOOK AKLAT {number} ***\n\nThe licence follows.\n"
    )
