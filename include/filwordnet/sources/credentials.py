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
        if value.startswith("{"):
            fields = json.loads(value)
            return Credentials(fields.get("login"), fields.get("password"))
        uri = urlsplit(value)
        return Credentials(unquote(uri.username or ""), unquote(uri.password or ""))
    except ValueError:
        raise BadInput(f"{variable} is neither a Connection in JSON nor a URI.") from None
