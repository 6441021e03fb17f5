"""Documents per second and peak memory of each collector, against its stand-in.

Each collector runs in a process of its own at two volumes, so that memory can be seen to stay
flat. Pauses between requests are off: these are the collectors' own limits, not the services'.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated

import psutil
import typer

from filwordnet.sources.credentials import from_environment
from filwordnet.sources.registry import SOURCES
from filwordnet.sources.runner import collect
from filwordnet.storage import Store
from standins.launch import STANDINS, configure

# A social post is a hundredth of a response, and an article or a book is a whole one.
_VOLUMES = {"youtube": 10_000, "x": 15_000, "reddit": 7_500, "wikipedia": 2_000}
_DEFAULT_VOLUME = 50
_UNLIMITED = {
    "sources.yaml": {
        "youtube": {"revisit_days": 0, "recheck_days": None},
        "reddit": {"archive_delay_hours": 0},
    }
}


def measure(name: str, data: str) -> None:
    source = SOURCES[name]
    source.load()  # imports are not part of the rate
    started, cpu = time.perf_counter(), sum(os.times()[:4])
    outcome = collect(Store(data), name, source.latest(), from_environment(source.connection_id))
    if outcome.state != "complete":
        sys.exit(f"{name}: {outcome.state}. {outcome.reason}")
    print(json.dumps([outcome.documents, time.perf_counter() - started, sum(os.times()[:4]) - cpu]))


def watch(command: list[str], environment: dict[str, str]) -> tuple[bytes, int]:
    """A command's output and the peak memory of it and its children, sampled 20 times a second."""
    peak = 0
    with psutil.Popen(command, env=os.environ | environment, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.05)
        if process.returncode:
            raise typer.Exit(1)
        return process.stdout.read(), peak


def main(
    sources: Annotated[list[str] | None, typer.Argument(help="Default: all.")] = None,
    into: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    if into and sources:
        measure(sources[0], into)
        return
    print("| source | documents | seconds | documents/s | documents/CPU s | peak MB |")
    print("|---|--:|--:|--:|--:|--:|")
    for standin in map(resolve_name, STANDINS):
        if sources and standin.source not in sources:
            continue
        for scale in (1, 10):
            volume = scale * _VOLUMES.get(standin.source, _DEFAULT_VOLUME)
            with tempfile.TemporaryDirectory() as folder, standin(volume) as service:
                environment = configure(Path(folder, "config"), [service], _UNLIMITED)
                command = [sys.executable, __file__, standin.source, "--into", f"{folder}/data"]
                result, peak = watch(command, environment)
            count, seconds, cpu = json.loads(result)
            print(
                f"| {standin.source} | {count:,} | {seconds:.1f} | {count / seconds:,.0f} "
                f"| {count / cpu:,.0f} | {peak / 2**20:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
