"""A running Airflow: API server, scheduler and DAG processor, on one loopback port."""

import json
import socket
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import httpx

from cluster.logins import ADMIN
from filwordnet.errors import FilWordNetError
from filwordnet.storage import Store
from localrun import LOOPBACK, PROJECT
from localrun.api import Api
from localrun.home import Home, claimed
from localrun.processes import Processes

START_SECONDS = 600


@dataclass(frozen=True)
class Server:
    """Any Airflow that was started here."""

    url: str
    api: Api
    processes: Processes

    def wait_until(self, done: Callable[[], object], what: str, seconds: float) -> None:
        self.processes.wait_until(done, what, seconds)

    def wait_for_dags(self) -> None:
        self.wait_until(lambda: _ready(self.api), "the DAGs", START_SECONDS)

    def wait_for_backfills(self, dag_id: str, seconds: float = 1800) -> None:
        def ended() -> bool:
            backfills = self.api.listing("backfills", "backfills", dag_id=dag_id)
            return all(backfill["completed_at"] for backfill in backfills)

        self.wait_until(ended, f"the backfills of {dag_id}", seconds)


@dataclass(frozen=True)
class Airflow(Server):
    home: Home


@contextmanager
def running_airflow(
    home: Home,
    store: Store,
    *,
    port: int = 0,
    fresh: bool,
    schedules: bool,
    environment: Mapping[str, str] = {},
) -> Iterator[Airflow]:
    """Run Airflow on a data directory, with its DAGs parsed and its pools made.

    A `fresh` one starts with an empty database, so that no interrupted run revives. Without
    `schedules`, unpausing a DAG starts nothing. Port 0 is any free one.
    """
    with claimed(home.path, emptied=fresh):
        port = free_port(port)
        home.configure(port, schedules=schedules)
        url = f"http://{LOOPBACK}:{port}"
        settings = {**home.environment(), "FILWORDNET_HOME": store.location, **environment}
        processes = Processes(home.logs)
        airflow = Airflow(url, Api(url, ADMIN, home.password_of(ADMIN)), processes, home)

        def command(name: str, *arguments: str) -> tuple[str, list[str], dict[str, str]]:
            return name, [sys.executable, "-m", "airflow", name, *arguments], settings

        try:
            processes.run(*command("db", "migrate"))
            processes.start(*command("api-server", "--proxy-headers"))
            processes.start(*command("dag-processor"))
            airflow.wait_until(lambda: _answers(airflow), "the API server", START_SECONDS)
            # Tasks report to the API server, and the log server would listen on every interface.
            processes.start(*command("scheduler", "--skip-serve-logs"))
            _create_pools(airflow.api)
            airflow.wait_for_dags()
            yield airflow
        finally:
            processes.stop()


def free_port(port: int) -> int:
    try:
        with socket.create_server((LOOPBACK, port)) as server:
            return server.getsockname()[1]
    except OSError as error:
        raise FilWordNetError(
            f"Port {port} is in use or not allowed. Pick another, such as PORT={port + 1}."
        ) from error


def _answers(airflow: Airflow) -> bool:
    try:
        return bool(airflow.api.request("GET", "version"))
    except httpx.TransportError:
        return False


def _create_pools(api: Api) -> None:
    """Only the missing ones, so that slots changed in the UI stay."""
    existing = {pool["name"] for pool in api.listing("pools", "pools")}
    for name, pool in json.loads((PROJECT / "dags/pools.json").read_text()).items():
        if name not in existing:
            api.request("POST", "pools", {"name": name, **pool})


def _ready(api: Api) -> bool:
    if api.request("GET", "monitor/health")["scheduler"]["status"] != "healthy":
        return False
    for error in api.listing("importErrors", "import_errors"):
        raise FilWordNetError(f"{error['filename']} does not load:\n{error['stack_trace']}")
    parsed = {dag["relative_fileloc"] for dag in api.listing("dags", "dags")}
    return parsed >= {file.name for file in (PROJECT / "dags").glob("*.py")}
