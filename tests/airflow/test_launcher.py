import os
import socket
import subprocess
import sys

import pytest

from cluster.logins import ADMIN, Role
from filwordnet.errors import FilWordNetError
from filwordnet.storage import Store
from localrun import LOOPBACK
from localrun.home import Home, claimed
from localrun.instance import running_airflow
from localrun.processes import Processes


def test_a_busy_port_is_named(tmp_path):
    home, store = Home(tmp_path / "airflow"), Store(tmp_path / "data")
    with socket.create_server((LOOPBACK, 0)) as server:
        port = server.getsockname()[1]
        with (
            pytest.raises(FilWordNetError, match=f"Port {port} is in use"),
            running_airflow(home, store, port=port, fresh=True, schedules=False),
        ):
            pass


def test_a_folder_in_use_is_refused_and_not_emptied(tmp_path):
    folder = tmp_path / "airflow"
    with claimed(folder, emptied=False):
        (folder / "airflow.db").touch()
        with pytest.raises(FilWordNetError, match="already running"), claimed(folder, emptied=True):
            pass
    assert (folder / "airflow.db").exists()


def test_secrets_are_private_lasting_and_differ_between_homes(tmp_path_factory):
    first, second = (Home(tmp_path_factory.mktemp("airflow")) for _ in range(2))
    first.configure(8080, schedules=True)
    settings = (first.path / "airflow.cfg").read_text()
    first.configure(8080, schedules=True)
    assert (first.path / "airflow.cfg").read_text() == settings
    assert first.password_of(ADMIN) != second.password_of(ADMIN)
    assert {f.stat().st_mode & 0o777 for f in first.path.rglob("*") if f.is_file()} == {0o600}


@pytest.mark.parametrize("name", ["admin", "vera", "ana:admin", "../ana"])
def test_a_login_that_is_taken_or_malformed_is_refused(tmp_path, name):
    with pytest.raises(FilWordNetError, match=f"'{name}'"):
        Home(tmp_path, editors=[name], viewers=["vera"])


def test_a_colleague_outlasts_a_restart_and_a_change_of_role_but_not_a_removal(tmp_path):
    Home(tmp_path).set_colleague("ana", Role.READER)
    password = Home(tmp_path).password_of("ana")
    assert Home(tmp_path).roles == {ADMIN: "admin", "ana": "viewer"}
    Home(tmp_path).set_colleague("ana", Role.REVIEWER)
    assert (Home(tmp_path).roles["ana"], Home(tmp_path).password_of("ana")) == ("user", password)
    Home(tmp_path).set_colleague("ana", Role.NONE)
    assert Home(tmp_path).roles == {ADMIN: "admin"}
    with pytest.raises(FilWordNetError, match="no login 'ana'"):
        Home(tmp_path).set_colleague("ana", Role.NONE)
    Home(tmp_path).set_colleague("ana", Role.READER)
    assert Home(tmp_path).password_of("ana") != password


def test_another_airflows_settings_are_not_inherited(tmp_path, monkeypatch):
    monkeypatch.setenv("AIRFLOW__DATABASE__SQL_ALCHEMY_CONN", "sqlite:////production.db")
    monkeypatch.setenv("AIRFLOW_CONN_X", "generic://:token@")
    environment = Home(tmp_path).environment()
    assert "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN" not in environment
    assert environment["AIRFLOW_CONN_X"] == "generic://:token@"


def test_a_process_that_dies_is_reported_with_its_log(tmp_path):
    with pytest.raises(FilWordNetError, match=r"(?s)`db` ended with status 3.*no room"):
        Processes(tmp_path).run("db", ["sh", "-c", "echo no room >&2; exit 3"], os.environ)


def test_a_missing_corpus_is_refused_before_airflow_starts(tmp_path):
    result = subprocess.run(
        [sys.executable, "-m", "localrun", "wordnet", "--corpus", tmp_path / "my texts"],
        env=os.environ | {"FILWORDNET_HOME": str(tmp_path / "data")},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert result.stderr == f"{tmp_path}/my texts: no such file or folder.\n"
