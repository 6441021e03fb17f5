"""One Airflow's folder: its settings, secrets, database and logs."""

import configparser
import fcntl
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from cluster.keys import new_secret
from cluster.logins import ADMIN, AIRFLOW_ROLES, Role, check_login
from filwordnet.errors import BadInput, FilWordNetError
from localrun import LOOPBACK, PROJECT

_COLLEAGUES = "colleagues.json"


@contextmanager
def claimed(folder: Path, *, emptied: bool) -> Iterator[None]:
    """Hold a private folder, since two schedulers must not share one SQLite database."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise FilWordNetError(
                f"This command is already running, in {folder}. Stop the other one first."
            ) from None
        if emptied and folder.exists():
            shutil.rmtree(folder)
        folder.mkdir(mode=0o700, exist_ok=True)
        yield


def is_claimed(folder: Path) -> bool:
    try:
        with claimed(folder, emptied=False):
            return False
    except FilWordNetError:
        return True


def inherited_environment(*unwanted: str) -> dict[str, str]:
    """Ours, less these prefixes and any other Airflow's settings, which would override its own."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("AIRFLOW__", "AIRFLOW_CONFIG", *unwanted))
    }
    unproxied = os.environ.get("no_proxy") or os.environ.get("NO_PROXY", "")
    return inherited | {
        "no_proxy": f"{LOOPBACK},{unproxied}",
        # Airflow would log each line of a progress bar as an error.
        "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    }


@dataclass(frozen=True)
class Home:
    path: Path
    editors: Sequence[str] = ()
    viewers: Sequence[str] = ()
    public_url: str | None = None

    def __post_init__(self) -> None:
        names = [*self.editors, *self.viewers]
        for name in names:
            check_login(name)
            if names.count(name) > 1:
                raise BadInput(f"There are two logins named '{name}'.")

    @property
    def colleagues(self) -> dict[str, Role]:
        """The stored ones, and those named for this start."""
        reviewers = dict.fromkeys(self.editors, Role.REVIEWER)
        return self._stored_colleagues() | reviewers | dict.fromkeys(self.viewers, Role.READER)

    @property
    def roles(self) -> dict[str, str]:
        """Each login's role, by Airflow's name for it."""
        named = {name: AIRFLOW_ROLES[role] for name, role in self.colleagues.items()}
        return {ADMIN: "admin"} | named

    def set_colleague(self, name: str, role: Role) -> None:
        """For every later start."""
        check_login(name)
        colleagues = self._stored_colleagues()
        if role != Role.NONE:
            colleagues[name] = role
        elif colleagues.pop(name, None):
            (self.path / f"secrets/password-{name}").unlink(missing_ok=True)
        else:
            raise BadInput(f"There is no login '{name}'.")
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._write(_COLLEAGUES, json.dumps(colleagues))

    def _stored_colleagues(self) -> dict[str, Role]:
        file = self.path / _COLLEAGUES
        listed = json.loads(file.read_text()) if file.exists() else {}
        return {name: Role(role) for name, role in listed.items()}

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    def password_of(self, name: str) -> str:
        return self._secret("password" if name == ADMIN else f"password-{name}", size=12)

    def configure(self, port: int, *, schedules: bool) -> None:
        """Write airflow.cfg, so that the `airflow` command needs only AIRFLOW_HOME."""
        self.logs.mkdir(exist_ok=True)
        url = f"http://{LOOPBACK}:{port}"
        passwords = json.dumps({name: self.password_of(name) for name in self.roles})
        settings: dict[str, dict[str, object]] = {
            "core": {
                "dags_folder": PROJECT / "dags",
                "plugins_folder": PROJECT / "plugins",
                "load_examples": False,
                "parallelism": 6,
                "dagbag_import_timeout": 120,
                "execution_api_server_url": f"{url}/execution/",
                "hostname_callable": "localrun.airflow_settings.hostname",
                "fernet_key": self._secret("fernet-key"),
                "simple_auth_manager_users": ",".join(map(":".join, self.roles.items())),
                "simple_auth_manager_passwords_file": self._write("passwords.json", passwords),
            },
            # A long backfill is one transaction, and other writers wait for it.
            "database": {"sql_alchemy_conn": f"sqlite:///{self.path}/airflow.db?timeout=120"},
            "api": {
                "host": LOOPBACK,
                "port": port,
                "base_url": self.public_url or url,
                "instance_name": "FilWordNet",
                "secret_key": self._secret("api-key"),
            },
            "api_auth": {"jwt_secret": self._secret("jwt-key", size=64)},
            # The API server needs more than the usual 5 s for its first task, or beside training.
            "workers": {"execution_api_timeout": 60},
            "scheduler": {"use_job_schedule": schedules},
            "dag_processor": {"min_file_process_interval": 600, "dag_file_processor_timeout": 180},
            "logging": {"colored_console_log": False},
        }
        config = configparser.ConfigParser()
        for section, options in settings.items():
            config[section] = {key: str(value).replace("%", "%%") for key, value in options.items()}
        with self._write("airflow.cfg", "").open("w") as file:
            config.write(file)
        self._write(
            "config/airflow_local_settings.py",
            "from localrun.airflow_settings import create_metadata_engine\n",
        )

    def environment(self) -> dict[str, str]:
        return inherited_environment() | {"AIRFLOW_HOME": str(self.path)}

    def _secret(self, name: str, size: int = 32) -> str:
        file = self.path / "secrets" / name
        if not file.exists():
            self._write(f"secrets/{name}", new_secret(size))
        return file.read_text().strip()

    def _write(self, name: str, text: str) -> Path:
        file = self.path / name
        file.parent.mkdir(exist_ok=True)
        file.touch(mode=0o600)
        file.write_text(text)
        return file
