"""Opens a file's bytes, compressed or not, within the size limits."""

import bz2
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

from filwordnet.errors import BadInput
from filwordnet.readers import limits

_COMPRESSED_SUFFIXES = {".gz", ".gzip", ".zst", ".bz2", ".xz"}
# Reddit's dumps are written with a 2 GB window, which zstd refuses unless asked.
_LONG_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\x28\xb5\x2f\xfd": lambda file: zstd.open(file, options=_LONG_WINDOW),
    b"BZh9": bz2.open,
    b"\xfd7zXZ": lzma.open,
}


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
        excess = self._unpacked.tell() - limits.COMPRESSION_RATIO * self._packed.tell()
        if excess > limits.COMPRESSION_ALLOWANCE_BYTES:
            raise BadInput(
                f"it unpacks to over {limits.COMPRESSION_RATIO} times its size, which is the limit"
            )
        return size


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """The content decides on decompression, since browsers unpack files and keep the name."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise BadInput(f"it cannot be opened ({error.strerror})") from error
    with file:
        start = file.peek(8)
        for magic, decompress in _DECOMPRESSORS.items():
            if start.startswith(magic):
                with decompress(file) as unpacked:
                    yield io.BufferedReader(_Unpacked(file, unpacked), 2**16)
                return
        yield file


def read_bytes(path: Path) -> bytes:
    with open_bytes(path) as file:
        data = file.read(limits.WHOLE_FILE_BYTES + 1)
    if len(data) > limits.WHOLE_FILE_BYTES:
        raise BadInput(
            f"it is over {limits.megabytes(limits.WHOLE_FILE_BYTES)}, the limit for a file that "
            "is read whole. Split it"
        )
    return data


@contextmanager
def open_seekable(path: Path) -> Iterator[IO[bytes]]:
    with open_bytes(path) as file:
        if file.seekable():
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            copy.seek(0)
            yield copy


@contextmanager
def open_archive(path: Path, kind: str) -> Iterator[IO[bytes]]:
    """A format that is a zip inside: xlsx, DOCX or EPUB."""
    with open_seekable(path) as file, parsing(kind):
        if file.read(4) == b"\xd0\xcf\x11\xe0":
            raise BadInput(f"it has a password or an old Office format. Save it again as {kind}")
        # zipfile never yields more of a member than its declared size.
        unpacked = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
        if unpacked > limits.UNPACKED_ARCHIVE_BYTES:
            limit = limits.megabytes(limits.UNPACKED_ARCHIVE_BYTES)
            raise BadInput(f"it unpacks to {limits.megabytes(unpacked)}, and the limit is {limit}")
        file.seek(0)
        yield file
