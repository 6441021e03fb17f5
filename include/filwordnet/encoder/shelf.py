"""Keeps trained encoders in the data directory, as sentence-transformers folders."""

import shutil
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from filelock import FileLock
from platformdirs import user_cache_path

from filwordnet.errors import Damaged, FilWordNetError, Missing
from filwordnet.keys import hex_key
from filwordnet.storage import Store

# Written last and deleted first, so a folder that has it is whole.
CARD = "README.md"
_CHECKSUMS = "SHA256SUMS"
_checked: set[object] = set()


def is_shelved(store: Store, name: str) -> bool:
    return store.exists(f"encoders/{name}/{CARD}")


def shelve(store: Store, name: str, folder: Path) -> None:
    files = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    files = sorted(set(files) - {CARD, _CHECKSUMS})
    for file in files:
        store.upload(f"encoders/{name}/{file}", folder / file)
    lines = (f"{Store(folder).digest(file)}  {file}\n" for file in files)
    store.replace(f"encoders/{name}/{_CHECKSUMS}", "".join(lines).encode())
    store.upload(f"encoders/{name}/{CARD}", folder / CARD)


def encoder_faults(store: Store, name: str) -> Iterator[tuple[str, str | None]]:
    """Each file that is not as it was shelved, with the cause; None if it is missing."""
    prefix = f"encoders/{name}"
    files = [file.removeprefix(f"{prefix}/") for file in store.names(prefix)]
    digests = {file: store.digest(f"{prefix}/{file}") for file in files}
    if CARD not in files:
        yield f"{prefix}/{CARD}", None
    # The name is a hash of these files, and all that version 0.2 recorded of them.
    named = sorted(path for path in map(PurePosixPath, files) if path.suffix not in ("", ".md"))
    if not files or name == hex_key(*(digests[str(path)][:16] for path in named)):
        return
    if _CHECKSUMS not in files:
        yield prefix, "one of its files has changed or is missing"
        return
    for line in store.read(f"{prefix}/{_CHECKSUMS}").decode(errors="replace").splitlines():
        if digests.get(file := line[66:]) != line[:64]:
            yield f"{prefix}/{file}", "it does not match its checksum" if file in files else None


def local_folder(store: Store, name: str) -> Path:
    """The encoder on this machine, checked: in place, or a copy of the one on S3."""
    prefix = f"encoders/{name}"
    if not is_shelved(store, name):
        raise FilWordNetError(
            f"The encoder {store.address(prefix)} is missing. Restore it from a backup."
        )
    if store.is_local:
        _check(store, name, store)
        return Path(store.address(prefix))
    copies = _copies(store)
    with FileLock(f"{copies.location}.lock"):
        if not is_shelved(copies, name):
            _fetch(store, name, copies)
        try:
            _check(copies, name, store)
        except FilWordNetError:
            # The copy may be what is damaged. If the original is, this raises again.
            _fetch(store, name, copies)
            _check(copies, name, store)
    return Path(copies.address(prefix))


def _check(holder: Store, name: str, original: Store) -> None:
    """Damaged weights would load, and give wrong vectors."""
    state = holder.location, *holder.entries(f"encoders/{name}").items()
    if state not in _checked:
        for file, cause in encoder_faults(holder, name):
            address = original.address(file)
            raise Damaged(address, cause) if cause else Missing.named(address)
        _checked.add(state)


def _fetch(store: Store, name: str, copies: Store) -> None:
    # The clean-up runs on one machine, and cannot reach the copies on the others.
    for folder in [*stale_copies(store), Path(copies.address(f"encoders/{name}"))]:
        shutil.rmtree(folder, ignore_errors=True)
    for file in sorted(store.names(f"encoders/{name}"), key=lambda file: file.endswith(CARD)):
        (target := Path(copies.address(file))).parent.mkdir(parents=True, exist_ok=True)
        store.download(file, target)


def stale_copies(store: Store) -> list[Path]:
    """This machine's copies of encoders that the data directory no longer has."""
    folders = Path(_copies(store).address("encoders")).glob("*")
    return [folder for folder in folders if not is_shelved(store, folder.name)]


def _copies(store: Store) -> Store:
    return Store(user_cache_path("filwordnet") / hex_key(store.location))
