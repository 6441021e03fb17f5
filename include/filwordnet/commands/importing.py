"""`filwordnet import`."""

from pathlib import Path
from typing import Annotated

import typer

from filwordnet.commands.common import Data, open_store
from filwordnet.readers import ReadOptions


def import_command(
    paths: Annotated[list[Path], typer.Argument(help="Files or folders.", readable=False)],
    source: Annotated[
        str | None,
        typer.Option(help="Where the text is from. Default: the record's own, or the file's name."),
    ] = None,
    domain: Annotated[
        str | None,
        typer.Option(help="Such as news, books or social. Default: the record's own, or 'other'."),
    ] = None,
    date: Annotated[
        str | None, typer.Option(help="The date of documents that carry none, as 2024-01-31.")
    ] = None,
    text_column: Annotated[
        str | None, typer.Option(help="The name or number of the column with the text.")
    ] = None,
    date_column: Annotated[
        str | None, typer.Option(help="The name or number of the column with the date, or 'none'.")
    ] = None,
    date_order: Annotated[
        str | None, typer.Option(help="How to read 03/04/2024: dmy or mdy.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="For text that is not in UTF-8, UTF-16 or Windows-1252.")
    ] = None,
    data: Data = None,
) -> None:
    """Add files or folders of text to the corpus."""
    from filwordnet.corpus.importer import import_files

    options = ReadOptions(source, domain, date, text_column, date_column, date_order, encoding)
    report = import_files(open_store(data), paths, options)
    typer.echo(report.summary(), err=bool(report.failed))
    if report.failed:
        raise typer.Exit(1)
