"""Loaded inside each Airflow process, as its `airflow_local_settings`."""

import os
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event

from localrun import LOOPBACK

ADDRESS_VARIABLE = "FILWORDNET_ADDRESS"


def create_metadata_engine(
    sql_alchemy_conn: str, *, engine_args: dict[str, Any], connect_args: dict[str, Any]
) -> Engine:
    engine = create_engine(sql_alchemy_conn, connect_args=connect_args, **engine_args)
    event.listen(engine, "savepoint", _take_write_lock)
    return engine


def _take_write_lock(connection: Connection, name: str | None) -> None:
    """Keep "database is locked" out of backfills.

    Airflow creates each run in a savepoint that reads and then writes. SQLite cannot let a
    transaction that has read wait for the write lock, so it fails at once, whatever the timeout.
    A transaction that begins by asking for the lock does wait.
    """
    sqlite: Any = connection.connection.dbapi_connection
    if not sqlite.in_transaction:
        sqlite.execute("BEGIN IMMEDIATE")


def hostname() -> str:
    """Where the UI looks for a running task's log. It also tells a cluster's workers apart."""
    return os.environ.get(ADDRESS_VARIABLE, LOOPBACK)
