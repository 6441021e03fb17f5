"""The data directory, local or on S3: write-once objects and conditional pointers."""

import errno
import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeVar

import pyarrow as pa

from filwordnet.errors import Conflict, Damaged, FilWordNetError, Missing, Unavailable
from filwordnet.storage.folder import Folder
from filwordnet.storage.listing import Entry
from filwordnet.storage.seals import check_text, json_bytes, parquet_bytes, text_bytes
from filwordnet.storage.tables import TableFile

if TYPE_CHECKING:
    from filwordnet.storage.bucket import Bucket

__all__ = ["Entry", "Store", "json_bytes", "parquet_bytes", "text_bytes"]

FORMAT_VERSION = 1
DEFAULT_HOME = "filwordnet-data"
FORMAT_FILE = "format.json"
# No seal: every later version must be able to write one that this version reads.
FORMAT_MARKER = json.dumps({"version": FORMAT_VERSION}, indent=1).encode()
Item = TypeVar("Item")
Result = TypeVar("Result")


class Store:
    """One data directory. Names are relative paths with forward slashes."""

    def __init__(self, location: str | Path | None = None, *, to_mend: bool = False) -> None:
        """One that is opened `to_mend` may have a damaged `format.json`."""
        where = str(location or os.environ.get("FILWORDNET_HOME") or DEFAULT_HOME)
        self.is_local = not where.startswith("s3://")
        if "://" in where and self.is_local:
            raise FilWordNetError(f"{where}: a data directory is a local path or an s3:// URL.")
        self._backend = Folder(where) if self.is_local else _bucket(where)
        self.location = self._backend.root if self.is_local else where.rstrip("/")
        self._checked: dict[str, object] = {}
        self._marked = False
        try:
            self.check_format()
        except Damaged:
            if not to_mend:
                raise

    def check_format(self) -> None:
        """Refuse a newer format. Whatever stays open asks again, as a colleague may upgrade."""
        try:
            marker = self.read_json(FORMAT_FILE)
        except Missing:
            return
        if not isinstance(marker, dict) or not isinstance(found := marker.get("version"), int):
            raise Damaged(self.address(FORMAT_FILE), "it names no version")
        if found > FORMAT_VERSION:
            raise FilWordNetError(
                f"{self.location} has format {found}, and this FilWordNet reads up to "
                f"{FORMAT_VERSION}. Upgrade FilWordNet."
            )
        self._marked = True

    def address(self, name: str) -> str:
        """The path or URL by which a person finds the object."""
        return f"{self.location}/{name}"

    def _path(self, name: str) -> str:
        return f"{self._backend.root}/{name}"

    @contextmanager
    def _trying(self, action: str, name: str) -> Iterator[str]:
        """Gives the backend's path, and words its failures."""
        try:
            yield self._path(name)
        except FileExistsError:
            raise
        except self._backend.failures as error:
            if isinstance(error, FileNotFoundError) and action == "read":
                raise Missing.named(self.address(name)) from None
            cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                cause = "the disk is full. Nothing stored is lost: make room, and run it again"
            message = f"Could not {action} {self.address(name)}: {cause.rstrip('.')}."
            raise Unavailable(message) from error

    def each(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """`work` for every item: on S3 several at once, since each waits for an answer."""
        if self._backend.requests_at_once == 1:
            return list(map(work, items))
        with ThreadPoolExecutor(self._backend.requests_at_once) as pool:
            return list(pool.map(work, items))

    def exists(self, name: str) -> bool:
        with self._trying("look for", name) as path:
            return self._backend.exists(path)

    def stamp(self, name: str) -> object:
        """Changes when the object is replaced. None if it is absent."""
        try:
            with self._trying("read", name) as path:
                return self._backend.stamp(path)
        except Missing:
            return None

    def names(self, folder: str) -> list[str]:
        """Every object below a folder, sorted."""
        with self._trying("list", folder) as path:
            root = self._path("")
            return sorted(found.removeprefix(root) for found in self._backend.find(path))

    def entries(self, folder: str = "") -> dict[str, Entry]:
        """As `names`, each with its size and time."""
        with self._trying("list", folder) as path:
            return self._by_name(self._backend.entries(path))

    def unfinished(self) -> dict[str, Entry]:
        """The hidden files of writes that are under way, or were killed."""
        with self._trying("list", ""):
            return self._by_name(self._backend.unfinished())

    def _by_name(self, entries: dict[str, Entry]) -> dict[str, Entry]:
        root = self._path("")
        return {path.removeprefix(root): entries[path] for path in sorted(entries)}

    def read(self, name: str) -> bytes:
        with self._trying("read", name) as path:
            return self._backend.read(path)

    def open(self, name: str) -> IO[bytes]:
        """An object that may be too large to read whole."""
        with self._trying("read", name) as path:
            return self._backend.open(path)

    def download(self, name: str, target: Path) -> None:
        with self.open(name) as source, self._trying("copy", name), target.open("wb") as copy:
            shutil.copyfileobj(source, copy)

    def digest(self, name: str) -> str:
        """Its SHA-256."""
        with self.open(name) as file, self._trying("read", name):
            return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]

    def create(self, name: str, data: bytes) -> bool:
        """Write an object whole, unless it exists. Tells whether this call wrote it."""
        if not self._marked:
            self._mark()
        return self._create(name, data)

    def _create(self, name: str, data: bytes) -> bool:
        try:
            with self._trying("write", name) as path:
                self._backend.write(path, data, replace=False)
        except FileExistsError:
            return False
        return True

    def _mark(self) -> None:
        if self._create(FORMAT_FILE, FORMAT_MARKER) and self._create(FORMAT_FILE, FORMAT_MARKER):
            self.delete(FORMAT_FILE)
            raise FilWordNetError(
                f"{self.location} ignores conditional writes (If-None-Match), so two runs could "
                "overwrite each other's work. Use a store that has them."
            )
        self.check_format()

    def replace(self, name: str, data: bytes) -> None:
        """Overwrite an object atomically. Only a purge, a report and a restore have reason to."""
        with self._trying("write", name) as path:
            self._backend.write(path, data, replace=True)

    def upload(self, name: str, source: Path) -> None:
        """As `replace`, from a file that may be too large to read whole."""
        with self._trying("write", name) as path:
            self._backend.upload(path, source)

    def delete(self, name: str) -> None:
        with self._trying("delete", name) as path:
            self._backend.delete(path)

    def read_json(self, name: str) -> Any:
        data = self.read(name)
        try:
            check_text(data)
            return json.loads(data)
        except ValueError as error:
            raise Damaged(self.address(name), str(error)) from error

    def read_jsons(self, names: Iterable[str]) -> list[Any]:
        return self.each(self.read_json, names)

    def create_json(self, name: str, value: Any) -> bool:
        return self.create(name, json_bytes(value))

    def open_table(self, name: str) -> TableFile:
        with self._trying("read", name) as path:
            file = self._backend.open_table(path)
        return TableFile(file, self.address(name))

    def read_table(self, name: str, columns: Sequence[str] | None = None) -> pa.Table:
        with self.open_table(name) as file:
            return file.read(columns)

    def create_table(self, name: str, table: pa.Table) -> bool:
        return self.create(name, parquet_bytes(table))

    def dataset(self, names: Sequence[str], schema: pa.Schema) -> Any:
        """Several Parquet objects as one Arrow dataset, for scans that stream.

        They are checked first, since neither Arrow nor DuckDB says in which file a scan failed.
        """
        import pyarrow.dataset

        self.each(self._check_once, names)
        return pyarrow.dataset.FileSystemDataset.from_paths(
            [self._path(name) for name in names],
            schema,
            pyarrow.dataset.ParquetFileFormat(page_checksum_verification=True),
            self._backend.arrow,
        )

    def _check_once(self, name: str) -> None:
        if (stamp := self.stamp(name)) is None or self._checked.get(name) != stamp:
            with self.open_table(name) as file:
                file.check()
            self._checked[name] = stamp

    def pointer(self, name: str) -> tuple[int, Any]:
        """A pointer's version and value; `(0, None)` before its first move."""
        moves = self._moves(name)
        return (len(moves), self.read_json(moves[-1])) if moves else (0, None)

    def pointer_history(self, name: str) -> list[Any]:
        """Every value that a pointer has had, oldest first."""
        return self.read_jsons(self._moves(name))

    def _moves(self, pointer: str) -> list[str]:
        return self.series(f"pointers/{pointer}")

    def series(self, folder: str) -> list[str]:
        """The objects of a folder that are numbered from 1. Raises `Missing` at a gap."""
        listed = set(self.names(folder))
        names = [numbered(folder, number + 1) for number in range(last_number(listed))]
        for name in names:
            # A listing can miss an object that was written while it ran.
            if name not in listed and not self.exists(name):
                raise Missing.named(self.address(name))
        return names

    def move_pointer(self, name: str, value: Any, *, from_version: int) -> None:
        """Set a pointer if it is still at `from_version`, or raise `Conflict`.

        Each version is a write-once object, so of two movers exactly one wins.
        """
        if not self.create_json(numbered(f"pointers/{name}", from_version + 1), value):
            raise Conflict(f"Another run changed '{name}' in {self.location} first.")


def numbered(folder: str, number: int) -> str:
    return f"{folder}/{number:09}.json"


def last_number(names: Iterable[str]) -> int:
    """A stray file, such as a sync tool's conflicted copy, has none."""
    stems = (name.rpartition("/")[2].removesuffix(".json") for name in names)
    return max((int(stem) for stem in stems if len(stem) == 9 and stem.isdecimal()), default=0)


def _bucket(location: str) -> "Bucket":
    from filwordnet.storage.bucket import Bucket

    return Bucket(location)
