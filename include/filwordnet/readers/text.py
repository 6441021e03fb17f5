"""Bytes to text."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

import chardet

from filwordnet import limits
from filwordnet.errors import BadInput
from filwordnet.readers.files import naming, open_bytes, read_bytes

# What Filipino text is saved in. No detector has a model of Filipino, so with more to choose
# from they take its accents for Hungarian or Latvian.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_BLOCK = 2**16
# Files joined end to end have a byte-order mark at each seam.
_MARK = "\ufeff"


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """A whole file with `\\n` line ends. A refusal names the file."""
    with naming(Path(path)):
        return decode(read_bytes(Path(path)), encoding)


def decode(data: bytes, encoding: str | None = None) -> str:
    with _decoding(io.BytesIO(data), encoding or _detect(io.BytesIO(data))) as text:
        return text.read().removeprefix(_MARK).replace(f"\n{_MARK}", "\n")


def detect_encoding(path: Path) -> str:
    with open_bytes(path) as file:
        return _detect(file)


def read_lines(path: Path, encoding: str) -> Iterator[str]:
    with open_bytes(path) as file, _decoding(file, encoding) as text:
        lines = iter(partial(text.readline, limits.LINE_CHARACTERS + 1), "")
        for number, line in enumerate(lines, 1):
            limits.check_line(len(line), "line", number)
            yield line.removeprefix(_MARK)


def head(lines: Iterable[str], characters: int = 200_000) -> list[str]:
    """The first lines: enough to tell a file's layout."""
    taken = []
    for line in lines:
        taken.append(line)
        if (characters := characters - len(line)) < 0:
            break
    return taken


def _detect(file: IO[bytes]) -> str:
    # The first ñ may come late in a file, and ASCII tells the detector nothing.
    blocks = iter(lambda: file.read(_BLOCK), b"")
    sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    sample += file.read(_BLOCK)
    found = chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]
    if found is None:
        raise BadInput("it is not text. If it is, name its encoding with --encoding")
    return found


@contextmanager
def _decoding(file: IO[bytes], encoding: str) -> Iterator[IO[str]]:
    try:
        yield io.TextIOWrapper(file, encoding)
    except UnicodeError as error:
        raise BadInput(
            f"it is not {encoding} text throughout. Name its encoding with --encoding"
        ) from error
    except LookupError as error:
        raise BadInput(f"'{encoding}' is not a known encoding") from error
