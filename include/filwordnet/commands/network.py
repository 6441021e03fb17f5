"""Commands that read the co-occurrence network."""

from pathlib import Path
from typing import Annotated

import typer

from filwordnet.commands.common import Data, open_store, print_json

network_app = typer.Typer(no_args_is_help=True, help="Read the co-occurrence network.")
Out = Annotated[Path, typer.Option(metavar="PATH", help="Its ending chooses the format.")]
Sources = Annotated[
    list[str] | None, typer.Option("--source", help="Only this source. May be repeated.")
]
Years = Annotated[list[int] | None, typer.Option("--year", help="Only this year. May be repeated.")]


@network_app.command()
def layers(data: Data = None) -> None:
    """List the network's layers: each source and year, with its co-occurrences."""
    from filwordnet.commands.layout import table_text
    from filwordnet.network.layers import layer_sizes

    sizes = layer_sizes(open_store(data))
    rows = [[source, str(year or "undated"), f"{size:,}"] for source, year, size in sizes]
    print(table_text([["Source", "Year", "Co-occurrences"], *rows]))


@network_app.command()
def edges(out: Out, sources: Sources = None, years: Years = None, data: Data = None) -> None:
    """Write the edge list of the whole network, or of a slice, as .csv or .parquet."""
    from filwordnet.network.export import export_edges

    export_edges(open_store(data), out, sources or (), years or ())


@network_app.command()
def ego(
    word: str, out: Out, sources: Sources = None, years: Years = None, data: Data = None
) -> None:
    """Write a word's ego network and its communities as .graphml, or its edges as .csv."""
    from filwordnet.network.export import export_ego
    from filwordnet.settings import load_settings

    export_ego(open_store(data), word, out, sources or (), years or (), load_settings().network)


@network_app.command()
def semsets(out: Out, data: Data = None) -> None:
    """Write the current release's graph of similar senses as .graphml, or its edges as .csv."""
    from filwordnet.network.export import export_semsets
    from filwordnet.wordnet.release import require_release

    export_semsets(require_release(open_store(data)), out)


@network_app.command()
def gold(
    files: Annotated[
        list[Path],
        typer.Argument(
            help='Labelled usages, as for `evaluate`: a file for each person, or an "annotator" '
            "on each line."
        ),
    ],
    data: Data = None,
) -> None:
    """Turn several people's groupings of usages into gold senses, which `evaluate` reads."""
    from filwordnet.evaluation.labelled import read_labelled
    from filwordnet.network.gold import gold_senses

    judgements = [
        usage | {"annotator": str(usage.get("annotator", file))}
        for file in files
        for usage in read_labelled(file)
    ]
    for usage in gold_senses(judgements):
        print_json(usage)
