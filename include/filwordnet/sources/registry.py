"""The sources and their schedules. DAG files import this, so collectors load only on use."""

from dataclasses import dataclass
from datetime import date, timedelta
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from filwordnet.errors import BadInput
from filwordnet.sources import interval as calendar
from filwordnet.sources.interval import Cadence, Interval, now, utc

if TYPE_CHECKING:
    from filwordnet.sources.collector import Collector


@dataclass(frozen=True)
class Source:
    name: str
    summary: str
    cadence: Cadence
    collector: str  # "module:Class", below filwordnet.sources
    connection_id: str | None = None

    @property
    def schedule(self) -> str | None:
        return self.cadence.cron

    @property
    def pool(self) -> str:
        """An Airflow pool of one slot, so that runs and backfills share the service's limits."""
        return f"source_{self.name}"

    def intervals(self, start: date, end: date) -> list[Interval]:
        """The source's own intervals that overlap the half-open period."""
        found, moment = [], utc(start)
        while moment < utc(end):
            found.append(self.cadence.around(moment))
            moment = found[-1].end
        return found

    def latest(self) -> Interval:
        """The last interval that has ended."""
        return self.cadence.around(self.cadence.around(now()).start - timedelta(days=1))

    def load(self) -> "type[Collector]":
        return resolve_name(f"filwordnet.sources.{self.collector}")


SOURCES = {
    source.name: source
    for source in [
        Source(
            "youtube",
            "YouTube comments and replies",
            calendar.DAILY,
            "youtube.comments:YouTube",
            "youtube",
        ),
        Source("x", "Posts on X", calendar.DAILY, "x:X", "x"),
        Source(
            "reddit",
            "Reddit posts and comments",
            calendar.DAILY,
            "reddit.subreddits:Reddit",
            "reddit",
        ),
        Source("news", "News sites", calendar.MONTHLY, "crawl.collector:News"),
        Source("forums", "Forums, stories and lyrics", calendar.MONTHLY, "crawl.collector:Forums"),
        Source(
            "wikipedia", "Tagalog Wikipedia", calendar.TWO_MONTHLY, "wikipedia.collector:Wikipedia"
        ),
        Source("gutenberg", "Project Gutenberg's books", calendar.ON_DEMAND, "gutenberg:Gutenberg"),
    ]
}


def source_named(name: str) -> Source:
    if name.lower() not in SOURCES:
        raise BadInput(f"There is no source '{name}'. The sources are {', '.join(SOURCES)}.")
    return SOURCES[name.lower()]
