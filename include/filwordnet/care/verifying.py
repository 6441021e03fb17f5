"""Checks each file of a data directory, and that nothing which a record names is missing."""

import gzip
import re
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import starmap

from pydantic import BaseModel

from filwordnet.care.remedies import FOLDERS, remedy
from filwordnet.care.requirements import Requirements
from filwordnet.encoder.shelf import CARD, encoder_faults
from filwordnet.errors import Damaged, FilWordNetError, Missing
from filwordnet.keys import int_key
from filwordnet.progress import track
from filwordnet.storage import FORMAT_FILE, Store
from filwordnet.storage.seals import check_text

_MISSING = "it is missing"
_CHECKSUMS = "SHA256SUMS"
_CHECKSUM_LINE = re.compile(rb"([0-9a-f]{64})  ([\w.-]+)\n")
_FILES_AT_A_TIME = 100
Faults = Iterator[tuple[str, str]]


class Damage(BaseModel):
    file: str
    cause: str
    remedy: str


class Findings(BaseModel):
    data: str
    files: int
    size: int
    damaged: list[Damage]
    unsealed: int  # files without a checksum, which could only be read through
    unfinished: list[str]  # which a loss and an interrupted run would both explain

    def __str__(self) -> str:
        lines = [f"{fault.file}: {fault.cause}. {fault.remedy}" for fault in self.damaged]
        lines += [f"Note: {note}" for note in self.unfinished]
        if self.unsealed:
            lines.append(
                f"Note: {self.unsealed:,} files have no checksum, as those of version 0.2 do not. "
                "They were read through, which does not show every change."
            )
        verdict = f"{len(self.damaged):,} damaged or missing" if self.damaged else "none is damaged"
        checked = f"Checked {self.files:,} files ({self.size / 1e6:,.1f} MB) in {self.data}"
        return "\n".join([*lines, f"{checked}: {verdict}."])


def verify(store: Store) -> Findings:
    """Changes nothing, and may run beside anything but a purge."""
    if not (files := _stored(store)):
        raise FilWordNetError(f"{store.location} is not a data directory, or is empty.")
    faults: dict[str, str] = {}
    unsealed = 0

    def check(name: str) -> bool:
        """Tells whether it could only be read through."""
        try:
            return not _check(store, name)
        except Damaged as error:
            faults[name] = error.cause
        except Missing:
            pass  # a clean-up took it, or else a record misses it below
        return False

    single = [name for name in files if not name.startswith("encoders/")]
    for start in track(range(0, len(single), _FILES_AT_A_TIME), "Verifying"):
        unsealed += sum(store.each(check, single[start : start + _FILES_AT_A_TIME]))
    faults |= dict(_bundles(store, files)) | dict(_encoders(store, files))
    required = Requirements(store, files).names
    if absent := required - files.keys():
        # A run that is at work may have written or given up these meanwhile.
        absent &= Requirements(store, _stored(store)).names
        faults |= {name: _MISSING for name in absent if not store.exists(name)}
    return Findings(
        data=store.location,
        files=len(files),
        size=sum(files.values()),
        damaged=[
            Damage(file=name, cause=cause, remedy=remedy(store, name))
            for name, cause in sorted(faults.items())
        ],
        unsealed=unsealed,
        unfinished=list(_unfinished(files, required)),
    )


def _stored(store: Store) -> dict[str, int]:
    """The size of each file. What a lab keeps beside them is not ours to judge."""
    return {
        name: entry.size
        for name, entry in store.entries().items()
        if name.partition("/")[0] in FOLDERS
    }


def _check(store: Store, name: str) -> bool:
    """Raises `Damaged`. Tells whether any change to it would have shown."""
    if _bundle_of(name) and not name.endswith("/quoted.parquet"):
        return True  # by the bundle's checksums
    if name.endswith(".parquet"):
        with store.open_table(name) as file:
            file.check()
            if name.startswith("documents/") and not file.is_sealed:
                _check_versions(store, name)
                return True
            return file.is_sealed
    if name == FORMAT_FILE:
        store.check_format()
        return True
    try:
        if name.endswith(".gz"):
            gzip.decompress(store.read(name))
        elif name.endswith((".json", ".txt")):
            if check_text(store.read(name)):
                return True
            if name.endswith(".json"):
                store.read_json(name)
            # Any text would pass, but a report is written in both forms at once.
            elif check_text(store.read(f"{name.removesuffix('.txt')}.json")):
                raise ValueError("its end is missing")
            return False
    except (ValueError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise Damaged(store.address(name), str(error)) from error
    return True


def _check_versions(store: Store, name: str) -> None:
    """A document's version is a hash of its text."""
    table = store.read_table(name)
    hashed = zip(*table.select(["source", "id", "text"]).to_pydict().values(), strict=True)
    if list(starmap(int_key, hashed)) != table["version"].to_pylist():
        raise Damaged(store.address(name), "a document does not match its hash")


def _bundle_of(name: str) -> str | None:
    return name.rpartition("/")[0] if name.startswith(("exports/", "editions/")) else None


def _bundles(store: Store, files: Collection[str]) -> Faults:
    for name in files:
        if (folder := _bundle_of(name)) and name.endswith(f"/{_CHECKSUMS}"):
            with suppress(Missing):
                faults = list(_bundle_faults(store, folder))
                # The clean-up takes the checksums first.
                yield from faults if faults and store.exists(name) else ()


def _bundle_faults(store: Store, folder: str) -> Faults:
    text = store.read(f"{folder}/{_CHECKSUMS}")
    sums = {f"{folder}/{n.decode()}": digest.decode() for digest, n in _CHECKSUM_LINE.findall(text)}
    # The last in their order, so a list that was cut short lacks it.
    if _CHECKSUM_LINE.sub(b"", text) or f"{folder}/wordnet.xml.gz" not in sums:
        yield f"{folder}/{_CHECKSUMS}", "it is cut short or garbled"
    present = store.names(folder)
    for name in [*sums, f"{folder}/quoted.parquet"]:
        if name not in present:
            yield name, _MISSING
        elif name in sums and store.digest(name) != sums[name]:
            yield name, f"it does not match {_CHECKSUMS}"


def _encoders(store: Store, files: Collection[str]) -> Faults:
    for name in files:
        if name.split("/")[::2] == ["encoders", CARD]:
            with suppress(Missing):
                faults = list(encoder_faults(store, name.split("/")[1]))
                if faults and store.exists(name):
                    yield from ((file, cause or _MISSING) for file, cause in faults)


def _unfinished(files: Collection[str], required: Collection[str]) -> Iterator[str]:
    if parts := [name for name in files if name.startswith("documents/") and name not in required]:
        yield (
            f"{len(parts):,} files of documents, such as {parts[0]}, have no manifest and so are "
            "not in the corpus. Unless it is still running, repeat that import or collection."
        )
    for name in files:
        folder = _bundle_of(name)
        if name == f"{folder}/quoted.parquet" and f"{folder}/{_CHECKSUMS}" not in files:
            command = "edition freeze" if name.startswith("editions/") else "refresh"
            yield f"{folder} has no {_CHECKSUMS}. `filwordnet {command}` would finish it."
