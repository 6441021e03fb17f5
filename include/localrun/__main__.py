"""The commands behind the Makefile's targets."""

import math
import os
import re
import signal
import sys
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated

import typer

from cluster.logins import ADMIN, Role
from filwordnet.errors import BadInput, FilWordNetError
from filwordnet.senses.recipe import RecipeName
from filwordnet.storage import Store
from localrun import LOCAL, build
from localrun.cluster import command_environment, running_cluster
from localrun.demo import collector_dags, running_demo
from localrun.follow import console, run_dag
from localrun.home import Home
from localrun.instance import Airflow, Server, running_airflow

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

Port = Annotated[int, typer.Option(min=0, max=65535)]

_HOME = LOCAL / "airflow"
_CLUSTER = LOCAL / "cluster"


@app.command()
def up(port: Port, editors: str = "", viewers: str = "") -> None:
    """Run Airflow on the user's data directory until stopped."""
    store, home = Store(), Home(_HOME, _names(editors), _names(viewers), _public_url())
    console.print("Starting Airflow…")
    with running_airflow(home, store, port=port, fresh=False, schedules=True) as airflow:
        _serve(airflow, store)


@app.command()
def colleague(login: str, role: Role) -> None:
    """Add a login to `up` or change its role. The role `none` removes it."""
    (home := Home(_HOME)).set_colleague(login, role)
    if role != Role.NONE:
        print(f"Login:    {login} / {home.password_of(login)}  ({role})")
    print("This holds from the next `make up`.")


@app.command()
def cluster(port: Port) -> None:
    """Run the services of docker-compose.yaml until stopped."""
    _public_url()
    console.print("Starting the cluster…")
    with running_cluster(_CLUSTER, port) as running:
        print(f"Airflow:  {running.url}")
        print(f"Login:    {ADMIN} / {running.password}  (admin)")
        print(f"Data:     {running.folder / 'volumes'}")
        _until_stopped(running)


@app.command()
def on_cluster(command: str) -> None:
    """Run a shell command with the cluster's settings and keys."""
    os.execle("/bin/sh", "sh", "-c", command, command_environment(_CLUSTER))


@app.command()
def wordnet(
    corpus: Path | None = None, words: Path | None = None, recipe: RecipeName | None = None
) -> None:
    """Build a wordnet from the user's files, or else from the sample."""
    refresh = _refresh_params(words, recipe)
    if corpus:
        store, corpus = Store(), _existing(corpus)
        with _throwaway_airflow("wordnet", store) as airflow:
            build.build_from_files(airflow, corpus, **refresh)
        build.show_status(store)
    else:
        store = Store(LOCAL / "sample")
        with _throwaway_airflow("sample", store) as airflow:
            build.build_sample(airflow, store, **refresh)
        build.show_status(store)
        build.show_what_changed(store)
    build.show_next_steps(store)


@app.command()
def wikipedia(words: Path | None = None, recipe: RecipeName | None = None) -> None:
    """Collect Tagalog Wikipedia into the user's data directory, and refresh."""
    store, refresh = Store(), _refresh_params(words, recipe)
    with _throwaway_airflow("wordnet", store) as airflow:
        run_dag(airflow, "collect_wikipedia")
        run_dag(airflow, "refresh", **refresh)
    build.show_status(store)
    build.show_next_steps(store)


@app.command()
def demo(port: Port) -> None:
    """Run Airflow against the stand-in services until stopped."""
    console.print("Starting the stand-ins and Airflow…")
    with running_demo(LOCAL / "demo", port) as (airflow, store):
        for dag_id in [*collector_dags(airflow), "refresh"]:
            airflow.api.unpause(dag_id)
        print("The collectors are running against stand-ins. Open one, and try Trigger > Backfill.")
        _serve(airflow, store)


def _names(listed: str) -> list[str]:
    return listed.replace(",", " ").split()


def _public_url() -> str | None:
    """Under a path, Airflow would also move the API that its tasks report to."""
    url = os.environ.get("PUBLIC_URL")
    if url and not re.fullmatch(r"https?://[^/?#\s]+/?", url):
        raise BadInput(f"PUBLIC_URL is '{url}'. Give no path, as in https://wordnet.example.org")
    return url


def _refresh_params(words: Path | None, recipe: RecipeName | None) -> dict[str, object]:
    return {"words": str(_existing(words)) if words else None, "recipe": recipe}


def _existing(path: Path) -> Path:
    path = path.expanduser().absolute()
    if not path.exists():
        raise BadInput(f"{path}: no such file or folder.")
    return path


def _throwaway_airflow(name: str, store: Store) -> AbstractContextManager[Airflow]:
    console.print("Starting Airflow…")
    return running_airflow(Home(LOCAL / f"airflow-{name}"), store, fresh=True, schedules=False)


def _serve(airflow: Airflow, store: Store) -> None:
    print(f"Airflow:  {airflow.url}")
    for name, role in ({ADMIN: "admin"} | airflow.home.colleagues).items():
        print(f"Login:    {name} / {airflow.home.password_of(name)}  ({role})")
    print(f"Data:     {store.location}")
    _until_stopped(airflow)


def _until_stopped(airflow: Server) -> None:
    print(f"Logs:     {airflow.processes.logs}")
    print("Ctrl-C stops it.", flush=True)
    try:
        airflow.wait_until(lambda: False, "Ctrl-C", math.inf)
    except KeyboardInterrupt:
        console.print("Stopping Airflow…")


def main() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if stop != signal.SIGHUP or signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop, signal.default_int_handler)
    try:
        app()
    except FilWordNetError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
