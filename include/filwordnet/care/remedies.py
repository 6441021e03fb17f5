"""What can be done about a damaged file: some are made again, and the rest need a backup."""

from collections.abc import Iterable
from contextlib import suppress

from filwordnet.errors import Damaged, Missing
from filwordnet.storage import FORMAT_FILE, FORMAT_MARKER, Store
from filwordnet.wordnet.release import published_ids, record_name, table_name

CACHES = ("builds", "derived", "network")
_MADE_AGAIN = (*CACHES, "crawls", "english", "exports", "vectors", FORMAT_FILE)
# Nothing in these is ever removed.
PERMANENT = ("base", "counted", "manifests", "pointers", "review", "tombstones", "training")
_OTHERS = ("documents", "editions", "encoders", "quotes", "releases", "sentences")
FOLDERS = {*_MADE_AGAIN, *PERMANENT, *_OTHERS}


def remedy(store: Store, name: str) -> str:
    advice = "`filwordnet restore` brings it back from a backup."
    if name.startswith("vectors/"):
        return (
            f"{advice} Without one, run `filwordnet verify --mend`: the next release does without."
        )
    if is_made_again(store, name):
        return "Run `filwordnet verify --mend`. A refresh then makes it again, if it is needed."
    if name.startswith("editions/"):
        return f"If a purge was interrupted, run it again. Otherwise {advice}"
    return advice


def is_made_again(store: Store, name: str) -> bool:
    is_copy = name.partition("/")[0] in _MADE_AGAIN or name.startswith("review/packs/")
    return is_copy or bool(_unpublished_run(store, name))


def mend(store: Store, damaged: Iterable[str]) -> None:
    """Remove those that are made again, with whatever would be taken for whole without them."""
    for name in [name for name in damaged if is_made_again(store, name)]:
        if name == FORMAT_FILE:
            store.replace(name, FORMAT_MARKER)
        elif run := _unpublished_run(store, name):
            delete_draft(store, run)
        elif name.startswith(("builds/", "exports/")):
            # A purge finds exports by `quoted.parquet`, so that goes last.
            names = store.names("/".join(name.split("/")[:2]))
            for file in sorted(names, key=lambda file: file.endswith("/quoted.parquet")):
                store.delete(file)
        else:
            store.delete(name)


def delete_draft(store: Store, draft_id: str) -> None:
    """The plan goes first, and the record last, so that an interrupted call can be repeated."""
    work = sorted(
        store.names(f"builds/{draft_id}"), key=lambda name: not name.endswith("plan.json")
    )
    tables = sorted(store.names(f"releases/{draft_id}"), key=record_name(draft_id).__eq__)
    for name in [*work, table_name(draft_id, "quotes"), *tables]:
        store.delete(name)


def _unpublished_run(store: Store, name: str) -> str | None:
    top, _, rest = name.partition("/")
    run = rest.partition("/")[0].removesuffix(".parquet")
    if top in ("builds", "releases", "quotes") and run not in ("review", "training"):
        with suppress(Damaged, Missing):
            # Its exports show that it was published, even if that move of the pointer is lost.
            if run not in published_ids(store) and not store.names(f"exports/{run}"):
                return run
    return None
