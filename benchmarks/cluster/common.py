"""What the comparison and the fault drill share."""

import os
from pathlib import Path
from typing import Any

import yaml

from filwordnet.keys import hex_key
from filwordnet.wordnet.release import Release
from localrun import PROJECT
from localrun.cluster import Cluster

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WORDS = [
    *("araw", "bata", "baha", "bayan", "buwan", "dagat", "gabi", "guro", "kalat", "kaibigan"),
    *("lola", "nanay", "puno", "pista", "umaga", "tubig"),
]
# Unpausing a DAG then starts nothing.
NO_SCHEDULES = {"AIRFLOW__SCHEDULER__USE_JOB_SCHEDULE": "false"}


def settings_in(config: Path, **more: object) -> dict[str, str]:
    """Write the settings of a small build, and give the environment that goes with them."""
    settings = {
        "encoder": ENCODER,
        "default": {"precision": "float32"},
        "finetune": {"enabled": False},
        **more,
    }
    config.mkdir(parents=True, exist_ok=True)
    (config / "settings.yaml").write_text(yaml.safe_dump(settings))
    return {
        "FILWORDNET_CONFIG": str(config),
        "FILWORDNET_ENGLISH_WORDNET": str(PROJECT / "tests/english-wordnet.xml"),
    }


def use_bucket_of(cluster: Cluster) -> str:
    """Point this process at the cluster's object store alone. Gives its data directory."""
    settings = cluster.services["cli"].environment
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    os.environ.update({name: settings[name] for name in settings if name.startswith("AWS_")})
    return settings["FILWORDNET_HOME"]


def tables(release: Release) -> dict[str, str]:
    """The id of the release's tables, and a hash of every value in each, in their order."""
    store, folder = release.store, f"releases/{release.tables_id}"
    names = [name for name in store.names(folder) if name.endswith(".parquet")]
    files = {name.removeprefix(f"{folder}/"): name for name in names}
    files["quotes"] = f"quotes/{release.tables_id}.parquet"

    def digest(name: str) -> str:
        return hex_key(repr(store.read_table(name).to_pydict()))

    return {"id": release.tables_id} | {table: digest(name) for table, name in files.items()}


def differences(one: dict[str, str], other: dict[str, str]) -> list[str]:
    return sorted(name for name in one.keys() | other.keys() if one.get(name) != other.get(name))


def finish(cluster: Cluster, dag_id: str, run_id: str, seconds: float = 1800) -> str:
    """Wait for a run to end, and give its state."""

    def ended() -> bool:
        return cluster.api.run_state(dag_id, run_id) in ("success", "failed")

    cluster.wait_until(ended, dag_id, seconds)
    return cluster.api.run_state(dag_id, run_id)


def require(holds: Any, claim: str) -> None:
    print(f"{'ok    ' if holds else 'FAILED'} {claim}", flush=True)
    if not holds:
        raise SystemExit(1)
