"""Two Celery workers on S3 against one process on a folder, from the same stand-ins."""

import subprocess
from collections import Counter
from datetime import timedelta
from pathlib import Path
from typing import Any

from benchmarks.cluster.common import WORDS, differences, finish, require, tables
from filwordnet.corpus.importer import import_files
from filwordnet.readers import ReadOptions
from filwordnet.refresh import refresh
from filwordnet.sources.credentials import from_environment
from filwordnet.sources.interval import Interval
from filwordnet.sources.registry import SOURCES
from filwordnet.sources.runner import collect
from filwordnet.storage import Store
from filwordnet.wordnet.release import require_release
from localrun.api import run_path
from localrun.build import SAMPLE
from localrun.cluster import Cluster, command_environment

BACKFILLED = ("news", "reddit")


def on_cluster(cluster: Cluster, *command: str) -> str:
    """As `make on-cluster` runs it."""
    return subprocess.check_output(command, env=command_environment(cluster.folder), text=True)


def compare(cluster: Cluster, store: Store, work: Path) -> None:
    (words := work / "my words.txt").write_text("\n".join(WORDS))
    run_id = _build_on_cluster(cluster, words)
    alone = _build_alone(Store(work / "alone"), words)
    release = require_release(store)
    ours, theirs = tables(release), tables(require_release(alone))
    require(
        not (differing := differences(ours, theirs)),
        f"both have the id {release.id} and the same values in {len(ours) - 1} tables "
        f"({len(release.table('senses'))} senses) {differing or ''}",
    )
    counted = set(release.table("counts", ["source"])["source"].to_pylist())
    require(counted >= set(SOURCES), f"the release counts text of all {len(SOURCES)} collectors")
    inbox = Store(cluster.services["cli"].environment["FILWORDNET_INBOX"])
    require(not inbox.names("first"), "the imported files have left the inbox")

    tasks = cluster.api.tasks("refresh", run_id)
    for stage in ("embed", "induce_and_append"):
        shards = [task for task in tasks if task["task_id"].endswith(f".{stage}")]
        taken = Counter(task["hostname"] for task in shards)
        require(len(taken) == 2, f"the workers took {list(taken.values())} shards of {stage}")
    path = f"{run_path('refresh', run_id)}/taskInstances/wordnet.publish/logs/1"
    log = str(cluster.api.request("GET", path))
    require("s3://" in log and "Published release" in log, "the UI reads a task's log from S3")


def _backfill(name: str) -> list[Interval]:
    """The two intervals before the one that a manual run takes."""
    source = SOURCES[name]
    second = source.cadence.around(source.latest().start - timedelta(days=1))
    return [source.cadence.around(second.start - timedelta(days=1)), second]


def _build_on_cluster(cluster: Cluster, words: Path) -> str:
    def start(dag_id: str, **params: Any) -> tuple[str, str]:
        cluster.api.unpause(dag_id)
        return dag_id, cluster.api.trigger(dag_id, params)

    upload = ["python", "-m", "cluster", "upload", str(SAMPLE / "first"), str(words)]
    texts, word_list = on_cluster(cluster, *upload).splitlines()
    run = start("import_files", paths=[texts])
    require(finish(cluster, *run) == "success", "import_files reads an upload")
    runs = [start(f"collect_{name}") for name in SOURCES]
    require({finish(cluster, *run) for run in runs} == {"success"}, "every collector ran")
    for name in BACKFILLED:
        first, last = _backfill(name)
        cluster.api.backfill(f"collect_{name}", first.start, last.start, max_active_runs=1)
    cluster.wait_until(lambda: not cluster.api.active_runs(), "the backfills", 1800)
    ended = cluster.api.listing("dags/~/dagRuns", "dag_runs", run_type="backfill")
    states = Counter(run["state"] for run in ended)
    require(states == {"success": 2 * len(BACKFILLED)}, f"the backfills' runs: {dict(states)}")
    run = start("refresh", words=word_list)
    require(finish(cluster, *run) == "success", "the refresh ran, with an uploaded word list")
    return run[1]


def _build_alone(store: Store, words: Path) -> Store:
    import_files(store, [SAMPLE / "first"], ReadOptions())
    for name, source in SOURCES.items():
        for interval in [source.latest(), *(_backfill(name) if name in BACKFILLED else [])]:
            collect(store, name, interval, from_environment(source.connection_id))
    refresh(store, words)
    return store
