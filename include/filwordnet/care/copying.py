"""Backs a data directory up to a folder or a bucket, and restores it from there."""

import uuid
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from filwordnet.care.keeping import EDITION_RECORD
from filwordnet.care.remedies import CACHES, PERMANENT
from filwordnet.care.verifying import Findings, verify
from filwordnet.errors import BadInput, Damaged, Missing
from filwordnet.purge import scrub
from filwordnet.review.log import DECISIONS
from filwordnet.scratch import scratch_folder
from filwordnet.storage import Entry, Store

_MARK = "backup.txt"
_LEFT_OUT = (_MARK, "review/packs/", *(f"{folder}/" for folder in CACHES))
_HISTORY = ("pointers/corpus", "pointers/release", DECISIONS)
_RECORDS = ("/SHA256SUMS", "/README.md", "/release.json")
_LATE_FOLDERS = ("manifests/", "review/", "pointers/corpus/", "pointers/")
# A run that publishes during a backup can leave the copy short of files.
_ROUNDS = 3


@dataclass(frozen=True)
class Copied:
    files: int
    findings: list[Findings]

    @property
    def is_whole(self) -> bool:
        return not any(found.damaged for found in self.findings)

    def __str__(self) -> str:
        return "\n".join([f"Copied {self.files:,} files.", *map(str, self.findings)])


def back_up(store: Store, backup: Store) -> Copied:
    """Bring a backup up to date. Neither damage nor a loss reaches what it has."""
    _refuse_unless_related(store, backup)
    if backup.entries() and not backup.exists(_MARK):
        raise BadInput(f"{backup.location} is in use, and is no backup. Name a new or empty place.")
    original = verify(store)
    if lost := _lost(store, backup):
        raise BadInput(
            f"The backup has {min(lost)}, which {store.location} lacks. If that was lost, run "
            f"`filwordnet restore {backup.location}` first. Otherwise name a new place."
        )
    backup.replace(_MARK, b"A backup of a FilWordNet data directory. See `filwordnet restore`.\n")
    damaged = _damaged(original)
    spared = damaged | _with_companions(damaged, _listed(backup))
    copied, suspect = 0, set[str]()
    for _ in range(_ROUNDS):
        copies, files = _listed(backup), _listed(store)
        changed = {name for name, file in files.items() if _differs(file, copies.get(name))}
        copied += _copy(store, backup, _with_companions(changed | suspect, files) - spared)
        # A record that is damaged hides which of these are lost, and which were cleaned up.
        for name in sorted(() if damaged else copies.keys() - files.keys(), key=_order)[::-1]:
            backup.delete(name)
        if not (suspect := _damaged(findings := verify(backup)) - damaged):
            break
    return Copied(copied, [original, findings])


def restore(store: Store, backup: Store) -> Copied:
    """Bring back what is missing or damaged. Later work stays, and so does a later purge."""
    _refuse_unless_related(store, backup)
    copies, files = _listed(backup), _listed(store)
    unusable = _with_companions(_damaged(verify(backup)), copies)
    wanted = (copies.keys() - files.keys()) | (_damaged(verify(store)) if files else set())
    copied = _copy(backup, store, _with_companions(wanted, copies) - unusable)
    # What is still damaged stops a purge, and is reported below.
    with suppress(Damaged, Missing):
        scrub(store)
        scrub(store, ["documents"])
    return Copied(copied, [verify(store)])


def _listed(store: Store) -> dict[str, Entry]:
    return {name: e for name, e in store.entries().items() if not name.startswith(_LEFT_OUT)}


def _lost(store: Store, backup: Store) -> list[str]:
    """What only the backup has, though no clean-up would have taken it."""

    def should_stay(name: str) -> bool:
        if not name.startswith("editions/"):
            return name.partition("/")[0] in PERMANENT
        # No record names an edition. Of one that was cleaned up, its own record alone is left.
        folder = name.rpartition("/")[0]
        return store.names(folder) != [f"{folder}/{EDITION_RECORD}"]

    return list(filter(should_stay, _listed(backup).keys() - _listed(store).keys()))


def _differs(file: Entry, copy: Entry | None) -> bool:
    return copy is None or file.size != copy.size or file.written > copy.written


def _damaged(findings: Findings) -> set[str]:
    return {fault.file for fault in findings.damaged if not fault.file.startswith(_LEFT_OUT)}


def _with_companions(names: set[str], files: Collection[str]) -> set[str]:
    """Those among `files`, and all that share a list of checksums with one of them."""

    def whole(name: str) -> str:
        is_listed = name.startswith(("exports/", "editions/", "encoders/"))
        return "/".join(name.split("/")[:2]) if is_listed else name

    wanted = set(map(whole, names))
    return {name for name in files if whole(name) in wanted}


def _copy(source: Store, target: Store, names: Collection[str]) -> int:
    with scratch_folder() as folder:

        def copy(name: str) -> bool:
            local = folder / uuid.uuid4().hex
            try:
                source.download(name, local)
            except Missing:
                return False  # the clean-up took it
            target.upload(name, local)
            local.unlink()
            return True

        slower = source if target.is_local else target
        steps = groupby(sorted(names, key=_order), _order)
        return sum(sum(slower.each(copy, list(step))) for _, step in steps)


def _order(name: str) -> tuple[int, bool, str]:
    """A record follows all that it can name, so an interrupted copy is an earlier whole one."""
    late = (place for place, start in enumerate(_LATE_FOLDERS) if name.startswith(start))
    is_numbered = name.startswith(("pointers/", f"{DECISIONS}/"))
    return next(late, -1), name.endswith(_RECORDS), name.rpartition("/")[2] if is_numbered else ""


def _refuse_unless_related(store: Store, backup: Store) -> None:
    inner, outer = sorted((f"{store.location}/", f"{backup.location}/"), key=len, reverse=True)
    if inner.startswith(outer):
        raise BadInput("A backup must lie outside the data directory, and not around it.")

    def differs(name: str) -> bool:
        with suppress(Damaged, Missing):
            return store.read_json(name) != backup.read_json(name)
        return False

    for folder in _HISTORY:
        if any(store.each(differs, backup.names(folder))):
            raise BadInput(
                f"{store.location} and {backup.location} differ in {folder}, so neither is an "
                "earlier state of the other. Back up or restore to a new place."
            )
