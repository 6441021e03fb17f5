"""
# Housekeeping

Runs every week. If a task fails, the addresses in the Variable `notify` get a mail.

**clean_up** does what `filwordnet clean` does: it removes the leftovers of failed runs, old caches,
and the releases, exports and editions that `keep` in `publishing.yaml` lets go. It is safe beside
any other run.

**find_quiet_sources** fails if a source has brought no new document for two of its intervals and
five days. A collector that finds nothing ends green, as when a site has changed its pages. To find
the cause, read the collector's last log, or run `filwordnet sources check`. To give a source up,
pause its DAG: it is then not watched.
"""

from typing import Any

from airflow.sdk import dag, task
from airflow.sdk.exceptions import AirflowFailException
from wiring.notices import notify, run_failed
from wiring.periods import collector_id
from wiring.tasks import DEFAULT_ARGS, START_DATE, data_directory, log

from filwordnet.sources.registry import SOURCES


class GoneQuiet(AirflowFailException):
    """Its message holds only names and dates, so it may be mailed."""


def tell(context: Any) -> None:
    if isinstance(error := context.get("exception"), GoneQuiet):
        notify(context, "a source has gone quiet", str(error).splitlines())
    else:
        run_failed(context)


@dag(
    schedule="0 6 * * 1",
    start_date=START_DATE,
    catchup=False,
    is_paused_upon_creation=False,
    max_active_runs=1,
    default_args=DEFAULT_ARGS,
    description="Clean up, and tell the lab when a source has gone quiet",
    doc_md=__doc__,
    tags=["corpus"],
)
def housekeeping() -> None:
    @task(on_failure_callback=tell)
    def clean_up() -> None:
        from filwordnet import care

        with data_directory() as store:
            log.info("%s", care.clean_up(store))

    @task(on_failure_callback=tell)
    def find_quiet_sources(**context: Any) -> None:
        from filwordnet.sources.coverage import quiet_sources

        with data_directory() as store:
            quiet = quiet_sources(store)
        if lines := [
            f"{name} has brought no new document since {since:%F}."
            for name, since in quiet.items()
            if not context["ti"].get_dag(collector_id(SOURCES[name])).is_paused
        ]:
            raise GoneQuiet("\n".join(lines))

    clean_up()
    find_quiet_sources()


housekeeping()
