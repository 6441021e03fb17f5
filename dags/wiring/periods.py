"""Which intervals a collector's run covers, and whether a collector is still at work on one."""

from __future__ import annotations

from collections.abc import Container, Iterable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from filwordnet.sources.interval import Interval, now
from filwordnet.sources.registry import Source

if TYPE_CHECKING:
    from airflow.sdk.types import DagRunProtocol, RuntimeTaskInstanceProtocol

_ACTIVE = ["queued", "running"]


def collector_id(source: Source) -> str:
    return f"collect_{source.name}"


def intervals_of_run(source: Source, run: DagRunProtocol, run_ids: Iterable[str]) -> list[Interval]:
    """The run's own interval and, after downtime, those since the previous scheduled run.

    Airflow's `catchup` would go back to the DAG's start date, which is early to allow backfills.
    """
    current = source.cadence.around(run.data_interval_end or run.run_after)
    own = source.cadence.around(current.start - timedelta(days=1))
    if run.run_type != "scheduled":
        return [own]
    ends = (period_end(run_id, ["scheduled"]) for run_id in run_ids)
    previous_end = max((end for end in ends if end and end < own.end), default=own.start)
    return [*source.intervals(previous_end, own.start), own]


def period_end(run_id: str, kinds: Container[str]) -> datetime | None:
    """Airflow names a scheduled or backfilled run after the end of its interval."""
    kind, _, end = run_id.partition("__")
    return datetime.fromisoformat(end) if kind in kinds else None


def is_collecting(
    ti: RuntimeTaskInstanceProtocol, source: Source, start: datetime, end: datetime, *, behind: bool
) -> bool:
    """Whether text of this period is on its way. `behind` says that the store lacks some."""
    dag_id = collector_id(source)
    starts = [interval.start for interval in source.intervals(start, end)]
    if not behind:
        return bool(ti.get_dr_count(dag_id, logical_dates=starts, states=_ACTIVE))
    # A later run may fill the gap, as may one that the scheduler is about to create.
    dag = ti.get_dag(dag_id)
    due = (
        not dag.is_paused and dag.next_dagrun and source.cadence.around(dag.next_dagrun).end < now()
    )
    return bool(due or ti.get_dr_count(dag_id, states=_ACTIVE))
