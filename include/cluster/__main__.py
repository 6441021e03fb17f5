"""The commands of `python -m cluster`."""

import os
import sys
from pathlib import Path

import typer

from cluster.keys import write_keys
from cluster.logins import Role
from filwordnet import inbox
from filwordnet.errors import FilWordNetError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command("keys")(write_keys)


@app.command()
def setup(keys: Path, pools: Path) -> None:
    """Create or upgrade the bucket, the database, the pools and the login `admin`."""
    from cluster.setup import set_up

    set_up(keys, pools)


@app.command()
def colleague(login: str, role: Role) -> None:
    """Add a login or change its role. The role `none` removes it."""
    os.environ["AIRFLOW__LOGGING__LOGGING_LEVEL"] = "ERROR"  # or warnings bury the password
    from cluster.users import set_colleague

    print(set_colleague(login, role))


@app.command()
def upload(paths: list[Path]) -> None:
    """Copy files or folders to the inbox, and print the names to give to a DAG."""
    for path in paths:
        print(inbox.upload(path))


if __name__ == "__main__":
    try:
        app()
    except FilWordNetError as error:
        sys.exit(str(error))
