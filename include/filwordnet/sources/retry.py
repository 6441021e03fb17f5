"""Tries again after a passing failure. A long wait is handed back, so that no worker sleeps."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

import tenacity

from filwordnet.sources.credentials import Credentials
from filwordnet.sources.failures import Spent, Transient
from filwordnet.sources.interval import now
from filwordnet.sources.settings import Retries

log = logging.getLogger(__name__)
Result = TypeVar("Result")


def patiently(
    call: Callable[[], Result], retries: Retries, credentials: Credentials | None
) -> Result:
    def wait(state: tenacity.RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        assert isinstance(error, Transient)
        if error.wait is not None and error.wait > retries.longest_wait:
            raise Spent(str(error), now() + timedelta(seconds=error.wait))
        backoff = min(retries.first_wait * 2 ** (state.attempt_number - 1), retries.longest_wait)
        log.warning("%s", (credentials or Credentials()).redact(str(error)))
        return max(backoff, error.wait or 0)

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(Transient),
        stop=tenacity.stop_after_attempt(retries.attempts),
        wait=wait,
        reraise=True,
    )(call)
