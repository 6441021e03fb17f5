"""Documents per second and peak memory of each collector, against its stand-in.

Each collector runs in a process of its own at two volumes, so that memory can be seen to stay
flat. Pauses between requests are off: these are the collectors' own limits, not the services'.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated

import typer

from filwordnet.sources.credentials import from_environment
from filwordnet.sources.registry import SOURCES
from filwordnet.sources.runner import collect
from filwordnet.storage import Store
from standins.launch import STANDINS, configure

# A social post is a hundredth of a response, and an article or a book is a whole one.
_VOLUMES = {"youtube": 10_000, "x": 20_000, "reddit": 10_000, "wikipedia": 2_000}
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
    interval = source.latest()
    started = time.perf_counter()
    outcome = collect(Store(data), name, interval, from_environment(source.connection_id))
    seconds = time.perf_counter() - started
    if outcome.state != "complete":
        sys.exit(f"{name}: {outcome.state}. {outcome.reason}")
    usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    unit = 2**20 if sys.platform == "darwin" else 2**10
    cpu = sum(usage.ru_utime + usage.ru_stime for usage in usages)
    peaks = [usage.ru_maxrss / unit for usage in usages]
    print(json.dumps([outcome.documents, seconds, cpu, sum(peaks)]))


def main(
    sources: Annotated[list[str] | None, typer.Argument(help="Default: all.")] = None,
    into: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    if into and sources:
        measure(sources[0], into)
        return
    print("| source | documents | seconds | documents/s | CPU seconds | peak MB |")
    print("|---|--:|--:|--:|--:|--:|")
    for standin in map(resolve_name, STANDINS):
        if sources and standin.source not in sources:
            continue
        for scale in (1, 10):
            volume = scale * _VOLUMES.get(standin.source, _DEFAULT_VOLUME)
            with tempfile.TemporaryDirectory() as folder, standin(volume) as service:
                environment = configure(Path(folder, "config"), [service], _UNLIMITED)
                command = [sys.executable, __file__, standin.source, "--into", f"{folder}/data"]
                result = subprocess.check_output(command, env=os.environ | environment)
            count, seconds, cpu, peak = json.loads(result)
            print(
                f"| {standin.source} | {count:,} | {seconds:.1f} | {count / seconds:,.0f} "
                f"| {cpu:.1f} | {peak:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
