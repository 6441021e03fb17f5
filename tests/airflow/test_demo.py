"""What `make demo` runs: the real scheduler and client libraries, against the stand-ins."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import pairwise

import pytest
import yaml

from cluster.logins import ADMIN
from filwordnet.config.layers import overlay
from filwordnet.corpus.documents import read_manifests
from filwordnet.errors import FilWordNetError
from filwordnet.sources.interval import TWO_MONTHLY, now
from filwordnet.sources.registry import SOURCES
from filwordnet.wordnet.release import require_release
from localrun.demo import running_demo
from localrun.follow import run_dag
from standins import reddit, x, youtube
from standins.server import json_response

DAY = timedelta(days=1)
PATIENCE = 1_500
SCHEDULED = {f"collect_{name}": source for name, source in SOURCES.items() if source.schedule}


def period_before(period):
    return TWO_MONTHLY.around(period.start - DAY)


# The schedule itself takes the last period that has ended, so the backfills take earlier ones.
SECOND = period_before(period_before(TWO_MONTHLY.around(now())))
FIRST = period_before(SECOND)
EARLIER = period_before(FIRST)


def backfill_collectors(airflow, **options):
    """The last interval of one period and the first of the next, for all sources at once.

    SQLite's lock fails these requests on stock Airflow.
    """

    def backfill(dag_id):
        first = SCHEDULED[dag_id].cadence.around(SECOND.start - DAY).start
        airflow.api.backfill(dag_id, first, SECOND.start, **options)

    with ThreadPoolExecutor(len(SCHEDULED)) as threads:
        list(threads.map(backfill, SCHEDULED))


def wait_for_every_run(airflow):
    airflow.wait_until(lambda: not airflow.api.active_runs(), "the runs", PATIENCE)


def runs(airflow, dag_id, **query):
    return airflow.api.listing(
        f"dags/{dag_id}/dagRuns", "dag_runs", order_by="logical_date", **query
    )


def task_of(airflow, run, name):
    tasks = airflow.api.tasks(run["dag_id"], run["dag_run_id"])
    return next(task for task in tasks if task["task_id"].endswith(name))


def log_of(airflow, run):
    folder = airflow.home.logs / f"dag_id={run['dag_id']}" / f"run_id={run['dag_run_id']}"
    return "".join(log.read_text() for log in folder.rglob("*.log"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("demo") / "demo"


@pytest.fixture(scope="module")
def demo(folder):
    with running_demo(folder) as (airflow, store):
        run_dag(airflow, "collect_gutenberg")
        backfill_collectors(airflow)
        # Newest first and all at once: the DAG itself must put them in order.
        airflow.api.backfill("refresh", FIRST.start, SECOND.start, run_backwards=True)
        for dag_id in [*SCHEDULED, "refresh"]:
            airflow.api.unpause(dag_id)
        wait_for_every_run(airflow)
        yield airflow, store


def test_backfills_and_schedules_succeed(demo):
    airflow, _ = demo
    for dag_id in [*SCHEDULED, "refresh"]:
        states = [(run["run_type"], run["state"]) for run in runs(airflow, dag_id)][:3]
        assert states == [("backfill", "success")] * 2 + [("scheduled", "success")], dag_id
    for dag_id in [*SCHEDULED, "purge"]:
        tasks = airflow.api.listing(f"dags/{dag_id}/dagRuns/~/taskInstances", "task_instances")
        assert {task["state"] for task in tasks} == {"success"}, dag_id


def test_the_release_has_counts_from_every_source(demo):
    _, store = demo
    counted = set(require_release(store).table("counts", ["source"])["source"].to_pylist())
    assert counted == set(SOURCES)


def test_a_refresh_waits_for_its_collectors(demo):
    airflow, _ = demo
    for index, refresh in enumerate(runs(airflow, "refresh", run_type="backfill")):
        collected = max(runs(airflow, dag_id)[index]["end_date"] for dag_id in SCHEDULED)
        assert task_of(airflow, refresh, "wait_for_collectors")["end_date"] > collected


def test_refreshes_run_one_at_a_time_and_oldest_first(demo):
    airflow, _ = demo
    for earlier, later in pairwise(runs(airflow, "refresh")):
        assert earlier["end_date"] < task_of(airflow, later, "prepare_sentences")["start_date"]


def test_a_second_backfill_changes_no_count(demo):
    airflow, store = demo
    manifests, release = read_manifests(store), require_release(store).id
    for dag_id in [*SCHEDULED, "refresh"]:
        airflow.wait_for_backfills(dag_id)
    began = f"{now():%FT%T}"
    backfill_collectors(airflow, reprocess_behavior="completed")
    airflow.api.backfill("refresh", SECOND.start, SECOND.start, reprocess_behavior="completed")
    wait_for_every_run(airflow)
    for dag_id in [*SCHEDULED, "refresh"]:
        again = runs(airflow, dag_id)[1]
        assert again["state"] == "success"
        assert again["end_date"] > began
    assert read_manifests(store) == manifests
    assert require_release(store).id == release


@pytest.fixture
def own_x(demo, folder):
    """An X that this test can make fail, in place of the demo's. Any long wait is a quota."""
    file = folder / "config/sources.yaml"
    original = file.read_text()
    with x.X() as service:
        changes = {"x": {"url": service.url}, "retries": {"longest_wait": 1}}
        file.write_text(yaml.safe_dump(overlay(yaml.safe_load(original), changes)))
        yield service
    file.write_text(original)


