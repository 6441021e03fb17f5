"""The fields of an Airflow Connection, without Airflow."""

import json
import os
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from filwordnet.errors import BadInput


@dataclass(frozen=True, repr=False)
class Credentials:
    login: str | None = None
    password: str | None = None

    def redact(self, text: str) -> str:
        """A service may echo a key in its error message."""
        secret = (self.password or "").strip()
        return text.replace(secret, "***") if secret else text


def connection_variable(connection_id: str) -> str:
    return f"AIRFLOW_CONN_{connection_id.upper()}"


def from_environment(connection_id: str | None) -> Credentials | None:
    """The Connection that Airflow would read from the environment, as JSON or as a URI."""
    if connection_id is None:
        return None
    variable = connection_variable(connection_id)
    if not (value := os.environ.get(variable, "").strip()):
        return None
    try:
        return _from_json(value) if value.startswith("{") else _from_uri(value)
    except ValueError:
        form = '{"conn_type": "generic", "password": "..."}'
        raise BadInput(f"{variable} is not a Connection. Write it as {form}.") from None


def _from_json(value: str) -> Credentials:
    fields = json.loads(value)
    login, password = fields.get("login"), fields.get("password")
    if not isinstance(login, str | None) or not isinstance(password, str | None):
        raise ValueError
    return Credentials(login, password)


def _from_uri(value: str) -> Credentials:
    if not (uri := urlsplit(value)).netloc:
        raise ValueError
    return Credentials(unquote(uri.username or ""), unquote(uri.password or ""))
