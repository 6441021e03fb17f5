"""Commands that check a data directory, clean it up and copy it."""

from typing import Annotated

import typer

from filwordnet.commands.common import AsJson, Data, open_store, print_json

# 1 is any other error, and 2 a wrong option.
_DAMAGED = 3
Backup = Annotated[str, typer.Argument(metavar="BACKUP", help="A path or an s3:// URL.")]


def verify(
    mend: Annotated[
        bool, typer.Option("--mend", help="Remove the damaged files that a refresh makes again.")
    ] = False,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Check every file, and name what is damaged or missing. Exits with 3 if any is."""
    from filwordnet.care import remedies, verifying
    from filwordnet.storage import Store

    findings = verifying.verify(store := Store(data, to_mend=True))
    if mend and findings.damaged:
        remedies.mend(store, [fault.file for fault in findings.damaged])
        findings = verifying.verify(store)
    if as_json:
        print_json(findings.model_dump())
    else:
        print(findings)
    raise typer.Exit(_DAMAGED if findings.damaged else 0)


def clean(
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List it, and remove nothing.")
    ] = False,
    data: Data = None,
) -> None:
    """Remove leftovers of failed runs, old caches and old releases, as each publishing does."""
    from filwordnet.care import clean_up

    cleaned = clean_up(open_store(data), dry_run=dry_run)
    for kind, files in cleaned.sizes.items() if dry_run else ():
        print(f"{kind}:", *files, sep="\n  ")
    print(cleaned)


def backup(place: Backup, data: Data = None) -> None:
    """Make a backup or bring it up to date, and verify it. Exits with 3 if there is damage."""
    from filwordnet.care.copying import back_up
    from filwordnet.storage import Store

    print(copied := back_up(Store(data, to_mend=True), Store(place, to_mend=True)))
    raise typer.Exit(0 if copied.is_whole else _DAMAGED)


def restore(place: Backup, data: Data = None) -> None:
    """Copy from a backup what is missing or damaged. Exits with 3 if damage remains."""
    from filwordnet.care.copying import restore
    from filwordnet.storage import Store

    print(copied := restore(Store(data, to_mend=True), Store(place, to_mend=True)))
    raise typer.Exit(0 if copied.is_whole else _DAMAGED)
