"""Gives the commands input past each limit, with their address space capped at 2 GB.

python -m benchmarks.limits [PART OF A CASE'S NAME]

A case passes if the command fails in time with the cause, and no stored file has changed. An
import must also take in the good file that is given beside the bad one, and a collector must
complete its interval once its stand-in behaves.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from benchmarks import oversized
from benchmarks.speed.measuring import PROGRAM
from filwordnet import limits
from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents, read_manifests
from filwordnet.corpus.prepare import prepare
from filwordnet.sources.interval import now
from filwordnet.storage import Store
from standins.launch import configure
from standins.server import Response
from standins.wikipedia import Wikipedia

_CAP_KB = 2_000_000
_MOST_SECONDS = 15
_COMMANDS = {
    "import": ["import"],
    "words": ["refresh", "--words"],
    "wordnet": ["base", "use"],
    "usages": ["induce"],
    "pairs": ["finetune", "--steps", "1", "--pairs"],
}
_SERVICES = ["x:X", "youtube:YouTube", "reddit:Reddit", "gutenberg:Gutenberg"]


class Ending(NamedTuple):
    status: int
    seconds: float
    said: str


def _capped(store: Store, *words: object, env: Mapping[str, str] | None = None) -> Ending:
    shell = ["sh", "-c", f'ulimit -v {_CAP_KB} && exec "$@" 2>&1', "sh"]
    started = _processor_seconds()
    ended = subprocess.run(
        [*shell, PROGRAM, *map(str, words), "--data", store.location],
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, **(env or {})},
    )
    return Ending(ended.returncode, _processor_seconds() - started, ended.stdout)


def _processor_seconds() -> float:
    """Of the commands so far. They wait for nothing, and a busy machine does not change it."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _file(case: oversized.File, store: Store, folder: Path) -> tuple[Ending, str, bool]:
    words = [*_COMMANDS[case.given_as], case.write(folder)]
    if case.given_as != "import":
        return _capped(store, *words), case.refusal, True
    (good := folder / "good.txt").write_text("Tumaas ang tubig sa ilog.")
    ending = _capped(store, *words, good)
    sources = {part.source for manifest in read_manifests(store) for part in manifest.parts}
    return ending, case.refusal, sources == {"kept", "good"}


def _collect(store: Store, source: str, env: Mapping[str, str]) -> Ending:
    day = f"{now() - timedelta(days=70):%F}"
    return _capped(store, "sources", "collect", source, "--to", day, env=env)


def _answer(standin: str, answer: Response, store: Store, folder: Path) -> tuple[Ending, str, bool]:
    with resolve_name(f"standins.{standin}")() as service:
        env = configure(folder / "config", [service])
        service.fail(answer)
        ending = _collect(store, service.source, env)
        service.recover()
        return ending, "in one answer", _collect(store, service.source, env).status == 0


def _dump(dump: bytes, refusal: str, store: Store, folder: Path) -> tuple[Ending, str, bool]:
    with Wikipedia() as service:
        env = configure(folder / "config", [service])
        good, service.dump = service.dump, dump
        ending = _collect(store, service.source, env)
        service.dump = good
        return ending, refusal, _collect(store, service.source, env).status == 0


def _cases() -> Iterator[tuple[str, Callable[[Store, Path], tuple[Ending, str, bool]]]]:
    for case in oversized.FILES:
        yield f"{case.given_as} {case.name}", partial(_file, case)
    for kind, answer in oversized.answers().items():
        for standin in _SERVICES:
            yield f"{standin.partition(':')[0]} answer, {kind}", partial(_answer, standin, answer)
    for kind, (dump, refusal) in oversized.dumps().items():
        yield f"dump, {kind}", partial(_dump, dump, refusal)
    yield "dump, large", partial(_dump, bytes(limits.DUMP_BYTES + 1), "in one answer")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="")
    only, failures = parser.parse_args().only, 0
    with tempfile.TemporaryDirectory() as work:
        start, folder = Store(Path(work, "start")), Path(work, "case")
        add_documents(start, [Document("Malakas ang ulan sa bayan.", "kept", "news")], "import")
        prepare(start)
        for name, run in (case for case in _cases() if only in case[0]):
            store = Store(shutil.copytree(start.location, folder / "data"))
            ending, refusal, went_on = run(store, folder)
            checks = {
                "not refused": ending.status == 1 and "Traceback" not in ending.said,
                "cause not named": refusal in ending.said,
                "slow": ending.seconds < _MOST_SECONDS,
                "data changed": all(store.read(n) == start.read(n) for n in start.names("")),
                "good input lost": went_on,
            }
            faults = ", ".join(fault for fault, passed in checks.items() if not passed)
            print(f"{name:36} {ending.seconds:5.1f} s  {faults or 'refused'}", flush=True)
            if faults:
                failures += 1
                print(ending.said[-1_500:], file=sys.stderr)
            shutil.rmtree(folder)
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
