"""How every task meets the library."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any

from airflow.sdk import CronDataIntervalTimetable, Param
from airflow.sdk.exceptions import AirflowFailException

from filwordnet.errors import FilWordNetError

if TYPE_CHECKING:
    from filwordnet.storage import Store

log = logging.getLogger("filwordnet.dags")

# The earliest date that a backfill can reach.
START_DATE = datetime(2001, 1, 1, tzinfo=UTC)
# Every step resumes where it stopped, so a retry after a crash or a restart costs little.
DEFAULT_ARGS = {"owner": "filwordnet", "retries": 2, "retry_delay": timedelta(seconds=30)}
# For tasks that run an encoder, or look at the hardware to decide how it will run. Where the
# cluster has GPU workers, only those take them.
WITH_ENCODER: dict[str, Any] = {"pool": "encoder"}
if int(os.environ.get("FILWORDNET_GPU_WORKERS") or 0):
    WITH_ENCODER["queue"] = "gpu"


def timetable(cron: str) -> CronDataIntervalTimetable:
    """A plain cron string would give intervals of no length."""
    return CronDataIntervalTimetable(cron, timezone="UTC")


@contextmanager
def data_directory() -> Iterator["Store"]:
    """The store in FILWORDNET_HOME. An error that the user must mend is not retried."""
    from filwordnet.storage import Store

    try:
        yield Store()
    except OSError:  # as when the store is down, which passes
        raise
    except FilWordNetError as error:
        raise AirflowFailException(str(error)) from None


def optional_text(title: str, description: str, choices: list[str] | None = None) -> Param:
    schema: dict[str, Any] = {"enum": [None, *choices]} if choices else {}
    return Param(None, type=["null", "string"], title=title, description=description, **schema)


def switch(title: str, description: str) -> Param:
    return Param(False, type="boolean", title=title, description=description)
