"""Loaded by the drill's Airflow. Holds a task between two writes until its fault has struck.

A fault at a random moment would nearly always meet a task that is still importing its libraries.
"""

import os
import time
from datetime import timedelta
from functools import wraps
from pathlib import Path
from typing import Any


def task_policy(task: Any) -> None:
    task.retry_delay = timedelta(seconds=5)
    if task.task_type != "EmptyOperator":  # with a callback, it would need a worker
        task.on_execute_callback = [_arm]


def _arm(context: Any) -> None:
    """A trap is a file named after a task. It holds the number of writes to let through."""
    task = context["task"]
    trap = Path(os.environ["DRILL_TRAPS"], task.task_id.rpartition(".")[2])
    if not trap.exists():
        return
    from filwordnet.storage.bucket import Bucket

    allowed, done = int(trap.read_text()), 0
    write, work = Bucket.write, task.python_callable

    def spring() -> None:
        try:
            held = trap.rename(f"{trap}.{Path.home().name}.{done}.held")
        except FileNotFoundError:
            return
        while held.exists():
            time.sleep(0.1)

    def counted_write(*arguments: Any, **options: Any) -> None:
        nonlocal done
        if done == allowed:
            spring()
        write(*arguments, **options)
        done += 1

    @wraps(work)
    def work_then_spring(*arguments: Any, **options: Any) -> Any:
        result = work(*arguments, **options)
        spring()
        return result

    Bucket.write = counted_write  # type: ignore[method-assign]
    task.python_callable = work_then_spring
