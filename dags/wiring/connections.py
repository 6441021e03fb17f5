"""Turns a source's Airflow Connection into the library's credentials."""

from airflow.sdk import Connection
from airflow.sdk.exceptions import AirflowNotFoundException
from airflow.sdk.log import mask_secret

from filwordnet.sources.credentials import Credentials
from filwordnet.sources.registry import Source


def credentials_for(source: Source) -> Credentials | None:
    if source.connection_id is None:
        return None
    try:
        connection = Connection.get(source.connection_id)
    except AirflowNotFoundException:
        return None
    # Airflow masks only the password, and only as typed, with any pasted space around it.
    for secret in filter(None, [connection.login, connection.password]):
        mask_secret(secret.strip())
    return Credentials(connection.login, connection.password)
