"""One run at a time, oldest period first. `max_active_runs` does not bind a backfill."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wiring.periods import period_end

if TYPE_CHECKING:
    from airflow.sdk.types import RuntimeTaskInstanceProtocol


def runs_ahead(ti: RuntimeTaskInstanceProtocol) -> list[str]:
    """The running runs that are past this task, or come earlier in the queue.

    The calling task must have `max_active_tis_per_dag=1`, so that two runs never decide at once.
    The answer comes from Airflow's own states, so a run that dies leaves no lock behind.
    """
    states = ti.get_task_states(ti.dag_id, task_ids=[ti.task_id])
    return [
        run_id
        for run_id, tasks in states.items()
        if run_id != ti.run_id
        and (tasks[ti.task_id] == "success" or _place(run_id) < _place(ti.run_id))
        and ti.get_dr_count(ti.dag_id, run_ids=[run_id], states=["running"])
    ]


def _place(run_id: str) -> tuple[float, str]:
    """Manual runs go first."""
    end = period_end(run_id, ["scheduled", "backfill"])
    return (end.timestamp() if end else 0, run_id)
