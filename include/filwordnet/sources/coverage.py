"""Which intervals of a period the sources in use have not completed, and which bring nothing."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from filwordnet.corpus.documents import read_manifests
from filwordnet.sources.interval import Interval, now, utc
from filwordnet.sources.policy import RESTRICTED
from filwordnet.sources.progress import Checkpoint, first_attempt
from filwordnet.sources.registry import SOURCES, source_named
from filwordnet.sources.settings import read_settings
from filwordnet.storage import Store

# Beyond two intervals, so that a daily source may have a silent week.
_PATIENCE = timedelta(days=5)


@dataclass(frozen=True)
class Gap:
    source: str
    interval: Interval
    state: str  # "partial", "unreachable" or "not collected"
    reason: str
    # False before the source's first interval: only a backfill would bring that.
    awaited: bool

    def __str__(self) -> str:
        return f"{self.source} {self.interval}: {self.state}. {self.reason}".strip()


def sources_in_use(store: Store) -> list[str]:
    """Those with a schedule that have been collected into this store and are not switched off."""
    settings = read_settings()
    return [
        name
        for name, source in SOURCES.items()
        if source.schedule
        and (name not in RESTRICTED or getattr(settings, name).enabled)
        and first_attempt(store, name)
    ]


def missing(
    store: Store, start: date, end: date, sources: Iterable[str] | None = None
) -> list[Gap]:
    """The gaps among the intervals that end within the period, by source and then by date."""
    gaps = []
    for source in map(source_named, sources_in_use(store) if sources is None else sources):
        first = utc(first_attempt(store, source.name) or start)
        for interval in source.intervals(start, end):
            outcome = Checkpoint(store, source.name, interval).progress.outcome
            if interval.end <= utc(end) and not (outcome and outcome.state == "complete"):
                state, reason = (
                    (outcome.state, outcome.reason) if outcome else ("not collected", "")
                )
                gaps.append(Gap(source.name, interval, state, reason, interval.end > first))
    return gaps


def quiet_sources(store: Store) -> dict[str, datetime]:
    """The sources in use whose last new document is long ago, and since when they are quiet."""
    manifests = [manifest for manifest in read_manifests(store) if manifest.documents]
    quiet = {}
    for source in map(source_named, sources_in_use(store)):
        heard = (m.collected for m in manifests if m.interval.startswith(f"{source.name}-"))
        since = max(heard, default=utc(first_attempt(store, source.name) or now()))
        interval = source.latest()
        if now() - since > 2 * (interval.end - interval.start) + _PATIENCE:
            quiet[source.name] = since
    return quiet
