"""Reads docker-compose.yaml, and translates its services into processes of this machine."""

import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from filwordnet.errors import BadInput
from localrun import LOOPBACK, PROJECT

_INNERMOST_VARIABLE = re.compile(r"\$\{(\w+):-([^${}]*)\}")


@dataclass(frozen=True)
class Service:
    """One container's worth. `name` differs from `kind` where there are replicas."""

    name: str
    kind: str
    home: Path
    command: list[str]
    environment: dict[str, str]
    folders: list[Path]
    healthcheck: str | None
    needs: dict[str, str]  # a condition, by service
    ends: bool
    on_demand: bool


def read_compose(variables: Mapping[str, str]) -> dict[str, Any]:
    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: filled(each) for key, each in value.items()}
        if isinstance(value, list):
            return [filled(each) for each in value]
        if isinstance(value, str):
            text, found = _INNERMOST_VARIABLE.subn(lambda m: variables.get(m[1]) or m[2], value)
            return filled(text) if found else text
        return value

    return filled(yaml.safe_load((PROJECT / "docker-compose.yaml").read_text()))


def services(compose: dict[str, Any], folder: Path, ports: Mapping[str, int]) -> Iterator[Service]:
    """In the file's order, with volumes and homes below `folder`, and with these ports."""
    for kind, described in compose["services"].items():
        if (replicas := described.get("deploy", {}).get("replicas")) is None:
            yield _service(kind, kind, described, folder, ports)
        elif replicas.isdecimal():
            for number in range(1, int(replicas) + 1):
                yield _service(f"{kind}-{number}", kind, described, folder, ports)
        else:
            raise BadInput(f"'{replicas}' is not a number of workers.")


def _service(
    name: str, kind: str, described: dict[str, Any], folder: Path, ports: Mapping[str, int]
) -> Service:
    home = folder / "homes" / name
    volumes = {
        mount.split(":")[1]: folder / "volumes" / mount.split(":")[0]
        for mount in described["volumes"]
        if isinstance(mount, str)
    }
    # Each gets its own cache and its own copy of the config, as on separate machines.
    own = {"/home/filwordnet": home, "/models": home / "models", "/config": home / "config"}
    paths = volumes | own | {"/opt/filwordnet": PROJECT}
    places = re.compile(
        rf"(?<![^=])(?P<path>{'|'.join(paths)})(?=/|$)"
        rf"|(?P<host>[a-z][a-z-]*:|{LOOPBACK}:)?\b(?P<port>{'|'.join(ports)})\b"
        r"|0\.0\.0\.0"
    )

    def moved(match: re.Match[str]) -> str:
        if match["path"]:
            return str(paths[match["path"]])
        if match["port"]:
            return (f"{LOOPBACK}:" if match["host"] else "") + str(ports[match["port"]])
        return LOOPBACK

    def here(key: str, text: str) -> str:
        # That one is the user's, and may hold any name or port.
        return text if key == "AIRFLOW__API__BASE_URL" else places.sub(moved, text)

    words = shlex.split(f"{described.get('entrypoint', '')} {described['command']}")
    healthcheck = described.get("healthcheck", {}).get("test")
    return Service(
        name,
        kind,
        home,
        command=[places.sub(moved, word) for word in words],
        environment={k: here(k, text) for k, text in described.get("environment", {}).items()},
        folders=[paths[target] for target in volumes],
        healthcheck=healthcheck and places.sub(moved, healthcheck),
        needs={other: how["condition"] for other, how in described["depends_on"].items()},
        ends=described["restart"] == "no",
        on_demand="profiles" in described,
    )
