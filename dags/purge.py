"""
# Purge

YouTube, X and Reddit restrict how long their text may be kept. Every day, this removes what is past
its source's retention period or was deleted upstream, from the corpus and from every release's
examples. Senses keep their ids. Files imported under those sources' names are covered too.

Deletion checks use the source's Connection and pool, and count against its quota or spending cap.
The retention period applies without a Connection too.

This DAG starts unpaused, and does nothing where there is no text from these sources. To remove a
document, a source or old text by hand, use `filwordnet purge`.
"""

from airflow.sdk import dag, task
from wiring.connections import credentials_for
from wiring.notices import run_failed
from wiring.tasks import DEFAULT_ARGS, START_DATE, data_directory, log

from filwordnet.errors import FilWordNetError
from filwordnet.sources.policy import RESTRICTED
from filwordnet.sources.registry import SOURCES


@task
def purge_source(name: str) -> None:
    from filwordnet.sources.upkeep import upkeep

    with data_directory() as store:
        report = upkeep(store, name, credentials_for(SOURCES[name]))
        if report.problem:
            raise FilWordNetError(report.problem)
    log.info("%s", report)


@dag(
    schedule="0 0 * * *",
    start_date=START_DATE,
    catchup=False,
    is_paused_upon_creation=False,
    max_active_runs=1,
    max_active_tasks=1,
    default_args=DEFAULT_ARGS,
    on_failure_callback=run_failed,
    description="Remove expired and deleted text",
    doc_md=__doc__,
    tags=["corpus"],
)
def purge() -> None:
    for name in RESTRICTED:
        # Ahead of any backfill that is queued for the same pool.
        purge_source.override(task_id=name, pool=SOURCES[name].pool, priority_weight=10)(name)


purge()
