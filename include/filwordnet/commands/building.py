"""Commands that change the wordnet."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from filwordnet.commands.common import Data, RecipeOption, open_store


def refresh(
    words: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Give entries only to these words: one a line, or a wordnet CSV. "
            "Later refreshes keep the list.",
        ),
    ] = None,
    all_words: Annotated[
        bool, typer.Option("--all-words", help="Drop the word list, for the corpus's vocabulary.")
    ] = False,
    recipe: RecipeOption = None,
    data: Data = None,
) -> None:
    """Read the new text and publish the next release."""
    from filwordnet.refresh import refresh

    if words and all_words:
        raise typer.BadParameter("Give --words or --all-words, not both.")
    print(refresh(open_store(data), words, recipe, all_words) or "No new text: nothing published.")


def rollback(
    release: Annotated[
        str | None, typer.Argument(help="A release id. Default: the current one's parent.")
    ] = None,
    data: Data = None,
) -> None:
    """Make an earlier release current. The text read since then counts as new again."""
    from filwordnet.wordnet.release import rollback

    print(f"Release {rollback(open_store(data), release).id} is now current.")


def purge(
    source: Annotated[str | None, typer.Option(help="Documents of this source.")] = None,
    document: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="This document. May be repeated.")
    ] = None,
    before: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Published before this day.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the documents.")] = False,
    data: Data = None,
) -> None:
    """Remove the documents that meet every option, for good, from the corpus and all examples."""
    from filwordnet.errors import BadInput
    from filwordnet.purge import purge_documents, select_documents

    store = open_store(data)
    found = select_documents(
        store, source=source, document_ids=document, published_before=before and before.date()
    )
    sources = sorted(set(found.values()))
    if document and not source and len(sources) > 1:
        raise BadInput(f"Several sources use such an id: {', '.join(sources)}. Add --source.")
    if dry_run or not found:
        print(f"{len(found):,} documents match. Nothing was purged.")
    else:
        print(purge_documents(store, found))
