"""`filwordnet sources check` and `filwordnet sources collect`."""

import logging
from datetime import datetime, timedelta
from typing import Annotated

import typer

from filwordnet.commands.common import Data, open_store
from filwordnet.errors import BadInput
from filwordnet.sources.credentials import connection_variable, from_environment
from filwordnet.sources.registry import SOURCES, source_named

sources_app = typer.Typer(help="Try the sources, or collect from one.", no_args_is_help=True)
_NAMES = ", ".join(SOURCES)
_DAY = ["%Y-%m-%d"]


@sources_app.command("check")
def check_command(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[SOURCE]...", help=f"Default: {_NAMES}.")
    ] = None,
    every_target: Annotated[
        bool, typer.Option("--all", help="Try every channel and subreddit, not only the first.")
    ] = False,
    data: Data = None,
) -> None:
    """Try each source with one small request, and say what works and what to mend."""
    from filwordnet.sources.check import check

    store, failed = open_store(data), False
    for source in [source_named(name) for name in names or SOURCES]:
        credentials = from_environment(source.connection_id)
        findings = check(store, source.name, credentials, every_target=every_target)
        for finding in findings:
            target = f"{finding.target}: " if finding.target else ""
            typer.echo(f"{finding.source:<10} {finding.state:<11} {target}{finding.detail}")
        states = {finding.state for finding in findings}
        failed |= "fails" in states or states == {"closed"}
        if source.connection_id and not credentials and "Connection" in findings[0].detail:
            variable = connection_variable(source.connection_id)
            typer.echo(f"This command reads {variable}, not Airflow's database.", err=True)
    raise typer.Exit(int(failed))


@sources_app.command("collect")
def collect_command(
    name: Annotated[str, typer.Argument(metavar="SOURCE", help=f"One of {_NAMES}.")],
    first: Annotated[
        datetime | None,
        typer.Option("--from", formats=_DAY, help="The first day, in UTC. Default: as --to."),
    ] = None,
    last: Annotated[
        datetime | None,
        typer.Option(
            "--to", formats=_DAY, help="The last day. Default: the last interval that has ended."
        ),
    ] = None,
    again: Annotated[bool, typer.Option("--again", help="Fetch complete intervals anew.")] = False,
    data: Data = None,
) -> None:
    """Collect a source's intervals, oldest first. Run it again to go on where it stopped."""
    from filwordnet.sources.runner import collect

    # Its line for each interval is for a task's log. Here it would repeat the one below.
    logging.getLogger(collect.__module__).setLevel(logging.WARNING)
    source, store = source_named(name), open_store(data)
    until = last + timedelta(days=1) if last else source.latest().end
    intervals = source.intervals(first or until - timedelta(days=1), until)
    if not intervals:
        raise BadInput(f"--from is after the last day, {until - timedelta(days=1):%F}.")
    credentials, unfinished = from_environment(source.connection_id), False
    for number, interval in enumerate(intervals, 1):
        outcome = collect(store, source.name, interval, credentials, again=again)
        resume = f" Go on after {outcome.resume_at:%F %R} UTC." if outcome.resume_at else ""
        typer.echo(
            f"{source.name} {interval}: {outcome.state}, {outcome.documents:,} new documents. "
            f"{outcome.reason}{resume}".strip()
        )
        unfinished |= outcome.state != "complete"
        # One failing site leaves an interval partial. Anything else would stop the next one too.
        if outcome.resume_at or outcome.state in ("skipped", "unreachable"):
            if left := len(intervals) - number:
                typer.echo(f"Later intervals not tried: {left:,}.", err=True)
            break
    raise typer.Exit(int(unfinished))
