"""Creates backfills through the REST API while other runs are active, and counts the failures.

    python benchmarks/backfill_creation.py [--stock]

Airflow runs as under `make up`, on an empty data directory. The collectors have no Connections and
are switched off, so their tasks skip. `--stock` leaves out our remedy for SQLite's lock.
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

import typer

from filwordnet.errors import FilWordNetError
from filwordnet.storage import Store
from localrun.home import Home
from localrun.instance import Airflow, running_airflow

DAGS = ["collect_youtube", "collect_x"]
BUSY_DAG = "collect_youtube"


class StockHome(Home):
    def configure(self, port: int, *, schedules: bool) -> None:
        super().configure(port, schedules=schedules)
        (self.path / "config/airflow_local_settings.py").unlink()


def main(stock: bool = False, rounds: int = 5, days: int = 5) -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = (StockHome if stock else Home)(Path(folder, "airflow"))
        store = Store(Path(folder, "data"))
        environment = {"FILWORDNET_CONFIG": folder}
        with running_airflow(
            home, store, fresh=True, schedules=True, environment=environment
        ) as airflow:
            for dag_id in DAGS:
                airflow.api.unpause(dag_id)
            created = sum(sum(_round(airflow, 2010 + year, days)) for year in range(rounds))
            runs = airflow.api.listing("dags/~/dagRuns", "dag_runs", run_type="backfill")
    succeeded = sum(run["state"] == "success" for run in runs)
    print(f"{created} of {rounds * len(DAGS)} backfills were created.")
    print(f"{succeeded} of their {len(runs)} runs succeeded.")
    raise typer.Exit(created < rounds * len(DAGS) or succeeded < created * days)


def _round(airflow: Airflow, year: int, days: int) -> list[bool]:
    """One backfill a DAG, all at once, beside a stream of manual runs."""

    def create(dag_id: str) -> bool:
        first = datetime(year, 1, 1, tzinfo=UTC)
        started = time.monotonic()
        try:
            airflow.api.backfill(dag_id, first, first + timedelta(days=days - 1))
        except FilWordNetError as error:
            print(f"{dag_id} {year}: {error}")
            return False
        print(f"{dag_id} {year}: created in {time.monotonic() - started:.1f} s", flush=True)
        return True

    for _ in range(3):
        airflow.api.trigger(BUSY_DAG, {})
    print(f"{airflow.api.active_runs()} other runs are active.")
    with ThreadPoolExecutor() as threads:
        created = list(threads.map(create, DAGS))
    for dag_id in DAGS:
        airflow.wait_for_backfills(dag_id)
    return created


if __name__ == "__main__":
    typer.run(main)
