"""Spreads the reading and writing of a large wordnet over several processes."""

import gc
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed

T = TypeVar("T")
_SENSES_WORTH_A_PROCESS = 4_000
_MOST_PROCESSES = 4  # each has its own caches


def processes_for(senses: int) -> int:
    return max(1, min(senses // _SENSES_WORTH_A_PROCESS, cpu_count(), _MOST_PROCESSES))


def run_jobs(work: Callable[..., T], jobs: Iterable[Iterable[Any]], processes: int) -> Iterator[T]:
    """The result for each job's arguments, in order. With one process, it is this one."""
    pool = Parallel(processes, return_as="generator", batch_size=1, max_nbytes=None)
    return pool(delayed(_without_cycle_collection)(work, *job) for job in jobs)


def _without_cycle_collection(work: Callable[..., T], *arguments: Any) -> T:
    """Entries have no cycles, and Python's search for them would take a third of the time."""
    gc.disable()
    try:
        return work(*arguments)
    finally:
        gc.enable()
