"""Reads the PDF on standard input, and prints the lines of its pages or the cause of a refusal.

It is a process of its own, since PDFium unpacks streams of any size and aborts without memory.
"""

import json
import os
import resource
import sys
from contextlib import closing, suppress
from typing import IO

import pypdfium2

from filwordnet import limits
from filwordnet.errors import BadInput
from filwordnet.readers.files import parsing


def _pages(file: IO[bytes]) -> list[list[str]]:
    try:
        pdf = pypdfium2.PdfDocument(file)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise BadInput("it has a password. Save a copy without one") from error
        raise
    pages, characters = [], 0
    for page in pdf:
        with closing(page):
            text = page.get_textpage().get_text_range()
        # Many pages may show one stream.
        limits.check_unpacked(characters := characters + len(text), os.fstat(file.fileno()).st_size)
        pages.append([line.strip() for line in text.splitlines() if line.strip()])
    return pages


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # a lower cap is set already, or the system has none
        resource.setrlimit(resource.RLIMIT_AS, (limits.PDF_MEMORY_BYTES,) * 2)
    try:
        with parsing("PDF"):
            print(json.dumps(_pages(sys.stdin.buffer)))
    except BadInput as error:
        print(json.dumps(str(error)))


if __name__ == "__main__":
    main()
