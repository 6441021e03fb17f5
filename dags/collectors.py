"""
# {summary}

Collects into the corpus, {schedule}. The next **refresh** reads the text.

{credentials} What to collect is set in the files of `FILWORDNET_CONFIG`, and
`filwordnet sources check` tries each setting with one small request.

| the task is | the interval is |
|---|---|
| success | complete, even if the service had nothing that day |
| up for reschedule | waiting, as for a quota. It holds no worker, and resumes from its checkpoint |
| up for retry, failed | partial or unreachable. The log names the cause; clear the task to resume |
| skipped | not tried. The log says what to set up |

A manual run collects the last interval that has ended. For earlier ones, create a backfill. All
runs share the pool `{pool}`, and a complete interval costs no request a second time. After
downtime or a pause, the next scheduled run also collects the intervals that were missed.
"""

from datetime import timedelta
from typing import Any

from airflow.sdk import DAG, task
from airflow.sdk.exceptions import (
    AirflowFailException,
    AirflowRescheduleException,
    AirflowSkipException,
)
from wiring.connections import credentials_for
from wiring.notices import run_failed
from wiring.periods import collector_id, intervals_of_run
from wiring.tasks import DEFAULT_ARGS, START_DATE, data_directory, log, switch, timetable

from filwordnet.sources.registry import SOURCES, Source

# About 1, 4, 16 and 64 minutes, to outlast an outage.
_RETRIES = {"retries": 4, "retry_delay": timedelta(minutes=1), "retry_exponential_backoff": 4}


def collect_intervals(source: Source, context: dict[str, Any]) -> None:
    from filwordnet.sources.runner import collect

    run, ti = context["dag_run"], context["ti"]
    again = context["params"]["again"]
    credentials = credentials_for(source)
    failures = []
    for interval in intervals_of_run(source, run, ti.get_task_states(ti.dag_id)):
        with data_directory() as store:
            outcome = collect(store, source.name, interval, credentials, again=again)
        verdict = f"{source.name} {interval}: {outcome.state}. {outcome.reason}".strip()
        if outcome.state == "skipped":
            log.warning("%s", verdict)
            raise AirflowSkipException
        if outcome.resume_at:
            log.info("%s Resuming at %s UTC.", verdict, f"{outcome.resume_at:%F %R}")
            raise AirflowRescheduleException(outcome.resume_at)
        if outcome.failed:
            failures.append(verdict)
        else:
            log.info("%s", verdict)
    if failures:
        # Someone is watching a manual run, and wants the cause now.
        error = AirflowFailException if run.run_type == "manual" else RuntimeError
        raise error("\n".join(failures))


def collector_dag(source: Source) -> DAG:
    credentials = (
        f"Its credentials are the Connection `{source.connection_id}`."
        if source.connection_id
        else "It needs no credentials."
    )
    with DAG(
        collector_id(source),
        schedule=timetable(source.schedule) if source.schedule else None,
        start_date=START_DATE,
        catchup=False,
        # A run may wait a month for a spending cap, and must not keep later days from starting.
        max_active_runs=40,
        default_args=DEFAULT_ARGS | _RETRIES,
        on_failure_callback=run_failed,
        description=source.summary,
        doc_md=__doc__.format(
            summary=source.summary,
            schedule=f"on the schedule `{source.schedule}` (UTC)"
            if source.schedule
            else "on demand",
            credentials=credentials,
            pool=source.pool,
        ),
        tags=["collector"],
        params={
            "again": switch(
                "Collect again",
                "Ask the service even if the interval is complete. No text is doubled.",
            )
        },
    ) as dag:

        @task(pool=source.pool)
        def collect(**context: Any) -> None:
            collect_intervals(source, context)

        collect()
    return dag


for _source in SOURCES.values():
    collector_dag(_source)
