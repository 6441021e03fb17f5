"""Every export of a release, stored with its licence, credits, citation and checksums.

Each release has one under `exports/`, and an edition is one with a name, under `editions/`.
A bundle is complete once its checksums are written. After that only a purge changes it, and needs
nothing but the bundle's own JSON Lines to do so.
"""

import gzip
import hashlib
import json
import re
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Self

import pyarrow as pa
import pyarrow.compute as pc

from filwordnet.corpus.documents import purged_documents
from filwordnet.errors import BadInput, FilWordNetError
from filwordnet.export.formats import FORMATS, Writer, write_file, write_redirects
from filwordnet.export.jobs import processes_for, run_jobs
from filwordnet.export.notices import write_citation, write_licence
from filwordnet.export.selection import EVERYTHING, Selection
from filwordnet.export.snapshot import About, Snapshot, parts_of, snapshot_of
from filwordnet.storage import Store, parquet_bytes
from filwordnet.wordnet.release import Release

_ABOUT, _CHECKSUMS, _ERRATA = "about.json", "SHA256SUMS", "ERRATA.txt"
_QUOTED = "quoted.parquet"  # the documents that the bundle quotes
_ENTRIES = "wordnet.jsonl.gz"
_SLOW = {"wordnet.xml.gz": FORMATS["lmf"], "wordnet.csv": FORMATS["csv"]}
_QUOTING = {_ENTRIES: FORMATS["jsonl"]} | _SLOW
_FILES = _QUOTING | {
    "wn-data-fil.tab": FORMATS["tab"],
    "semsets.graphml.gz": FORMATS["graphml"],
    "vectors.parquet": FORMATS["vectors"],
    "CREDITS.txt": FORMATS["credits"],
    "LICENSE.txt": write_licence,
    "CITATION.cff": write_citation,
}
_EDITION_NAME = re.compile(r"[a-z0-9](?:[a-z0-9._-]{0,62}[a-z0-9])?")


