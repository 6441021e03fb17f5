"""The services of docker-compose.yaml as processes of this machine, all on loopback."""

import json
import os
import random
import shutil
import socket
import subprocess
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from cluster.keys import ADMIN_PASSWORD
from cluster.logins import ADMIN
from filwordnet.errors import BadInput, FilWordNetError
from localrun import LOOPBACK, PROJECT
from localrun.airflow_settings import ADDRESS_VARIABLE
from localrun.api import Api
from localrun.compose import Service, read_compose, services
from localrun.home import claimed, inherited_environment, is_claimed
from localrun.instance import START_SECONDS, Server, free_port
from localrun.processes import Processes

_PROGRAMS = {
    "postgres": "apt install postgresql",
    "redis-server": "apt install redis-server",
    "curl": "apt install curl",
    "weed": "micromamba create -p ~/seaweedfs -c conda-forge seaweedfs; add its bin to PATH",
}
# Below the ports that the kernel hands to clients, so that a restart finds its own still free.
_PORTS = range(20_000, 30_000)


@dataclass(frozen=True)
class Cluster(Server):
    folder: Path
    services: Mapping[str, Service]

    @property
    def password(self) -> str:
        return _admin_password(self.folder)


@contextmanager
def running_cluster(
    folder: Path, port: int = 0, environment: Mapping[str, str] = {}, only: Collection[str] = ()
) -> Iterator[Cluster]:
    """Start every service, and restart one that ends. Port 0 is any free one.

    `environment` fills the file's variables, and reaches the processes unless the file sets it.
    `only` names the services to start, where Airflow is not wanted.
    """
    for program, remedy in _PROGRAMS.items():
        if not shutil.which(program, path=_search_path()):
            raise FilWordNetError(f"The cluster needs `{program}`: {remedy}")
    with claimed(folder, emptied=False):
        port = free_port(port)
        compose = read_compose({**os.environ, **environment, "PORT": str(port)})
        if not (config := PROJECT / Path(compose["x-config"]["source"]).expanduser()).is_dir():
            raise BadInput(f"FILWORDNET_CONFIG names {config}, which is not a folder.")
        ports = dict(zip(map(str, compose["x-ports"]), _free_ports(), strict=False))
        local = {
            service.name: _adapted(service, number, environment)
            for number, service in enumerate(services(compose, folder, ports | {"8080": port}))
        }
        for service in local.values():
            _furnish(service, config)
        (folder / "logs").mkdir(exist_ok=True)
        # The shell that runs a command on the cluster brings its own environment.
        settings = {
            name: value
            for name, value in local["cli"].environment.items()
            if name in compose["x-settings"]
        }
        (folder / "cli.json").write_text(json.dumps(settings))
        processes, url = Processes(folder / "logs"), f"http://{LOOPBACK}:{port}"
        try:
            _start_all(processes, {name: local[name] for name in only or local})
            cluster = Cluster(
                url, Api(url, ADMIN, _admin_password(folder)), processes, folder, local
            )
            if not only:
                cluster.wait_for_dags()
            processes.restart_those_that_end()
            yield cluster
        finally:
            processes.stop()


def command_environment(folder: Path) -> dict[str, str]:
    """That of the service `cli`, in the cluster that runs in this folder."""
    if not is_claimed(folder):
        raise FilWordNetError("The cluster is not running. Start it with `make cluster`.")
    return _environment(folder / "homes/cli") | json.loads((folder / "cli.json").read_text())


def is_healthy(service: Service) -> bool:
    check = service.healthcheck or "true"
    return not subprocess.run(
        check, shell=True, env=service.environment, capture_output=True, check=False
    ).returncode


def _start_all(processes: Processes, local: Mapping[str, Service]) -> None:
    for service in local.values():
        for name, condition in service.needs.items():
            if condition == "service_healthy":
                processes.wait_until(partial(is_healthy, local[name]), name, START_SECONDS)
        user = _create_database(processes, service) if service.kind == "postgres" else None
        if not service.on_demand:
            begin = processes.run if service.ends else processes.start
            begin(service.name, service.command, service.environment, service.home, user)
    for service in local.values():
        processes.wait_until(partial(is_healthy, service), service.name, START_SECONDS)


def _adapted(service: Service, number: int, given: Mapping[str, str]) -> Service:
    """With what a container has of its own: a home, a name and a network."""
    flags = []
    if service.kind == "postgres":
        flags += ["-k", ""]
    # Airflow's log servers would listen on every interface.
    if service.kind in ("scheduler", "triggerer", "worker", "gpu-worker"):
        flags += ["--skip-serve-logs"]
    if service.kind in ("worker", "gpu-worker"):
        flags += ["--celery-hostname", service.name]
    identity = {
        "HOME": str(service.home),
        "AIRFLOW__CORE__HOSTNAME_CALLABLE": "localrun.airflow_settings.hostname",
        ADDRESS_VARIABLE: f"127.0.1.{number}",
    }
    environment = {**_environment(service.home), **given, **service.environment, **identity}
    return replace(service, command=service.command + flags, environment=environment)


def _environment(home: Path) -> dict[str, str]:
    """Ours, less what would lead to another bucket or database, or to a shared cache."""
    inherited = inherited_environment("AWS_", "PG", "HF_HUB_CACHE")
    return inherited | {
        "AIRFLOW_HOME": str(home / "airflow"),
        "XDG_CACHE_HOME": str(home / ".cache"),
        "PATH": _search_path(),
    }


def _furnish(service: Service, config: Path) -> None:
    service.home.mkdir(parents=True, exist_ok=True)
    for folder in service.folders:
        folder.mkdir(parents=True, exist_ok=True)
    if "AIRFLOW_CONFIG" in service.environment:
        shutil.rmtree(service.home / "config", ignore_errors=True)
        shutil.copytree(config, service.home / "config")


def _create_database(processes: Processes, service: Service) -> str | None:
    """As the entry point of Postgres's image does. Gives the user to run it as, if not us."""
    settings = service.environment
    data, user = Path(settings["PGDATA"]), None
    if os.geteuid() == 0:  # Postgres refuses root, so its own user must be let into our folder
        user, folder = "postgres", data.parents[1]
        shutil.chown(data, user)
        shutil.chown(folder, group=user)
        folder.chmod(0o710)
    if not (data / "PG_VERSION").exists():
        command = [
            *("initdb", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale"),
            f"--username={settings['POSTGRES_USER']}",
            f"--pwfile={settings['POSTGRES_PASSWORD_FILE']}",
        ]
        processes.run("initdb", command, settings, service.home, user)
    return user


def _admin_password(folder: Path) -> str:
    return (folder / "volumes/keys" / ADMIN_PASSWORD).read_text().strip()


def _search_path() -> str:
    """Debian keeps Postgres's server out of PATH."""
    postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    return os.pathsep.join(map(str, [Path(sys.executable).parent, os.environ["PATH"], *postgres]))


def _free_ports() -> Iterator[int]:
    for port in random.sample(_PORTS, len(_PORTS)):
        with suppress(OSError):
            socket.create_server((LOOPBACK, port)).close()
            yield port
