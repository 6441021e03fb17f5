"""What `make wordnet` does: the real scheduler and the default encoder, on the sample."""

import json
import os
import uuid
from datetime import timedelta
from pathlib import Path

import httpx
import pytest

from cluster.logins import ADMIN
from filwordnet.errors import FilWordNetError
from filwordnet.sources.interval import DAILY, now
from filwordnet.sources.progress import Checkpoint, Outcome
from localrun import build
from localrun.follow import run_dag

ALWAYS = [
    "corpus_building.wait_for_collectors",
    "corpus_building.wait_for_turn",
    "corpus_building.prepare_sentences",
    "finetuning.go_on",
    "wordnet.write_exports",
]
TRAINING = [
    "finetuning.plan_training",
    "finetuning.train_language_model",
    "finetuning.train_sentence_model",
    "finetuning.promote_if_better",
    "finetuning.trained",
]
WITH_NEW_TEXT = [
    "word_sense_induction.sample_usages",
    "word_sense_induction.shard_by_sentence",
    "word_sense_induction.embed",
    "word_sense_induction.build_network",
    "word_sense_induction.shard_by_word",
    "word_sense_induction.induce_and_append",
    "synset_induction.find_collocates",
    "synset_induction.gloss_group_and_link",
    "wordnet.write_draft",
    "wordnet.gate",
    "wordnet.needs_approval",
    "wordnet.publish",
]
ON_REQUEST = ["corpus_building.accept_draft", "wordnet.approve"]


def succeeded(tasks):
    """The states of a refresh that ran these tasks, and skipped the others."""
    every = ALWAYS + TRAINING + WITH_NEW_TEXT + ON_REQUEST
    return {(task, "success" if task in tasks else "skipped") for task in every}


def task_states(airflow, dag_id):
    """Of each run, oldest first."""
    runs = airflow.api.listing(f"dags/{dag_id}/dagRuns", "dag_runs", order_by="run_after")
    return [
        {(task["task_id"], task["state"]) for task in airflow.api.tasks(dag_id, run["dag_run_id"])}
        for run in runs
    ]


def test_both_periods_are_imported_and_refreshed(airflow):
    assert task_states(airflow, "import_files")[:2] == [{("read_files", "success")}] * 2
    first, second = task_states(airflow, "refresh")[:2]
    assert first == succeeded(ALWAYS + TRAINING + WITH_NEW_TEXT)
    assert second == succeeded(ALWAYS + WITH_NEW_TEXT)


def test_a_new_sense_appears_and_is_shown(airflow, store, capsys):
    new_senses = json.loads(build.filwordnet(store, "diff", "--json"))["new_senses"]
    assert {"kalat", "buwaya", "benta"} & {sense["word"] for sense in new_senses}
    build.show_what_changed(store)
    assert f"$ filwordnet show {new_senses[0]['word']}\n" in capsys.readouterr().out


def test_the_librarys_counts_reach_the_task_logs(airflow):
    logs = airflow.home.logs.glob("dag_id=refresh/*/task_id=*.embed/*/*.log")
    assert "peak memory" in "".join(log.read_text() for log in logs)


def test_with_no_new_text_the_run_is_green_and_publishes_nothing(airflow, store):
    before = store.names("pointers")
    run_dag(airflow, "refresh")
    assert task_states(airflow, "refresh")[-1] == succeeded(ALWAYS)
    assert store.names("pointers") == before


def test_a_bad_file_fails_once_with_its_cause_which_the_mail_leaves_out(airflow, mail, tmp_path):
    (tmp_path / "empty.txt").touch()
    with pytest.raises(FilWordNetError, match=r"(?s)read_files failed: .*empty\.txt"):
        run_dag(airflow, "import_files", paths=[str(tmp_path / "empty.txt")])
    tasks = airflow.api.listing("dags/import_files/dagRuns/~/taskInstances", "task_instances")
    assert [task["try_number"] for task in tasks if task["state"] == "failed"] == [1]
    airflow.wait_until(lambda: mail.texts("import_files failed"), "the mail", 300)
    [text] = mail.texts("import_files failed")
    assert f"{airflow.url}/dags/import_files/runs/manual__" in text
    assert "empty.txt" not in text


def test_housekeeping_cleans_up_and_mails_of_a_quiet_source(airflow, store, mail):
    leftover = Path(store.location, f".{uuid.uuid4().hex}.tmp")
    leftover.touch()
    os.utime(leftover, (0, 0))
    long_ago = DAILY.around(now() - timedelta(days=100))
    for source in ("youtube", "forums"):
        checkpoint = Checkpoint(store, source, long_ago)
        checkpoint.progress.outcome = Outcome(state="complete")
        checkpoint.save()
    airflow.api.unpause("collect_youtube")
    try:
        with pytest.raises(FilWordNetError, match=r"^find_quiet_sources failed"):
            run_dag(airflow, "housekeeping")
    finally:
        for name in store.names("pointers/intervals"):
            store.delete(name)
    assert not leftover.exists()
    airflow.wait_until(lambda: mail.texts("gone quiet"), "the mail", 300)
    [text] = mail.texts("gone quiet")
    assert f"youtube has brought no new document since {long_ago.start:%F}." in text
    assert "forums" not in text  # its DAG is paused


def test_a_bad_param_is_refused(airflow):
    with pytest.raises(FilWordNetError, match=r"400.*recipe"):
        airflow.api.trigger("refresh", {"recipe": "papel"})


def test_a_source_without_its_connection_skips_and_names_it(airflow, capsys):
    run_dag(airflow, "collect_youtube")
    assert task_states(airflow, "collect_youtube") == [{("collect", "skipped")}]
    assert "Connection" in capsys.readouterr().err


def test_a_login_is_required(airflow):
    with httpx.Client(base_url=airflow.url, trust_env=False) as stranger:
        assert stranger.get("/api/v2/dags").status_code == 401
        login = stranger.post("/auth/token", json={"username": ADMIN, "password": ADMIN})
        assert login.status_code == 401


def test_only_one_loopback_port_listens(airflow):
    listening = {f"http://{host}:{port}" for host, port in airflow.processes.addresses()}
    assert listening == {airflow.url}
    assert airflow.url.startswith("http://127.0.0.1:")
