"""Carries users' files to workers that share no disk, through a folder of the bucket."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path, PurePosixPath
from typing import Any

from filwordnet.errors import BadInput

VARIABLE = "FILWORDNET_INBOX"


def upload(path: Path) -> str:
    """Put a file or folder in the inbox, in place of any of that name. Gives the name."""
    path = Path(os.path.normpath(path.expanduser().absolute()))
    files = [file for file in (path, *sorted(path.rglob("*"))) if file.is_file()]
    if not files:
        raise BadInput(f"{path}: no such file, or an empty folder.")
    bucket, root = _open()
    for earlier in _objects(bucket, root, path.name):
        bucket.rm_file(earlier)
    for file in files:
        bucket.put_file(str(file), f"{root}/{file.relative_to(path.parent).as_posix()}")
    return path.name


@contextmanager
def at_hand(names: Sequence[str], *, then_remove: bool = False) -> Iterator[None]:
    """Within this, the names are paths that this process can open.

    Where there is no inbox, they are so already. With `then_remove` they leave the inbox unless
    the block fails, since no purge would reach a copy there.
    """
    if VARIABLE not in os.environ or not names:
        yield
        return
    bucket, root = _open()
    objects = set()
    for name in names:
        if not (found := _objects(bucket, root, name)):
            raise BadInput(
                f"'{name}' is not in the inbox. Workers cannot see your disk: put it there with "
                "`python -m cluster upload`, and give the name that it prints."
            )
        objects.update(found)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for each in objects:
            copy = Path(folder, each.removeprefix(f"{root}/"))
            copy.parent.mkdir(parents=True, exist_ok=True)
            bucket.get_file(each, str(copy))
        yield
    if then_remove:
        for each in objects:
            bucket.rm_file(each)


def _open() -> tuple[Any, str]:
    from fsspec import url_to_fs

    return url_to_fs(os.environ[VARIABLE], use_listings_cache=False, skip_instance_cache=True)


def _objects(bucket: Any, root: str, name: str) -> list[str]:
    path = PurePosixPath(name)
    if not path.parts or path.is_absolute() or ".." in path.parts or name.startswith("~/"):
        return []
    return bucket.find(f"{root}/{path}")
