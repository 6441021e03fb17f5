"""Which of each collector's intervals are complete, and which are still to collect."""

from datetime import date, timedelta
from itertools import groupby
from typing import Any

from filwordnet.sources.coverage import Gap, missing, sources_in_use
from filwordnet.sources.interval import now, utc
from filwordnet.sources.registry import SOURCES
from filwordnet.storage import Store

Row = dict[str, Any]


def collection(store: Store, year: int | None) -> Row:
    """Each collector's intervals in a year, or in the last twelve months, as runs of one state."""
    today = now().date()
    start = date(year, 1, 1) if year else today - timedelta(days=365)
    end = date(year + 1, 1, 1) if year else today
    return {
        "start": start,
        "end": end,
        "collectors": [
            {"source": source, "runs": _runs(store, source, start, min(end, today))}
            for source in sources_in_use(store)
        ],
    }


def _runs(store: Store, source: str, start: date, end: date) -> list[Row]:
    gaps = {gap.interval: gap for gap in missing(store, start, end, [source])}
    ended = [each for each in SOURCES[source].intervals(start, end) if each.end <= utc(end)]
    runs = []
    for (state, reason), group in groupby(ended, lambda interval: _state(gaps.get(interval))):
        intervals = list(group)
        runs.append(
            {
                "state": state,
                "reason": reason,
                "intervals": len(intervals),
                "first_day": intervals[0].start.date(),
                "last_day": intervals[-1].end.date() - timedelta(days=1),
                # Airflow selects a backfill's intervals by their starts.
                "last_start": intervals[-1].start.date(),
            }
        )
    return runs


def _state(gap: Gap | None) -> tuple[str, str]:
    return (gap.state, gap.reason) if gap else ("complete", "")
