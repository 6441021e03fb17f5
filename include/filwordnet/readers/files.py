"""Opens a file's bytes, compressed or not, within the size limits."""

import bz2
import copy
import gzip
import io
import lzma
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from backports import zstd

from filwordnet import limits
from filwordnet.errors import BadInput

_COMPRESSED_SUFFIXES = {".gz", ".gzip", ".zst", ".bz2", ".xz"}
# Reddit's dumps are written with a 2 GB window, which zstd refuses unless asked.
_LONG_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\x28\xb5\x2f\xfd": lambda file: zstd.open(file, options=_LONG_WINDOW),
    **{b"BZh%d" % level: bz2.open for level in range(1, 10)},
    b"\xfd7zXZ": lzma.open,
}
_BLOCK = 4 * limits.MB
_USUAL_RATIO = 20


def plain_name(path: Path) -> Path:
    """The file's name without its compression suffix."""
    return Path(path.stem if path.suffix.lower() in _COMPRESSED_SUFFIXES else path.name)


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Name a parser's failure as the file's. On damaged input they raise errors of any type."""
    try:
        yield
    except BadInput:
        raise
    except MemoryError as error:
        raise BadInput("there is not enough memory to read it") from error
    except Exception as error:
        raise BadInput(f"it is damaged, cut short or not {kind} ({error})") from error


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before the cause of a refusal."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error


class _Unpacked(io.RawIOBase):
    def __init__(self, packed: IO[bytes], unpacked: io.BufferedIOBase) -> None:
        self._packed, self._unpacked = packed, unpacked

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with parsing("a compressed file"):
            size = self._unpacked.readinto(buffer)
        limits.check_unpacked(self._unpacked.tell(), self._packed.tell())
        return size


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    with _open(path) as file, _unpacking(file) as content:
        yield content


def _open(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise BadInput(f"it cannot be opened ({error.strerror})") from error


@contextmanager
def _unpacking(file: io.BufferedReader) -> Iterator[IO[bytes]]:
    """The content decides on decompression, since browsers unpack files and keep the name."""
    start = file.peek(8)
    for magic, decompress in _DECOMPRESSORS.items():
        if start.startswith(magic):
            with decompress(file) as unpacked:
                yield io.BufferedReader(_Unpacked(file, unpacked), 2**16)
            return
    yield file


def check_compression(path: Path) -> None:
    """Unpacks ahead while the ratio is odd. A parser would take minutes to reach the limit."""
    with _open(path) as file, _unpacking(file) as content:
        unpacked = 0
        while block := content.read(_BLOCK):
            if (unpacked := unpacked + len(block)) < _USUAL_RATIO * file.tell():
                break


def check_size(path: Path, limit: int, kind: str) -> None:
    """For a file that is read piece by piece, and whose pieces are all kept."""
    with open_bytes(path) as file:
        size = 0
        while block := file.read(_BLOCK):
            _check_whole(size := size + len(block), limit, kind)


def read_bytes(path: Path) -> bytes:
    with open_bytes(path) as file:
        data = file.read(limits.WHOLE_FILE_BYTES + 1)
    _check_whole(len(data), limits.WHOLE_FILE_BYTES, "a file that is read whole")
    return data


def _check_whole(size: int, limit: int, kind: str) -> None:
    if size > limit:
        raise BadInput(f"it is over {limits.megabytes(limit)}, the limit for {kind}. Split it")


@contextmanager
def open_seekable(path: Path) -> Iterator[IO[bytes]]:
    with open_bytes(path) as file:
        if file.seekable():
            yield file
            return
        with tempfile.TemporaryFile() as unpacked:
            shutil.copyfileobj(file, unpacked)
            unpacked.seek(0)
            yield unpacked


@contextmanager
def open_archive(path: Path, kind: str) -> Iterator[IO[bytes]]:
    """A format that is a zip inside: xlsx, DOCX or EPUB."""
    with open_seekable(path) as file, parsing(kind):
        if file.read(4) == b"\xd0\xcf\x11\xe0":
            raise BadInput(f"it has a password or an old Office format. Save it again as {kind}")
        archive = zipfile.ZipFile(file)
        unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > limits.UNPACKED_ARCHIVE_BYTES:
            limit = limits.megabytes(limits.UNPACKED_ARCHIVE_BYTES)
            raise BadInput(f"it unpacks to {limits.megabytes(unpacked)}, and the limit is {limit}")
        limits.check_unpacked(unpacked, path.stat().st_size)
        for member in archive.infolist():
            _check_stated_size(archive, member)
        file.seek(0)
        yield file


def _check_stated_size(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> None:
    """Asked for a whole member, zipfile unpacks it first and cuts it to its stated size after."""
    # These formats allow no other method, and zipfile would unpack one in a single step.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(f"{member.filename[:80]!r} is not packed with deflate")
    longer = copy.copy(member)
    longer.file_size += 1
    with archive.open(longer) as content:
        if sum(map(len, iter(lambda: content.read(_BLOCK), b""))) > member.file_size:
            raise zipfile.BadZipFile(f"{member.filename[:80]!r} is larger than it states")
