"""Tells the user how long work is going: a bar on a terminal, log lines anywhere else."""

import gc
import logging
import resource
import sys
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

log = logging.getLogger(__name__)
T = TypeVar("T")
_SECONDS_BETWEEN_LINES = 30
# At Python's default, the garbage collector takes a sixth of the time or more, and finds nothing.
OBJECTS_BETWEEN_SWEEPS = 100_000


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    if total is None and isinstance(items, Sized):
        total = len(items)
    if sys.stderr.isatty():
        import rich.console
        import rich.progress

        console = rich.console.Console(stderr=True)
        yield from rich.progress.track(items, description, total, console=console, transient=True)
        return
    last_line = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            log.info("%s: %s", description, f"{done:,} of {total:,}" if total else f"{done:,}")


@contextmanager
def stage(name: str) -> Iterator[None]:
    """Run a stage. Log its time, and this process's processor time and peak memory."""
    started, computed = time.monotonic(), time.process_time()
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_SWEEPS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    seconds = time.monotonic() - started, time.process_time() - computed
    log.info(
        "%s took %.1f s (%.1f s of processor); peak memory %.0f MB.", name, *seconds, megabytes
    )


def tally(counts: dict[str, int]) -> str:
    """Counts by reason, for a log line."""
    return ", ".join(f"{count:,} {reason}" for reason, count in counts.items() if count) or "none"