def test_a_spent_quota_waits_without_a_worker_and_outlasts_a_refreshs_deadline(demo, own_x):
    airflow, store = demo
    for dag_id in ["collect_x", "refresh"]:
        airflow.wait_for_backfills(dag_id)
    day = SOURCES["x"].cadence.around(EARLIER.start)
    own_x.spent_quota = lambda: x.too_many(0, 10)
    own_x.fail("spent quota")
    airflow.api.backfill("collect_x", day.start, day.start)
    collection = runs(airflow, "collect_x")[0]

    def state():
        return task_of(airflow, collection, "collect")["state"]

    airflow.wait_until(lambda: state() == "up_for_reschedule", "the quota", PATIENCE)
    airflow.api.backfill("refresh", day.start, day.start, dag_run_conf={"wait_hours": 5 / 3600})
    airflow.wait_until(lambda: runs(airflow, "refresh")[0]["end_date"], "the refresh", PATIENCE)
    refresh = runs(airflow, "refresh")[0]
    assert refresh["state"] == "success"
    assert "Going on without x." in log_of(airflow, refresh)
    assert f"Missing: x {day}: partial" in log_of(airflow, refresh)

    own_x.recover()
    wait_for_every_run(airflow)
    task = task_of(airflow, collection, "collect")
    assert (task["state"], task["try_number"]) == ("success", 1)
    stored = sum(manifest.documents for manifest in read_manifests(store, f"x-{day}"))
    assert stored == len(own_x.expected(day))


def test_a_refused_key_fails_the_task_with_the_cause(demo, own_x):
    airflow, _ = demo
    own_x.fail(json_response({"title": "Unauthorized", "detail": f"Bad token {x.TOKEN}."}, 401))
    with pytest.raises(FilWordNetError, match="Check the bearer token") as failure:
        run_dag(airflow, "collect_x", again=True)
    assert x.TOKEN not in str(failure.value)


def test_no_key_is_in_any_log(demo):
    airflow, _ = demo
    logs = "".join(log.read_text() for log in airflow.home.logs.rglob("*.log"))
    assert "new documents" in logs
    password = airflow.home.password_of(ADMIN)
    for key in (youtube.KEY, x.TOKEN, reddit.SECRET, reddit.ACCESS_TOKEN, password):
        assert key not in logs
