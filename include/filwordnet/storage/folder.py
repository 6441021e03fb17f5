"""A data directory on a local or network file system."""

import io
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.fs

from filwordnet.storage.listing import Entry

_SCRATCH = re.compile(r"\.[0-9a-f]{32}\.tmp")


class Folder:
    requests_at_once = 1
    failures: tuple[type[Exception], ...] = (OSError,)

    def __init__(self, location: str) -> None:
        self.root = str(Path(location).expanduser().resolve())
        self.arrow = pyarrow.fs.LocalFileSystem()

    def read(self, path: str) -> bytes:
        return Path(path).read_bytes()

    def open(self, path: str) -> IO[bytes]:
        return Path(path).open("rb")

    def upload(self, path: str, source: Path) -> None:
        with source.open("rb") as file:
            self._write(path, file, replace=True)

    def write(self, path: str, data: bytes, *, replace: bool) -> None:
        self._write(path, io.BytesIO(data), replace=replace)

    def _write(self, path: str, data: IO[bytes], *, replace: bool) -> None:
        target = Path(path)
        scratch = target.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            with _new_file(scratch) as file:
                shutil.copyfileobj(data, file)
                file.flush()
                os.fsync(file.fileno())
            # Both are atomic, and a link fails if the name is taken.
            (os.replace if replace else _link)(scratch, target)
            _sync(target.parent)
        finally:
            scratch.unlink(missing_ok=True)

    def open_table(self, path: str) -> pa.NativeFile:
        return pa.OSFile(path)

    def find(self, path: str) -> list[str]:
        return [file.path for file in _files(path) if not file.name.startswith(".")]

    def entries(self, path: str) -> dict[str, Entry]:
        return _entries(self.find(path))

    def unfinished(self) -> dict[str, Entry]:
        return _entries([file.path for file in _files(self.root) if _SCRATCH.fullmatch(file.name)])

    def exists(self, path: str) -> bool:
        return Path(path).exists()

    def stamp(self, path: str) -> object:
        return _entry(path).stamp

    def delete(self, path: str) -> None:
        Path(path).unlink(missing_ok=True)
        # As on S3, a folder goes with its last object.
        with suppress(OSError):
            for folder in Path(path).relative_to(self.root).parents[:-2]:
                (self.root / folder).rmdir()


def _new_file(path: Path) -> IO[bytes]:
    for _ in range(3):
        try:
            return path.open("wb")
        except FileNotFoundError:
            # A deletion may take the empty folder away again.
            with suppress(FileExistsError, FileNotFoundError):
                path.parent.mkdir(parents=True)
    return path.open("wb")


def _link(scratch: Path, target: Path) -> None:
    try:
        os.link(scratch, target)
    except FileExistsError:
        # NFS repeats a request whose answer was lost.
        if scratch.stat().st_nlink < 2:
            raise


def _sync(folder: Path) -> None:
    """Make a new name outlast a power cut, where the file system can be asked to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _files(folder: str) -> Iterator[os.DirEntry[str]]:
    """A folder that may not be read is an error, not an empty one."""
    try:
        found = list(os.scandir(folder))
    except (FileNotFoundError, NotADirectoryError):
        return
    for entry in found:
        if not entry.is_dir():
            yield entry
        elif not entry.name.startswith("."):
            yield from _files(entry.path)


def _entries(paths: list[str]) -> dict[str, Entry]:
    entries = {}
    for path in paths:
        with suppress(FileNotFoundError):
            entries[path] = _entry(path)
    return entries


def _entry(path: str) -> Entry:
    status = Path(path).stat()
    return Entry(
        status.st_size, status.st_mtime, (status.st_ino, status.st_size, status.st_mtime_ns)
    )
