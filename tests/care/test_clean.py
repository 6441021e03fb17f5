import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pyarrow as pa
import pytest

from filwordnet.care import clean_up
from filwordnet.care.leftovers import Leftovers
from filwordnet.errors import FilWordNetError
from filwordnet.refresh.publish import publish_refresh, write_exports
from filwordnet.scratch import scratch_folder
from filwordnet.storage import Store
from filwordnet.wordnet.release import rollback

WORK = pa.table({"document": [1]})


def with_tables(lab):
    return {name.split("/")[1] for name in lab.files() if name.endswith("/senses.parquet")}


def folders(lab, top):
    return {name.split("/")[1] for name in lab.store.names(top)}


def never_removed(lab):
    tops = ("documents/", "manifests/", "sentences/", "review/", "quotes/review/", "editions/")
    return {name: data for name, data in lab.files().items() if name.startswith(tops)}


def test_the_latest_releases_stay_with_those_of_editions(lab, tmp_path):
    before, encoder = never_removed(lab), lab.encoder(tmp_path / "later", b"other weights")
    for name in ("third", "fourth", "fifth"):
        lab.let_days_pass(60)
        lab.refresh(name, encoder)
        write_exports(lab.store)
    assert with_tables(lab) == {"first", "third", "fourth", "fifth"}
    assert folders(lab, "exports") == {"third", "fourth", "fifth"}
    assert folders(lab, "encoders") == {encoder} and len(folders(lab, "vectors")) == 2
    assert before.items() <= never_removed(lab).items() and not lab.damaged()
    assert "tumatahol" in lab("show", "aso") and "passes" in lab("gate", "second")
    with pytest.raises(FilWordNetError, match="removed by the clean-up"):
        lab("rollback", "second")
    for name in ("fourth", "third"):
        lab("rollback")
        lab("clean")
        assert lab.json("status")["current"] == name and not lab.damaged()


def test_a_lab_may_keep_all_releases_or_fewer_editions(lab, config):
    (config / "publishing.yaml").write_text("keep: {releases: null, editions: 1}")
    lab("edition", "freeze", "2")
    for name in ("third", "fourth", "fifth"):
        lab.refresh(name)
    assert len(with_tables(lab)) == 5 and lab("edition", "list").startswith("2: ")
    with pytest.raises(FilWordNetError, match="another name"):
        lab("edition", "freeze", "1")


def test_leftovers_go_and_what_a_run_may_need_stays(lab):
    store = lab.store
    lab.build("overtaken")
    store.create_json(
        "builds/overtaken/plan.json", store.read_json("releases/overtaken/release.json")
    )
    store.create_table("builds/killed/usages/0000.parquet", WORK)
    (unfinished := Path(store.address(f"sentences/.{'0' * 32}.tmp"))).write_text("half")
    store.create(
        "documents/balita/second/again.parquet", lab.path("documents/*/second/*").read_bytes()
    )
    only_copy = "documents/balita/second/only.parquet"
    store.create(only_copy, lab.path("documents/*/overtaken/*").read_bytes())
    lab.refresh("third")
    assert folders(lab, "builds") == {"killed"} and unfinished.exists()
    lab.build("waiting")
    store.create_json("builds/waiting/plan.json", store.read_json("releases/waiting/release.json"))
    store.create_table("builds/planning/passages/0000.parquet", WORK)
    lab.let_days_pass(30)
    before = lab.files()
    assert "builds/killed" in lab("clean", "--dry-run") and lab.files() == before
    lab("clean")
    assert folders(lab, "builds") == {"waiting", "planning"} and not unfinished.exists()
    assert with_tables(lab) == {"first", "second", "third", "waiting"}
    assert store.exists(only_copy) and not store.exists("documents/balita/second/again.parquet")
    assert "nothing" in lab("clean")
    publish_refresh(store, "waiting")
    assert len(store.read_json("releases/waiting/contents.json")["vectors"]) == 3


def test_a_rollback_during_a_clean_up_keeps_its_target(lab, config, monkeypatch):
    (config / "publishing.yaml").write_text("keep: {releases: null}")
    for name in ("third", "fourth"):
        lab.refresh(name)
    (config / "publishing.yaml").write_text("keep: {releases: 2}")
    by_kind = Leftovers.by_kind

    def then_roll_back(leftovers):
        monkeypatch.setattr(Leftovers, "by_kind", by_kind)
        found = by_kind(leftovers)
        assert "releases/second/senses.parquet" in found["old releases"]
        rollback(Store(lab.store.location), "second")
        return found

    monkeypatch.setattr(Leftovers, "by_kind", then_roll_back)
    clean_up(lab.store)
    assert lab.json("status")["current"] == "second" and not lab.damaged()


def test_this_machine_loses_unused_caches_and_the_scratch_of_killed_runs(
    lab, cache, tmp_path, monkeypatch
):
    for name in ("old", "used"):
        (cache / "vectors" / name).mkdir(parents=True)
        (cache / "vectors" / name / "file").write_text("vectors")
    os.utime(cache / "vectors/old/file", (0, 0))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    killed = "import os, filwordnet.scratch as s\nwith s.scratch_folder(): os.kill(os.getpid(), 9)"
    with scratch_folder() as in_use:
        subprocess.run([sys.executable, "-c", killed], check=False)
        assert len(list(tmp_path.glob("filwordnet-scratch-*"))) == 2
        lab("clean")
        assert list(tmp_path.glob("filwordnet-scratch-*")) == [in_use.parent]
    assert list((cache / "vectors").iterdir()) == [cache / "vectors/used"]
