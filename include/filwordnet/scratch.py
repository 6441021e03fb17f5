"""Temporary folders that a later run removes if their own was killed."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX, _LOCK, _WORK = "filwordnet-scratch-", "in-use.lock", "work"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Each machine of a cluster has its own, so each sweeps as it makes one."""
    for folder in abandoned_scratch():
        shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=_PREFIX) as top, FileLock(Path(top, _LOCK)):
        # Made under the lock, so whoever sees it can tell whether it is in use.
        (work := Path(top, _WORK)).mkdir()
        yield work


def abandoned_scratch() -> list[Path]:
    """This user's, whose lock no living process holds."""
    found = []
    for work in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_WORK}"):
        # A lock that is held raises `TimeoutError`.
        with suppress(OSError):
            if not work.parent.is_symlink() and os.access(work, os.W_OK):
                with FileLock(work.with_name(_LOCK), blocking=False):
                    found.append(work.parent)
    return found
