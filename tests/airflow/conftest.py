from contextlib import ExitStack

import psutil
import pytest

from cluster.logins import Role
from filwordnet.storage import Store
from localrun import build
from localrun.home import Home
from localrun.instance import running_airflow
from standins.launch import configure
from standins.mail import mailbox
from standins.youtube import YouTube


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    return Store(tmp_path_factory.mktemp("sample") / "my data")


@pytest.fixture(scope="session")
def mail():
    with mailbox() as box:
        yield box


@pytest.fixture(scope="session")
def airflow(tmp_path_factory, store, mail):
    """Running, after the sample's two releases. A test may publish more."""
    home = Home(tmp_path_factory.mktemp("home") / "my airflow", editors=["eddie"])
    home.set_colleague("vera", Role.READER)
    with ExitStack() as stack:
        # YouTube is switched on, but has no key, even if the developer has one.
        environment = configure(tmp_path_factory.mktemp("config"), [stack.enter_context(YouTube())])
        environment |= mail.environment | {"AIRFLOW_CONN_YOUTUBE": ""}
        airflow = stack.enter_context(
            running_airflow(home, store, fresh=False, schedules=False, environment=environment)
        )
        build.build_sample(airflow, store)
        yield airflow
        started = set(airflow.processes.members())
    _, alive = psutil.wait_procs(started, timeout=10)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
