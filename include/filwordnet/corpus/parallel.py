"""Spreads a stream of batches over the processor's cores."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# For fewer, starting worker processes costs more than they save.
_BATCHES_FOR_WORKERS = 3
# One process reads and writes for all the workers, and cannot keep more than these busy.
_MOST_WORKERS = 8
# So that workers end by themselves if their parent is killed.
_IDLE_SECONDS = 60
# At Python's default, the garbage collector takes a sixth of a worker's time and finds nothing.
_OBJECTS_BETWEEN_SWEEPS = 100_000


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
        initargs=(_OBJECTS_BETWEEN_SWEEPS,),
    )
    running: deque[Future[R]] = deque()
    try:
        for batch in batches:
            running.append(pool.submit(work, batch))
            if len(running) > 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(kill_workers=True)