@dataclass(frozen=True)
class Bundle:
    store: Store
    folder: str

    @classmethod
    def of_release(cls, store: Store, version: str) -> Self:
        return cls(store, f"exports/{version}")

    @classmethod
    def of_edition(cls, store: Store, name: str) -> Self:
        # Lower case, since on some file systems two spellings would be one folder.
        if not _EDITION_NAME.fullmatch(name.lower()):
            raise BadInput(
                f"'{name}' cannot name an edition. Use up to 64 letters and digits, with dots, "
                "hyphens or underscores between them, such as 2027.1."
            )
        return cls(store, f"editions/{name.lower()}")

    def path(self, file: str) -> str:
        return f"{self.folder}/{file}"

    @property
    def about(self) -> About:
        return About.model_validate(self.store.read_json(self.path(_ABOUT)))

    @property
    def errata(self) -> str:
        return self._text(_ERRATA)

    def checksums(self) -> dict[str, str]:
        """The SHA-256 of each file. Empty until the bundle is complete."""
        return {line[66:]: line[:64] for line in self._text(_CHECKSUMS).splitlines()}

    def _text(self, file: str) -> str:
        return (
            self.store.read(self.path(file)).decode() if self.store.exists(self.path(file)) else ""
        )

    def write(self, release: Release, about: About) -> None:
        """Write every file, or finish what an interrupted call began."""
        with snapshot_of(self.store, about, parts_of(release, about.selection)) as snapshot:
            self.store.create_json(self.path(_ABOUT), about.model_dump(mode="json"))
            snapshot.about = begun = self.about
            if (begun.release, begun.selection) != (about.release, about.selection):
                raise FilWordNetError(
                    f"{self.folder} was begun with {begun.selection} of release {begun.release}. "
                    "Finish it with those options, or choose another name."
                )
            self._list_documents(snapshot)
            files = _FILES | {"redirects.csv": partial(write_redirects, release)}
            self._store(snapshot, files, self._digests(_ABOUT))

    def scrub(self, purged: pa.Array) -> int:
        """Remove the examples of purged documents. Gives the number of those documents."""
        quoted = self.store.read_table(self.path(_QUOTED))["document"]
        if not (found := len(quoted.filter(pc.is_in(quoted, purged)))):
            return 0
        if not (checksums := self.checksums()):
            for file in _QUOTING:
                if self.store.exists(self.path(file)):
                    self.store.delete(self.path(file))
            return 0
        erratum = (
            f"On {datetime.now(UTC):%F}, a purge removed the examples from {found:,} documents, "
            "and changed nothing else. Until then the checksums were:\n"
            f"{_checksum_lines({file: checksums[file] for file in _QUOTING})}\n"
        )
        if erratum not in self.errata:
            self.store.replace(self.path(_ERRATA), (self.errata + erratum).encode())
        with (
            self.store.open(self.path(_ENTRIES)) as entries,
            gzip.open(entries) as lines,
            snapshot_of(self.store, self.about, [partial(map, json.loads, lines)]) as snapshot,
        ):
            self._store(snapshot, _QUOTING, checksums | self._digests(_ERRATA))
        return found

    def _store(self, snapshot: Snapshot, files: dict[str, Writer], sums: dict[str, str]) -> None:
        jobs = {name: (snapshot, writer, snapshot.folder / name) for name, writer in files.items()}
        slow = run_jobs(
            write_file, [jobs.pop(n) for n in _SLOW], processes_for(len(snapshot.senses))
        )
        for local in chain(run_jobs(write_file, jobs.values(), 1), slow):
            sums[local.name] = _digest(local)
            self.store.upload(self.path(local.name), local)
            local.unlink()
        self.store.replace(self.path(_CHECKSUMS), _checksum_lines(sums).encode())
        # A purge that came meanwhile could not reach the files that were written after it.
        if snapshot.drop_purged():
            self._store(snapshot, _QUOTING, sums)
        else:
            self._list_documents(snapshot)

    def _list_documents(self, snapshot: Snapshot) -> None:
        table = pa.table({"document": snapshot.document_keys()})
        self.store.replace(self.path(_QUOTED), parquet_bytes(table))

    def _digests(self, file: str) -> dict[str, str]:
        return {file: self.store.digest(self.path(file))}

    def copy_to(self, folder: Path) -> None:
        """Copy the files to a local folder, and check each against its checksum."""
        folder.mkdir(parents=True, exist_ok=True)
        checksums = self.checksums()
        for name, checksum in checksums.items():
            self.store.download(self.path(name), folder / name)
            if _digest(folder / name) != checksum:
                raise FilWordNetError(
                    f"{self.store.address(self.path(name))} does not match its checksum. "
                    "If a purge was interrupted, run it again."
                )
        (folder / _CHECKSUMS).write_text(_checksum_lines(checksums))


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _checksum_lines(checksums: dict[str, str]) -> str:
    """As `sha256sum --check` reads them."""
    return "".join(f"{checksum}  {name}\n" for name, checksum in sorted(checksums.items()))


def freeze(release: Release, name: str, selection: Selection = EVERYTHING) -> Bundle:
    """Make an edition of a release."""
    edition = Bundle.of_edition(release.store, name)
    if edition.checksums():
        raise FilWordNetError(
            f"Edition {name} exists, from release {edition.about.release}, and may have been "
            "cited. Choose another name."
        )
    edition.write(release, About.of(release, selection, name))
    return edition


def editions(store: Store) -> list[Bundle]:
    return _bundles_with(store, "editions", _CHECKSUMS)


def scrub_bundles(store: Store) -> dict[str, int]:
    """The purge's last step. Gives the number of documents removed, by folder."""
    purged, removed = purged_documents(store), Counter[str]()
    for folder in ("editions", "exports"):
        for bundle in _bundles_with(store, folder, _QUOTED):
            removed[folder] += bundle.scrub(purged)
    return dict(+removed)


def _bundles_with(store: Store, folder: str, file: str) -> list[Bundle]:
    parts = (name.rpartition("/") for name in store.names(folder))
    return [Bundle(store, parent) for parent, _, name in parts if name == file]
