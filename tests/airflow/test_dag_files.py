import dataclasses
import json
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from filwordnet.readers import ReadOptions
from filwordnet.senses.recipe import RecipeName
from localrun import PROJECT
from localrun.home import Home

SCHEDULES = {
    "collect_youtube": "0 0 * * *",
    "collect_x": "0 0 * * *",
    "collect_reddit": "0 0 * * *",
    "collect_news": "0 0 1 * *",
    "collect_forums": "0 0 1 * *",
    "collect_wikipedia": "0 0 1 */2 *",
    "collect_gutenberg": None,
    "import_files": None,
    "purge": "0 0 * * *",
    "refresh": "0 0 1 */2 *",
    "housekeeping": "0 6 * * 1",
}
HEAVY = {
    *("botocore", "duckdb", "fsspec", "googleapiclient", "nltk", "numpy", "pandas", "praw"),
    *("pyarrow", "scipy", "scrapy", "selenium", "sklearn", "torch", "transformers"),
}


@pytest.fixture(scope="module")
def parsed(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("airflow"))
    home.configure(8080, schedules=False)
    output = home.path / "dags.json"
    script = Path(__file__).with_name("describe_dags.py")
    command = [sys.executable, script, PROJECT, output]
    subprocess.run(command, env=home.environment() | {"FILWORDNET_GPU_WORKERS": "1"}, check=True)
    return json.loads(output.read_text())


def test_every_file_parses_without_a_heavy_import(parsed):
    assert parsed["errors"] == {}
    assert "filwordnet" in parsed["imported"]
    assert not HEAVY & set(parsed["imported"])


def test_schedules_have_real_intervals_and_no_catchup(parsed):
    assert {name: dag["cron"] for name, dag in parsed["dags"].items()} == SCHEDULES
    for name, dag in parsed["dags"].items():
        assert not dag["catchup"]
        if dag["cron"] and name not in ("purge", "housekeeping"):
            assert dag["timetable"] == "CronDataIntervalTimetable"


def test_nothing_is_collected_or_published_until_it_is_unpaused(parsed):
    running = {name for name, dag in parsed["dags"].items() if not dag["starts_paused"]}
    assert running == {"import_files", "purge", "housekeeping"}


def test_every_dag_has_a_page_and_typed_params(parsed):
    for dag in parsed["dags"].values():
        assert dag["doc"].lstrip().startswith("# ")
        assert all({"type", "title"} <= set(schema) for schema in dag["params"].values())


def test_the_import_form_has_every_option_of_the_command(parsed):
    options = {field.name for field in dataclasses.fields(ReadOptions)}
    assert set(parsed["dags"]["import_files"]["params"]) == {"paths", *options}


def test_the_refresh_form_has_every_recipe(parsed):
    assert parsed["dags"]["refresh"]["params"]["recipe"]["enum"] == [None, *get_args(RecipeName)]


def test_every_dag_tells_of_a_failure(parsed):
    assert all(dag["notifies"] for dag in parsed["dags"].values())


def test_gpu_workers_take_the_encoders_tasks_and_no_other(parsed):
    for dag in parsed["dags"].values():
        for task, queue in dag["queues"].items():
            assert queue == ("gpu" if dag["pools"][task] == "encoder" else "default")


def test_every_task_that_may_load_an_encoder_is_in_its_pool(parsed):
    pools = parsed["dags"]["refresh"]["pools"]
    assert {task.rpartition(".")[2] for task, pool in pools.items() if pool == "encoder"} == {
        *("plan_training", "train_language_model", "train_sentence_model", "promote_if_better"),
        *("sample_usages", "embed", "induce_and_append", "gloss_group_and_link"),
    }


def test_the_pools_in_use_are_those_that_are_created(parsed):
    used = {pool for dag in parsed["dags"].values() for pool in dag["pools"].values()}
    created = json.loads((PROJECT / "dags/pools.json").read_text())
    assert used == {"default_pool", *created}
