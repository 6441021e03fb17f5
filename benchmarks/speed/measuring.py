"""Times a command as users run it: a whole process, with its children."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

import psutil

PROGRAM = Path(sys.executable).with_name("filwordnet")
_SECONDS_BETWEEN_LOOKS = 0.25


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_mb: float

    def then(self, later: "Cost") -> "Cost":
        return Cost(
            self.seconds + later.seconds,
            self.processor_seconds + later.processor_seconds,
            max(self.peak_mb, later.peak_mb),
        )

    def times(self, factor: float) -> "Cost":
        return Cost(self.seconds * factor, self.processor_seconds * factor, self.peak_mb)


class Row(NamedTuple):
    measure: str
    ours: Cost
    baseline: Cost | None = None
    against: str = ""


def run(*command: object, env: Mapping[str, str] | None = None, log: Path | None = None) -> Cost:
    """Peak memory is the resident size of all its processes together. Output goes to `log`."""
    words, peaks, ended = [str(word) for word in command], [0], Event()
    with log.open("w+b") if log else tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = psutil.Popen(
            words, stdout=output, stderr=output, env={**os.environ, **(env or {})}
        )
        Thread(target=_watch, args=(process, peaks, ended), daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        ended.set()
        if status:
            output.seek(0)
            raise subprocess.SubprocessError(f"{words} failed:\n{output.read().decode()[-3_000:]}")
    peak = max(*peaks, usage.ru_maxrss * (1 if psutil.MACOS else 1_024))
    return Cost(seconds, usage.ru_utime + usage.ru_stime, peak / 2**20)


def _watch(process: psutil.Process, peaks: list[int], ended: Event) -> None:
    while not ended.wait(_SECONDS_BETWEEN_LOOKS):
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peaks.append(sum(member.memory_info().rss for member in family))
