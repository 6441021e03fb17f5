"""Airflow against the stand-in services, with a data directory of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filwordnet.storage import Store
from localrun import PROJECT
from localrun.home import Home, claimed
from localrun.instance import Airflow, running_airflow
from standins.launch import serve_all

# Stand-in text has nothing to teach, and is not worth reading closely.
_SETTINGS = "finetune: {enabled: false}\ndefault: {min_usages: 10, max_usages: 10}\n"


@contextmanager
def running_demo(folder: Path, port: int = 0) -> Iterator[tuple[Airflow, Store]]:
    """Starts empty each time: the stand-ins get new addresses, and so their pages new ids."""
    with claimed(folder, emptied=True), serve_all(folder / "config") as environment:
        # Nothing is downloaded but the encoder.
        environment["FILWORDNET_ENGLISH_WORDNET"] = str(PROJECT / "tests/english-wordnet.xml")
        (folder / "config/settings.yaml").write_text(_SETTINGS)
        store = Store(folder / "data")
        with running_airflow(
            Home(folder / "airflow"),
            store,
            port=port,
            fresh=True,
            schedules=True,
            environment=environment,
        ) as airflow:
            yield airflow, store


def collector_dags(airflow: Airflow) -> list[str]:
    return [dag["dag_id"] for dag in airflow.api.listing("dags", "dags", tags="collector")]
