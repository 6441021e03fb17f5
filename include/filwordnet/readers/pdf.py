"""The text layer of a PDF, as paragraphs."""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from filwordnet import limits
from filwordnet.errors import BadInput
from filwordnet.readers.files import open_seekable
from filwordnet.readers.prose import unwrap

# PDFium joins a word that a hyphen broke across lines, and leaves one of these marks there.
_BROKEN_WORD = re.compile(r"\b(\w+)(?:[\x02\ufffe]\n?|-\n)(\w+)")
_WORD = re.compile(r"\w+(?:-\w+)*")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:(?:page|pahina) )?(?:\d+|[ivx]+)(?: (?:of|ng) \d+)?\W*")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_EDGE_LINES = 2
_SCAN = "it has no text layer, as a scan has none. Run OCR on it first, for instance with ocrmypdf"


def pdf_paragraphs(path: Path) -> list[str]:
    pages = _pages(path)
    # A scan may still carry a typed cover, or a scanner's stamp on each page.
    bodies = _without_running_heads(pages)
    if sum(map(bool, bodies)) < max(1, len(pages) / 4):
        raise BadInput(_SCAN)
    text = "\n".join(line for page in bodies for line in page)
    return unwrap(_mend_words(text.translate(_LIGATURES))).splitlines()


def _pages(path: Path) -> list[list[str]]:
    with open_seekable(path) as file:
        # -P: a module in the folder that is being imported must not be run.
        command = [sys.executable, "-P", "-m", "filwordnet.readers.pdf_pages"]
        ended = subprocess.run(command, stdin=file, capture_output=True, check=False)
    if ended.returncode:
        raise BadInput(
            f"it is damaged, or takes over {limits.megabytes(limits.PDF_MEMORY_BYTES)} of memory "
            "to read, which is the limit"
        )
    if isinstance(pages := json.loads(ended.stdout), str):
        raise BadInput(pages)
    return pages


def _without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    """Page numbers and repeated titles would land inside a sentence that crosses a page."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "", line).strip()

    edges = Counter(
        line for page in pages for line in set(map(shape, page[:_EDGE_LINES] + page[-_EDGE_LINES:]))
    )

    def is_furniture(line: str) -> bool:
        return bool(_PAGE_NUMBER.fullmatch(line)) or edges[shape(line)] >= repeats

    repeats = 2 if len(pages) <= 3 else 3
    return [
        [
            line
            for index, line in enumerate(page)
            if _EDGE_LINES <= index < len(page) - _EDGE_LINES or not is_furniture(line)
        ]
        for page in pages
    ]


def _mend_words(text: str) -> str:
    """A line's last hyphen is the word's own (mag-aral) or the typesetter's (kara-niwan)."""
    written = set(_WORD.findall(text.lower()))

    def mend(match: re.Match[str]) -> str:
        left, right = match.groups()
        joined, hyphenated = left + right, f"{left}-{right}"
        if (joined.lower() in written) != (hyphenated.lower() in written):
            keep = hyphenated.lower() in written
        else:
            # Filipino syllables never break between a consonant and a vowel.
            before_vowel = left[-1].lower() not in "aeiou" and right[0] in "aeiou"
            repeated = len(right) > 3 and left.lower().endswith(right.lower())
            keep = before_vowel or repeated or not (right[0].islower() or left.isupper())
        return hyphenated if keep else joined

    return _BROKEN_WORD.sub(mend, text)
