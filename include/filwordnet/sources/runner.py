"""Collects one interval of any source: pages, retries, checkpoints and the outcome."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from copy import deepcopy
from datetime import timedelta

from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.errors import BadInput, Conflict
from filwordnet.sources.collector import Collector, Page
from filwordnet.sources.credentials import Credentials
from filwordnet.sources.failures import Deferred, Gone, NotSetUp, SourceError, Spent
from filwordnet.sources.interval import Interval, now, utc
from filwordnet.sources.progress import Checkpoint, Outcome
from filwordnet.sources.registry import source_named
from filwordnet.sources.retry import patiently
from filwordnet.sources.settings import read_settings
from filwordnet.storage import Store

log = logging.getLogger(__name__)

# A checkpoint follows whichever comes first. A kill loses no more than this, to be fetched again.
_BATCH_DOCUMENTS = 10_000
_BATCH_CHARACTERS = 4_000_000
_BATCH_SECONDS = 60
# So many targets failing in a row means that the service is down.
_OUTAGE = 3


def collect(
    store: Store,
    name: str,
    interval: Interval,
    credentials: Credentials | None = None,
    *,
    again: bool = False,
) -> Outcome:
    """Go on from the interval's checkpoint, or with `again` fetch a complete one anew."""
    source = source_named(name)
    interval = Interval(utc(interval.start), utc(interval.end))
    if interval != source.cadence.around(interval.start):
        raise BadInput(f"{interval.start} to {interval.end} is not an interval of {source.name}.")
    try:
        collector = source.load()(store, credentials)
    except NotSetUp as error:
        return Outcome(state="skipped", reason=str(error))
    except SourceError as error:
        return Outcome(state="unreachable", reason=str(error))
    with closing(collector):
        if interval.end > now():
            return Outcome(
                state="partial", reason="The interval has not ended.", resume_at=interval.end
            )
        try:
            return _Run(source.name, collector, interval, credentials, again).finish()
        except Conflict:
            reason = f"Another run is collecting {source.name}."
            return Outcome(state="partial", reason=reason, resume_at=now() + timedelta(minutes=5))


class _Run:
    def __init__(
        self,
        source: str,
        collector: Collector,
        interval: Interval,
        credentials: Credentials | None,
        again: bool,
    ) -> None:
        self.source, self.collector, self.interval = source, collector, interval
        self.credentials = credentials or Credentials()
        self.retries = read_settings().retries
        self.record = Checkpoint(collector.store, source, interval)
        shared = collector.shared_cursor
        self.position = Checkpoint(collector.store, source, None) if shared else self.record
        self.done, self.cursors = self.record.progress.done, self.position.progress.cursors
        earlier = self.record.progress.outcome
        self.complete = earlier if earlier and earlier.state == "complete" else None
        # An unfinished interval keeps its place, or a deferred run would never get to its end.
        if again and self.complete:
            self.done.clear()
            self.record.progress.gone = []
        self.batch: list[Document] = []
        self.characters = self.stored = 0
        self.saved_at = time.monotonic()
        self.answered = bool(self.done)

    def finish(self) -> Outcome:
        targets = self.collector.targets()
        waiting = [target for target in targets if target not in self.done]
        if self.complete and set(waiting) <= set(self.record.progress.gone):
            return self.complete.model_copy(update={"documents": 0})
        self.record.progress.outcome = Outcome(
            state="partial", reason="A run began and has not finished."
        )
        self.record.save()
        errors = self._collect_each(waiting)
        self._store_batch()
        self.record.progress.gone = [name for name in errors if isinstance(errors[name], Gone)]
        outcome = self.record.progress.outcome = self._judge(targets, errors)
        self._save()
        log.info(
            "%s %s: %s, %d new documents.", self.source, self.interval, outcome.state, self.stored
        )
        return outcome

    def _collect_each(self, targets: list[str]) -> dict[str, SourceError]:
        errors: dict[str, SourceError] = {}
        failures_in_a_row = 0
        for target in targets:
            try:
                self._collect(target)
                failures_in_a_row = 0
            except SourceError as error:
                errors[target] = error
                failures_in_a_row += not isinstance(error, Gone | Deferred)
                stop = isinstance(error, Spent) or failures_in_a_row >= _OUTAGE
                if stop and not self.collector.separate_servers:
                    break
        return errors

    def _collect(self, target: str) -> None:
        pages: Iterator[Page] | None = None

        def next_page() -> Page | None:
            nonlocal pages
            # A generator that raised is over, so the next try starts one at the cursor.
            current, pages = pages, None
            current = current or self.collector.pages(
                target, self.interval, deepcopy(self.cursors.get(target))
            )
            page, pages = next(current, None), current
            return page

        while page := patiently(next_page, self.retries, self.credentials):
            self.answered = True
            self.cursors[target] = deepcopy(page.cursor)
            self.batch += page.documents
            self.characters += sum(len(document.text) for document in page.documents)
            if (
                len(self.batch) >= _BATCH_DOCUMENTS
                or self.characters >= _BATCH_CHARACTERS
                or time.monotonic() - self.saved_at >= _BATCH_SECONDS
            ):
                self._store_batch()
                self._save()
        self.answered = True
        self.done.append(target)
        if not self.collector.shared_cursor:
            self.cursors.pop(target, None)

    def _store_batch(self) -> None:
        shelves = defaultdict(list)
        for document in self.batch:
            shelves[self.collector.shelf(document, self.interval)].append(document)
        for shelf, documents in shelves.items():
            label = f"{self.source}-{shelf}"
            self.stored += add_documents(self.collector.store, documents, label).documents
        self.batch, self.characters = [], 0

    def _save(self) -> None:
        """Only after `_store_batch`: a kill between the two repeats pages and skips none."""
        self.position.save()
        self.record.save()
        self.saved_at = time.monotonic()

    def _judge(self, targets: list[str], errors: dict[str, SourceError]) -> Outcome:
        causes = defaultdict(list)
        for target, error in errors.items():
            causes[self.credentials.redact(str(error))].append(target)
        reason = " ".join(f"{_some(names)}: {cause}" for cause, names in causes.items())
        open_errors = [error for error in errors.values() if not isinstance(error, Gone)]
        if not open_errors and any(target in self.done for target in targets):
            return Outcome(state="complete", reason=reason, documents=self.stored)
        times = [error.until for error in open_errors if isinstance(error, Deferred)]
        return Outcome(
            state="partial" if self.answered or times else "unreachable",
            reason=reason,
            resume_at=min(times, default=None),
            documents=self.stored,
        )


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
