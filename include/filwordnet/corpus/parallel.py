"""Spreads a stream of batches over the processor's cores."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from itertools import chain, islice
from typing import TypeVar

from filwordnet.progress import OBJECTS_BETWEEN_SWEEPS

T = TypeVar("T")
R = TypeVar("R")

# For fewer, starting worker processes costs more than they save.
_BATCHES_FOR_WORKERS = 3
# One process reads and writes for all the workers, and cannot keep more than these busy.
_MOST_WORKERS = 8
# So that workers end by themselves if their parent is killed.
_IDLE_SECONDS = 60


def on_every_core(work: Callable[[T], R], batches: Iterable[T]) -> Iterator[R]:
    """As `map`. Unlike `joblib.Parallel`, it reads only a few batches ahead of its caller."""
    batches = iter(batches)
    first = list(islice(batches, _BATCHES_FOR_WORKERS))
    few, batches = len(first) < _BATCHES_FOR_WORKERS, chain(iter(first), batches)
    del first
    yield from map(work, batches) if few else _in_workers(work, batches)


def _in_workers(work: Callable[[T], R], batches: Iterable[T]) -> Iterator[R]:
    from joblib import effective_n_jobs
    from joblib.externals.loky import ProcessPoolExecutor

    if (workers := min(effective_n_jobs(-1), _MOST_WORKERS)) == 1:
        yield from map(work, batches)
        return
    pool = ProcessPoolExecutor(
        workers,
        timeout=_IDLE_SECONDS,
        initializer=gc.set_threshold,
        initargs=(OBJECTS_BETWEEN_SWEEPS,),
    )
    try:
        yield from in_order(pool, work, batches, ahead=2 * workers)
    finally:
        pool.shutdown(kill_workers=True)


def in_order(pool: Executor, work: Callable[[T], R], items: Iterable[T], ahead: int) -> Iterator[R]:
    """As `pool.map`, which would take every item at once and hold every result."""
    running: deque[Future[R]] = deque()
    for item in items:
        running.append(pool.submit(work, item))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
