"""Removes what nothing needs: from the data directory, and from this machine's caches."""

import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from filwordnet.care.leftovers import Leftovers
from filwordnet.corpus.digests import drop_stale
from filwordnet.encoder.shelf import stale_copies
from filwordnet.errors import Conflict
from filwordnet.export.settings import read_publishing
from filwordnet.scratch import abandoned_scratch
from filwordnet.storage import Store

# Three refreshes. Other data directories share the cache, so only age shows what is unused.
_CACHE_DAYS = 180


@dataclass(frozen=True)
class Cleaned:
    sizes: dict[str, dict[str, int]]  # the bytes of each file or folder, by kind
    is_dry_run: bool

    def __bool__(self) -> bool:
        return bool(self.sizes)

    def __str__(self) -> str:
        kinds = [
            f"{kind} ({sum(sizes.values()) / 1e6:,.1f} MB)" for kind, sizes in self.sizes.items()
        ]
        verb = "Would remove" if self.is_dry_run else "Removed"
        return f"{verb}: {', '.join(kinds)}." if kinds else "There is nothing to remove."


def clean_up(store: Store, *, dry_run: bool = False) -> Cleaned:
    """Safe beside any other run, and after an interruption."""
    leftovers = Leftovers(store, read_publishing().keep)
    found = leftovers.by_kind()
    if not dry_run:
        try:
            leftovers.keeping.retention.remove(leftovers.keeping.expired)
        except Conflict:
            return clean_up(store)
        for name in (name for names in found.values() for name in names):
            store.delete(name)
        drop_stale(store)
    sizes = {
        kind: {store.address(name): leftovers.files[name].size for name in names}
        for kind, names in found.items()
    }
    local = {"scratch folders": abandoned_scratch(), "caches": stale_copies(store) + _old_caches()}
    for kind, folders in local.items():
        for folder in folders:
            sizes.setdefault(kind, {})[str(folder)] = sum(size for size, _ in _files(folder))
            if not dry_run:
                shutil.rmtree(folder, ignore_errors=True)
    return Cleaned(sizes, dry_run)


def _old_caches() -> list[Path]:
    since = time.time() - _CACHE_DAYS * 86_400
    cache = user_cache_path("filwordnet")
    # Each encoder has its own vectors of English words.
    folders = {*cache.glob("*/"), *cache.glob("vectors/*/")} - {cache / "vectors"}
    return [f for f in folders if max((used for _, used in _files(f)), default=since) < since]


def _files(folder: Path) -> list[tuple[int, float]]:
    """The size of each, and when it was last read or written."""
    found = []
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):
            if path.is_file():
                status = path.stat()
                found.append((status.st_size, max(status.st_atime, status.st_mtime)))
    return found
