"""Strikes the cluster with 30 seeded faults while it imports and refreshes: see docs/cluster.md.

    python -m benchmarks.cluster.drill FOLDER

It needs what `make cluster` needs, and root, to mount the small disk that it fills. Each finished
round is a line of FOLDER/seed-N.jsonl, and a later start runs only the trials that are not there.
"""

import json
import os
import shutil
import signal
from pathlib import Path
from typing import Any

import typer

from benchmarks.cluster.common import NO_SCHEDULES, WORDS, require, settings_in, use_bucket_of
from benchmarks.cluster.disk import small_disk
from benchmarks.cluster.drill.rounds import Round
from benchmarks.cluster.drill.trials import Trial, draw, next_round
from filwordnet.corpus.importer import import_files
from filwordnet.readers import ReadOptions
from filwordnet.refresh import refresh
from filwordnet.storage import Store
from localrun import PROJECT
from localrun.build import SAMPLE
from localrun.cluster import running_cluster

# Airflow takes five to ten minutes to give up on a lost task.
_IMPATIENT = {
    "AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT": "20",
    "AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT_DETECTION_INTERVAL": "3",
    "AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT": "90",
    "AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT_CHECK_INTERVAL": "15",
    "AIRFLOW__SCHEDULER__ORPHANED_TASKS_CHECK_INTERVAL": "30",
    "PYTHONPATH": os.pathsep.join(
        map(str, [Path(__file__).with_name("hooks"), PROJECT / "include"])
    ),
}
_MOST_ROUNDS = 6


def main(folder: Path, seed: int = 1) -> None:
    trials, results = draw(seed), folder / f"seed-{seed}.jsonl"
    if _pending(trials, results):
        _drill(folder.absolute() / "work", trials, results, seed)
    rounds = _rounds(results)
    for figure in ("readings", "decisions", "documents"):
        print(f"{sum(played[figure] for played in rounds)} {figure}")
    require(not _pending(trials, results), f"{len(trials)} trials struck, in {len(rounds)} rounds")
    problems = [problem for played in rounds for problem in played["problems"]]
    require(not problems, f"every release was whole and right, and nothing was lost {problems}")


def _rounds(results: Path) -> list[dict[str, Any]]:
    return list(map(json.loads, results.read_text().splitlines())) if results.exists() else []


def _pending(trials: list[Trial], results: Path) -> list[Trial]:
    done = {int(number) for played in _rounds(results) for number in played["trials"]}
    return [trial for trial in trials if trial.number not in done]


def _drill(work: Path, trials: list[Trial], results: Path, seed: int) -> None:
    if (work / "traps").exists():
        shutil.rmtree(work)
    (traps := work / "traps").mkdir(parents=True)
    os.environ.update(settings_in(work / "config"))
    given = NO_SCHEDULES | _IMPATIENT | {"DRILL_TRAPS": str(traps)}
    with (
        small_disk(work / "cluster"),
        running_cluster(work / "cluster", environment=given) as cluster,
    ):
        store = Store(use_bucket_of(cluster))
        (words := work / "words.txt").write_text("\n".join(WORDS))
        import_files(store, [SAMPLE / "first"], ReadOptions())
        refresh(store, words)
        cluster.api.unpause("refresh")
        lines = (SAMPLE / "second/social.jsonl").read_text().splitlines(keepends=True)
        for number in range(_MOST_ROUNDS):
            if not (pending := _pending(trials, results)):
                return
            (texts := work / f"{number}.jsonl").write_text("".join(lines[number::_MOST_ROUNDS]))
            played = Round(cluster, store, traps, next_round(pending), seed).play(texts)
            print(f"Problems: {played['problems'] or 'none'}", flush=True)
            with results.open("a") as file:
                print(json.dumps(played), file=file)


signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the disk is unmounted
typer.run(main)
