"""The fields of an Airflow Connection, without Airflow."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from filwordnet.errors import BadInput


@dataclass(frozen=True, repr=False)
class Credentials:
    login: str | None = None
    password: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)

    def redact(self, text: str) -> str:
        """A service may echo a key in its error message."""
        for secret in filter(None, [self.password, self.login]):
            text = text.replace(secret.strip(), "***")
        return text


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
        return Credentials(
            unquote(uri.username or ""), unquote(uri.password or ""), dict(parse_qsl(uri.query))
        )
    except ValueError:
        raise BadInput(f"{variable} is neither a Connection in JSON nor a URI.") from None
