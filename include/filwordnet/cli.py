"""The `filwordnet` command."""

import atexit
import gc
import logging
import os
import sys

import typer

from filwordnet.commands import building, care, finetuning, publishing, reading, serving, usages
from filwordnet.commands.base import base_app
from filwordnet.commands.common import Data
from filwordnet.commands.evaluating import evaluate_app
from filwordnet.commands.importing import import_command
from filwordnet.commands.network import network_app
from filwordnet.commands.reviewing import review_app
from filwordnet.commands.sources import sources_app
from filwordnet.errors import FilWordNetError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    # Typer's tracebacks can print local variables, and so credentials.
    pretty_exceptions_enable=False,
)
app.command("import")(import_command)
for command in (
    finetuning.finetune,
    building.refresh,
    reading.show,
    usages.tag,
    usages.induce,
    reading.diff,
    reading.status,
    publishing.export,
    publishing.gate,
    publishing.accept,
    publishing.discard,
    serving.serve,
    building.rollback,
    building.purge,
    care.verify,
    care.clean,
    care.backup,
    care.restore,
):
    app.command()(command)
app.add_typer(publishing.edition_app, name="edition")
app.add_typer(base_app, name="base")
app.add_typer(network_app, name="network")
app.add_typer(review_app, name="review")
app.add_typer(evaluate_app, name="evaluate")
app.add_typer(sources_app, name="sources")


@app.callback()
def _options(data: Data = None) -> None:
    """A Filipino wordnet that keeps itself up to date."""
    if data:
        os.environ["FILWORDNET_HOME"] = data


def main() -> None:
    # A third of a look-up's time went on searching the libraries' own objects for garbage, as
    # they load and at exit, and every installed package for pydantic's plugins.
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Arrow's allocator would reserve 1 GB at once, which a cap set with `ulimit -v` counts.
    os.environ.setdefault("MIMALLOC_ARENA_RESERVE", "128MiB")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("filwordnet").setLevel(logging.INFO)
    try:
        app()
    except (FilWordNetError, OSError) as error:
        sys.exit(f"filwordnet: {error}")
