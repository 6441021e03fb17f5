"""Finds the files to import below a folder."""

import re
from collections.abc import Iterator
from pathlib import Path

from filwordnet.readers.files import plain_name
from filwordnet.readers.formats import is_known_kind

_ABOUT_THE_DATA = re.compile(
    r"(?i)(?:read_?me|licen[cs]e)(?:[-_. ].*)?|"
    r"(?:sources|copying|notice|changelog|citation|authors|contributing)(?:\.md|\.txt)?"
)
_SAVED_PAGE_SUFFIXES = (".html", ".htm")


def walk(folder: Path, data_directory: Path) -> Iterator[tuple[Path, str | None]]:
    """Each file in name order, with the reason to skip it, or None."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield folder, f"cannot be opened ({error.strerror})"
        return
    for path in paths:
        reason = _reason_to_skip(path, data_directory)
        if path.is_dir() and not reason:
            yield from walk(path, data_directory)
        else:
            yield path, reason


def _reason_to_skip(path: Path, data_directory: Path) -> str | None:
    if path.name.startswith((".", "~$", "__MACOSX")):
        return "hidden"
    if path.is_dir():
        if path.resolve() == data_directory:
            return "the data directory"
        if path.is_symlink():
            return "a link to a folder"
        page = path.name.removesuffix("_files")
        if page != path.name and any(
            path.with_name(page + suffix).exists() for suffix in _SAVED_PAGE_SUFFIXES
        ):
            return "a saved page's resources"
        return None
    if _ABOUT_THE_DATA.fullmatch(plain_name(path).name):
        return "describes the data"
    return None if path.is_file() and is_known_kind(path) else "unknown kind"
