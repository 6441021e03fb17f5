"""Commands that judge a draft, and that write a release out."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from filwordnet.commands.common import AsJson, Data, open_store, print_json
from filwordnet.errors import FilWordNetError

edition_app = typer.Typer(no_args_is_help=True, help="Named, frozen releases to cite.")

ReleaseOption = Annotated[
    str | None, typer.Option("--release", metavar="ID", help="Default: the current release.")
]
Reviewed = Annotated[bool, typer.Option("--reviewed", help="Keep only what a person has reviewed.")]
MinConfidence = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="Keep only what is reviewed or at least this confident."),
]
Draft = Annotated[str, typer.Argument(help="Its id, which the gate's report gives.")]


def export(
    out: Annotated[Path, typer.Option(help="The file to write. A name in .gz compresses it.")],
    format: Annotated[
        Literal["lmf", "jsonl", "csv", "graphml", "tab", "vectors", "credits"] | None,
        typer.Option(help="Default: the one that the file's name suggests, or else jsonl."),
    ] = None,
    reviewed: Reviewed = False,
    min_confidence: MinConfidence = None,
    release: ReleaseOption = None,
    data: Data = None,
) -> None:
    """Write a release to a file."""
    from filwordnet.export.formats import export
    from filwordnet.export.selection import Selection
    from filwordnet.wordnet.release import require_release

    selection = Selection(reviewed=reviewed, min_confidence=min_confidence)
    export(require_release(open_store(data), release), out, format, selection)


def gate(
    release: Annotated[
        str | None, typer.Argument(help="Default: a draft that waits, or else the current release.")
    ] = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Print the gate's report on a draft or a release."""
    from filwordnet.wordnet.release import Release, require_release
    from filwordnet.wordnet.report import read_report, waiting_drafts

    store = open_store(data)
    names = [release] if release else waiting_drafts(store) or [require_release(store).tables_id]
    for name in names:
        if (report := read_report(store, Release.recorded(store, name).tables_id)) is None:
            raise FilWordNetError(f"The gate has kept no report on {name}.")
        if as_json:
            print_json(report.model_dump(mode="json") | {"passed": report.passed})
        else:
            print(report)


def accept(draft: Draft, data: Data = None) -> None:
    """Publish a draft although it failed the gate."""
    from filwordnet.refresh.publish import accept_draft

    print(accept_draft(open_store(data), draft))


def discard(draft: Draft, data: Data = None) -> None:
    """Remove an unpublished draft, so that the next refresh builds it afresh."""
    from filwordnet.refresh.publish import discard_draft

    print(discard_draft(open_store(data), draft))


@edition_app.command()
def freeze(
    name: Annotated[str, typer.Argument(help="The version that people will cite, such as 2027.1.")],
    reviewed: Reviewed = False,
    min_confidence: MinConfidence = None,
    release: ReleaseOption = None,
    data: Data = None,
) -> None:
    """Freeze a release with its exports, licence, credits, checksums and citation."""
    from filwordnet.export.bundle import freeze
    from filwordnet.export.selection import Selection
    from filwordnet.wordnet.release import require_release

    store, selection = open_store(data), Selection(reviewed=reviewed, min_confidence=min_confidence)
    edition = freeze(require_release(store, release), name, selection)
    print(f"{store.location}/{edition.folder}\nCite it as: {edition.about.citation}")


@edition_app.command("list")
def list_editions(data: Data = None) -> None:
    """Print each edition's name, release and contents."""
    from filwordnet.export.bundle import editions

    for edition in editions(open_store(data)):
        about, revised = edition.about, ", revised by a purge" if edition.errata else ""
        print(f"{about.version}: release {about.release}, {about.selection}{revised}")


@edition_app.command()
def copy(
    name: str,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")],
    data: Data = None,
) -> None:
    """Copy an edition to a folder, and check it against its checksums."""
    from filwordnet.export.bundle import Bundle

    edition = Bundle.of_edition(open_store(data), name)
    if not edition.checksums():
        raise FilWordNetError(f"There is no edition {name}. `filwordnet edition list` names them.")
    edition.copy_to(out)
    print(f"Copied edition {name} to {out}. Every checksum holds.")
