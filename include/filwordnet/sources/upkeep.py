"""Purges a restricted source's text once it is too old, or deleted or edited upstream."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import islice
from typing import cast

from pydantic import BaseModel

from filwordnet.corpus.documents import read_manifests
from filwordnet.purge import purge
from filwordnet.sources.credentials import Credentials
from filwordnet.sources.failures import Deferred, NotSetUp, SourceError
from filwordnet.sources.interval import now
from filwordnet.sources.policy import service_of
from filwordnet.sources.registry import source_named
from filwordnet.sources.restricted import RestrictedCollector
from filwordnet.sources.retry import patiently
from filwordnet.sources.settings import Restricted, read_settings
from filwordnet.storage import Store

# Upkeep runs daily, but not at the same minute.
_SLACK = timedelta(hours=12)


class Upkeep(BaseModel):
    """Counts of documents."""

    expired: int = 0
    checked: int = 0
    deleted: int = 0  # or edited
    unconfirmed: int = 0  # purged because no check reached them in time
    note: str = ""  # why checks were left for later
    problem: str = ""  # why they failed

    def __str__(self) -> str:
        return (
            f"Checked {self.checked:,} documents. Purged {self.deleted:,} that were deleted or "
            f"edited upstream, {self.expired:,} past their retention period and "
            f"{self.unconfirmed:,} that went unchecked too long. {self.note}{self.problem}"
        ).strip()


class _Checks(BaseModel):
    """By part: when its last whole check began, and the last id of one that is under way."""

    finished: dict[str, datetime] = {}
    reached: dict[str, str] = {}
    expired_before: datetime = datetime.min.replace(tzinfo=UTC)  # such parts need no reading


@dataclass(frozen=True)
class _Part:
    name: str
    source: str  # as its documents spell it
    collected: datetime
    imported: bool


def upkeep(store: Store, name: str, credentials: Credentials | None = None) -> Upkeep:
    return _Rounds(store, source_named(name).name, credentials).make()


class _Rounds:
    def __init__(self, store: Store, service: str, credentials: Credentials | None) -> None:
        self.store, self.service, self.credentials = store, service, credentials
        self.settings: Restricted = getattr(read_settings(), service)
        self.kind = cast(type[RestrictedCollector], source_named(service).load())
        self.pointer = f"checks/{service}"
        self.version, self.saved = store.pointer(self.pointer)
        self.checks = _Checks.model_validate(self.saved or {})
        self.doomed: dict[str, set[str]] = defaultdict(set)
        self.report = Upkeep()
        self.began = now()

    def make(self) -> Upkeep:
        kept = self._expire(self._parts())
        if days := self.settings.recheck_days:
            overdue = self.began - timedelta(days=days) + _SLACK
            if due := [part for part in kept if self._confirmed(part) < overdue]:
                self._recheck(sorted(due, key=self._confirmed))
            self._drop_unconfirmed(kept)
        for source, ids in self.doomed.items():
            purge(self.store, source=source, document_ids=sorted(ids))
        # Saved after the purge: a kill before it repeats the checks, and loses no deletion.
        self._save(kept)
        return self.report

    def _parts(self) -> list[_Part]:
        return [
            _Part(
                part.name,
                part.source,
                manifest.collected,
                imported=not manifest.interval.startswith(f"{self.service}-"),
            )
            for manifest in read_manifests(self.store)
            for part in manifest.parts
            if service_of(part.source) == self.service
        ]

    def _ids(self, part: _Part) -> list[str]:
        """What earlier purges have left of a part."""
        return sorted(set(self.store.read_table(part.name, ["id"])["id"].to_pylist()))

    def _confirmed(self, part: _Part) -> datetime:
        return self.checks.finished.get(part.name, part.collected)

    def _can_look_up(self, part: _Part, id: str) -> bool:
        """An imported file's ids may be row numbers, which the service would call deleted."""
        return not part.imported or bool(re.fullmatch(self.kind.id_pattern, id))

    def _expire(self, parts: list[_Part]) -> list[_Part]:
        if self.settings.retention_days is None:
            return parts
        limit = self.began - timedelta(days=self.settings.retention_days)
        expired: dict[str, int] = defaultdict(int)
        for part in parts:
            if self.checks.expired_before <= part.collected < limit:
                expired[part.source] += len(self._ids(part))
        for source, count in expired.items():
            if count:
                purge(self.store, source=source, collected_before=limit)
        if expired:
            self.checks.expired_before = limit
        self.report.expired = sum(expired.values())
        return [part for part in parts if part.collected >= limit]

    def _recheck(self, due: list[_Part]) -> None:
        retries = read_settings().retries
        waiting = self._waiting(due)
        try:
            with closing(self.kind(self.store, self.credentials)) as collector:
                while batch := list(islice(waiting, collector.lookup_size)):
                    ask = partial(collector.standing, sorted({id for _, id, _ in batch}))
                    standing = patiently(ask, retries, self.credentials)
                    for part, id, is_last in batch:
                        self._settle(part, id, is_last, standing)
        except SourceError as error:
            reason = (self.credentials or Credentials()).redact(str(error))
            if isinstance(error, NotSetUp | Deferred):
                self.report.note = f"Some checks must wait: {reason}"
            else:
                self.report.problem = f"The checks failed: {reason}"

    def _waiting(self, due: list[_Part]) -> Iterator[tuple[_Part, str, bool]]:
        for part in due:
            reached = self.checks.reached.get(part.name, "")
            ids = [id for id in self._ids(part) if id > reached and self._can_look_up(part, id)]
            if not ids:
                self._finish(part)
            yield from ((part, id, id == ids[-1]) for id in ids)

    def _settle(
        self, part: _Part, id: str, is_last: bool, standing: dict[str, datetime | None]
    ) -> None:
        self.report.checked += 1
        if id not in standing or (standing[id] or part.collected) > part.collected:
            self.report.deleted += self._doom(part, [id])
        self.checks.reached[part.name] = id
        if is_last:
            self._finish(part)

    def _finish(self, part: _Part) -> None:
        self.checks.reached.pop(part.name, None)
        self.checks.finished[part.name] = self.began

    def _drop_unconfirmed(self, kept: list[_Part]) -> None:
        if self.kind.unconfirmed_days is None:
            return
        # Tomorrow's run would be too late.
        limit = self.began - timedelta(days=self.kind.unconfirmed_days - 1)
        for part in kept:
            lapsed = self._confirmed(part) < limit
            if lapsed or (part.imported and part.collected < limit):
                ids = [id for id in self._ids(part) if lapsed or not self._can_look_up(part, id)]
                self.report.unconfirmed += self._doom(part, ids)

    def _doom(self, part: _Part, ids: list[str]) -> int:
        fresh = [id for id in ids if id not in self.doomed.get(part.source, ())]
        if fresh:
            self.doomed[part.source].update(fresh)
        return len(fresh)

    def _save(self, kept: list[_Part]) -> None:
        names = {part.name for part in kept}
        checks = self.checks
        checks.finished = {name: at for name, at in checks.finished.items() if name in names}
        checks.reached = {name: id for name, id in checks.reached.items() if name in names}
        if checks != _Checks.model_validate(self.saved or {}):
            value = checks.model_dump(mode="json")
            self.store.move_pointer(self.pointer, value, from_version=self.version)
