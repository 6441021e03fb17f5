"""Brings users' files into the corpus. A bad file adds nothing, and does not stop the others."""

import logging
import pickle
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import starmap
from pathlib import Path

from pydantic import BaseModel

from filwordnet.corpus.document import Document, as_row, batches
from filwordnet.corpus.documents import add_documents
from filwordnet.corpus.prepare import prepare
from filwordnet.errors import BadInput
from filwordnet.progress import stage, tally, track
from filwordnet.readers import ReadOptions
from filwordnet.readers.dates import option_date
from filwordnet.readers.folders import walk
from filwordnet.readers.formats import read_documents
from filwordnet.readers.reading import Reading
from filwordnet.sources.policy import policy_for
from filwordnet.storage import Store

log = logging.getLogger(__name__)

_SKIPPED_SHOWN = 10
_SPOOLED_TOGETHER = 500


class ImportReport(BaseModel):
    files: int = 0
    documents: int = 0
    dropped: dict[str, int] = {}
    skipped: dict[str, str] = {}
    failed: dict[str, str] = {}

    def summary(self) -> str:
        lines = [f"Added {_count(self.documents, 'document')} from {_count(self.files, 'file')}."]
        if self.dropped:
            lines.append(f"Dropped: {tally(self.dropped)}.")
        skipped = [f"Skipped {path}: {reason}." for path, reason in self.skipped.items()]
        lines += skipped[:_SKIPPED_SHOWN]
        if more := skipped[_SKIPPED_SHOWN:]:
            lines.append(f"Skipped {_count(len(more), 'other file')}.")
        lines += [f"Could not import {path}: {cause}." for path, cause in self.failed.items()]
        return "\n".join(lines)


def import_files(store: Store, paths: Sequence[str | Path], options: ReadOptions) -> ImportReport:
    """Store the documents of files and folders, and split them into sentences."""
    option_date(options)  # a bad option is refused once, and not for each file
    report = ImportReport()
    dropped: Counter[str] = Counter()

    def documents() -> Iterator[Document]:
        for path in _files(paths, Path(store.location), report):
            reading = Reading(path, options)
            try:
                yield from _once_complete(reading)
            except BadInput as error:
                report.failed[str(path)] = str(error)
            else:
                report.files += 1
                dropped.update(reading.dropped)

    with stage("Reading files"):
        manifest = add_documents(store, documents(), "import")
    prepare(store)
    if manifest.dropped.get("already stored") and (options.date or options.domain):
        log.warning("Documents that were already stored keep their first date and domain.")
    for source in sorted({part.source for part in manifest.parts}):
        if days := policy_for(source).retention_days:
            log.warning(
                "The source '%s' has that service's rules: the purge DAG removes its text within "
                "%d days. docs/sources.md says how a lab with permission lifts them.",
                source,
                days,
            )
    report.documents = manifest.documents
    report.dropped = dict(dropped + Counter(manifest.dropped))
    return report


def _files(paths: Sequence[str | Path], data_directory: Path, report: ImportReport) -> list[Path]:
    files: list[Path] = []
    for path in (Path(path).expanduser() for path in paths):
        if path.is_file():
            files.append(path)
        elif path.is_dir():
            found = dict(walk(path, data_directory))
            report.skipped |= {str(file): reason for file, reason in found.items() if reason}
            files += [file for file, reason in found.items() if not reason]
            if all(found.values()):
                report.failed[str(path)] = "the folder has no file of a kind that can be imported"
        else:
            cause = "it is not a regular file" if path.exists() else "it does not exist"
            report.failed[str(path)] = cause
    return list({file.resolve(): file for file in files}.values())


def _once_complete(reading: Reading) -> Iterator[Document]:
    """A file's documents wait on disk until the whole file has proved readable."""
    with tempfile.TemporaryFile() as spool:
        count = dated = written = 0
        documents = track(read_documents(reading), f"Reading {reading.path.name}")
        for batch in batches(documents, _SPOOLED_TOGETHER):
            pickle.dump([*map(as_row, batch)], spool)
            count, written = count + len(batch), written + 1
            dated += sum(document.published is not None for document in batch)
        if not count and not reading.dropped["deleted"]:
            raise BadInput("it holds no text")
        log.info("%s: read %s, %s dated", reading.path, _count(count, "document"), f"{dated:,}")
        spool.seek(0)
        rows = (row for _ in range(written) for row in pickle.load(spool))
        yield from starmap(Document, track(rows, f"Storing {reading.path.name}", count))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
