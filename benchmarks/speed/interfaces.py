"""How soon each interface answers: commands, the Python interface, pages and the DAG files.

    python -m benchmarks.speed.interfaces SHARED [--work FOLDER]

The wordnets are invented, with 1,000 review decisions each. Words are drawn evenly, so caches help
as little as they can. Whatever is compared takes turns, and a command's figure is its median.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import httpx
import psutil

from benchmarks.speed.large_corpus import corpus_files
from benchmarks.speed.measuring import PROGRAM, Cost, Row, run

_LARGE, _SMALL = 200_000, 20_000
_RUNS, _PARSES, _REQUESTS = 7, 3, 100
_ARROW = "import pyarrow.parquet"
_PARSE = """
import sys
from airflow.dag_processing.dagbag import DagBag
sys.path += sys.argv[1:]
bag = DagBag(sys.argv[1])
assert bag.dags and not bag.import_errors, bag.import_errors
"""
_EMPTY_DAG = "from airflow.sdk import DAG\ndag = DAG('empty')\n"


class Wordnet(NamedTuple):
    data: Path
    senses: list[list[str]]  # the word and gloss of some that review left alone


def measure(shared: Path, work: Path) -> Iterator[Row]:
    large, small = (_invented(work, size) for size in (_LARGE, _SMALL))
    yield from _commands(large, _corpus(shared, work), work)
    yield from _pages(large, small)
    yield _dag_files(work)


def _invented(work: Path, size: int) -> Wordnet:
    """In another process, since a child's peak memory would count this one's."""
    data = work / f"invented-{size}"
    command = [sys.executable, "-m", "benchmarks.speed.invented", str(data), str(size)]
    lines = subprocess.check_output(command, text=True).splitlines()
    return Wordnet(data, [line.split() for line in lines])


def _corpus(shared: Path, work: Path) -> Path:
    if not (data := work / "imported").exists():
        run(PROGRAM, "import", *corpus_files(shared), "--data", data)
    return data


def _medians(commands: Sequence[Sequence[object]], runs: int, env: Mapping[str, str]) -> list[Cost]:
    """A first round, which is not counted, writes the bytecode."""
    env = {**env, "PYTHONDONTWRITEBYTECODE": ""}
    rounds = [[run(*command, env=env) for command in commands] for _ in range(1 + runs)]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds[1:], strict=True)]


def _commands(wordnet: Wordnet, corpus: Path, work: Path) -> Iterator[Row]:
    word, data = wordnet.senses[0][0], str(wordnet.data)
    look_up = f"import filwordnet; assert filwordnet.open({data!r}).senses({word!r})"
    status = PROGRAM, "status", "--data", corpus
    forgetful = f'XDG_CACHE_HOME=$(mktemp -d -p "{work}") exec "$@"'
    commands = {
        f"`show`, on {_LARGE:,} senses": (PROGRAM, "show", word, "--data", data),
        "the same look-up from Python": (sys.executable, "-c", look_up),
        "`--help`": (PROGRAM, "--help"),
        "`status`": status,
        "`status`, first after the corpus changes": ("sh", "-c", forgetful, "sh", *status),
    }
    baseline, *costs = _medians([(sys.executable, "-c", _ARROW), *commands.values()], _RUNS, {})
    for name, cost in zip(commands, costs, strict=True):
        yield Row(name, cost, baseline, f'`python -c "{_ARROW}"`')


def _dag_files(work: Path) -> Row:
    (empty := work / "empty-dags").mkdir(exist_ok=True)
    (empty / "empty.py").write_text(_EMPTY_DAG)
    project = Path(__file__).resolve().parents[2]
    folders = project / "dags", empty
    commands = [(sys.executable, "-c", _PARSE, folder, project / "plugins") for folder in folders]
    env = {"AIRFLOW_HOME": str(work / "airflow"), "AIRFLOW__CORE__LOAD_EXAMPLES": "false"}
    ours, baseline = _medians(commands, _PARSES, env)
    return Row("parsing every DAG file", ours, baseline, "one empty DAG")


class _Server:
    def __init__(self, process: psutil.Popen, client: httpx.Client, wordnet: Wordnet) -> None:
        self._process, self._client, self._wordnet = process, client, wordnet
        self._spent: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
        self._peak_mb = 0.0

    def get(self, address: str) -> Cost:
        started, computed = time.perf_counter(), sum(self._process.cpu_times()[:2])
        self._client.get(address).raise_for_status()
        seconds = time.perf_counter() - started
        self._peak_mb = max(self._peak_mb, self._process.memory_info().rss / 2**20)
        return Cost(seconds, sum(self._process.cpu_times()[:2]) - computed, self._peak_mb)

    def visit(self, draw: random.Random) -> None:
        word, gloss = self._wordnet.senses.pop()
        slip = draw.randrange(len(word))
        mistyped = f"{word[:slip]}j{word[slip + 1 :]}"
        searches = [word, f"nag{word}", gloss, mistyped, f"{word}xjxjx"]
        self._spent["an entry's page"].append(self.get(f"/word/{word}")[:2])
        self._spent["a search"] += [self.get(f"/search?q={typed}")[:2] for typed in searches]
        self._spent["a search"].append(self.get(f"/suggestions?q={word[: draw.randint(1, 4)]}")[:2])

    def slow_requests(self) -> dict[str, Cost]:
        """The 95th percentile of each kind."""
        costs = {}
        for kind, spent in self._spent.items():
            seconds, computed = (quantiles(times, n=20)[-1] for times in zip(*spent, strict=True))
            costs[kind] = Cost(seconds, computed, self._peak_mb)
        return costs


@contextmanager
def _served(wordnet: Wordnet) -> Iterator[_Server]:
    command = [PROGRAM, "serve", "--port", "0", "--data", wordnet.data]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            with httpx.Client(base_url=address, timeout=300, trust_env=False) as client:
                client.get("/api/openapi.json").raise_for_status()
                yield _Server(process, client, wordnet)
        finally:
            process.terminate()


def _pages(large: Wordnet, small: Wordnet) -> Iterator[Row]:
    against, draw = f"{_SMALL:,} senses", random.Random(0)
    with _served(large) as ours, _served(small) as baseline:
        indexing = ours.get("/search?q=a"), baseline.get("/search?q=a")
        for _ in range(_REQUESTS):
            ours.visit(draw)
            baseline.visit(draw)
    yield Row(f"a server's first search, on {_LARGE:,} senses", *indexing, against)
    for kind, cost in ours.slow_requests().items():
        yield Row(f"{kind}, 95th percentile", cost, baseline.slow_requests()[kind], against)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--work", type=Path, help="keeps the wordnets and the corpus here")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for row in measure(arguments.shared, arguments.work or Path(scratch)):
            print(row)


if __name__ == "__main__":
    main()
