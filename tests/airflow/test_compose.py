"""What docs/cluster.md promises of docker-compose.yaml. `benchmarks.cluster` runs its services."""

import re

import pytest

from cluster.keys import write_keys
from localrun import PROJECT
from localrun.compose import read_compose, services


def keys_in(folder):
    for name in ("keys", "workers"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    write_keys(folder / "keys", folder / "workers", "postgres:5432", "redis:6379")
    return {f"{file.parent.name}/{file.name}": file.read_text() for file in folder.glob("*/*")}


def test_only_the_ui_is_published_and_nothing_runs_as_root():
    described = read_compose({})["services"]
    published = {name: each["ports"] for name, each in described.items() if "ports" in each}
    assert published == {"api-server": ["127.0.0.1:8080:8080"]}
    for each in described.values():
        assert each["user"].partition(":")[0] not in ("root", "0")
        assert each["cap_drop"] == ["ALL"]


def test_secrets_last_and_differ_between_clusters(tmp_path):
    first, second = keys_in(tmp_path / "first"), keys_in(tmp_path / "second")
    assert keys_in(tmp_path / "first") == first
    assert all(first[name] != second[name] for name in first)


def test_workers_get_no_key_to_the_database_or_the_logins(tmp_path):
    keys = keys_in(tmp_path)
    theirs = "".join(text for name, text in keys.items() if name.startswith("workers/"))
    for secret in ("admin-password", "postgres-password", "fernet-key", "jwt-key"):
        assert keys[f"keys/{secret}"].strip() not in theirs
    described = read_compose({})["services"]
    for worker in ("worker", "gpu-worker"):
        assert "keys:/keys:ro" not in described[worker]["volumes"]


@pytest.mark.parametrize("workers", [1, 3])
def test_as_processes_the_services_keep_no_address_or_path_of_docker(tmp_path, workers):
    compose = read_compose({"WORKERS": str(workers), "PUBLIC_URL": "https://example.org"})
    ports = {str(port): 20_000 + number for number, port in enumerate(compose["x-ports"])}
    local = list(services(compose, tmp_path, ports))
    assert sum(service.kind == "worker" for service in local) == workers
    assert len({service.home for service in local}) == len(local)
    for service in local:
        words = [*service.command, *service.environment.values(), service.healthcheck or ""]
        said = " ".join(words).replace(str(tmp_path), "HERE").replace(str(PROJECT), "HERE")
        assert not re.search(rf"0\.0\.0\.0|[a-z]:\d|[ =]/\w|\b({'|'.join(ports)})\b", said)
