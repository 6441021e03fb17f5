"""Last stages: the gate, making the draft current, and its exports."""

import logging
from datetime import UTC, datetime

from filwordnet.care import clean_up
from filwordnet.care.remedies import delete_draft
from filwordnet.errors import FilWordNetError, Missing
from filwordnet.export.bundle import Bundle
from filwordnet.export.selection import EVERYTHING
from filwordnet.export.snapshot import About
from filwordnet.progress import stage
from filwordnet.purge import scrub
from filwordnet.storage import Store
from filwordnet.wordnet.entries import Wordnet
from filwordnet.wordnet.gate import judge
from filwordnet.wordnet.release import (
    Release,
    current_release,
    follows,
    overtaken,
    publish,
    published_ids,
)
from filwordnet.wordnet.report import Report

log = logging.getLogger(__name__)


def check_draft(store: Store, plan_id: str) -> Report:
    """Raises the report as an error, unless the draft passes or has been accepted."""
    report = _judge(store, plan_id)
    if not (report.passed or report.accepted):
        raise FilWordNetError(str(report))
    return report


def _judge(store: Store, draft_id: str) -> Report:
    """An overtaken draft is told so, and not that the winner's clean-up took its files."""
    current = current_release(store)
    try:
        draft = Release.read(store, draft_id)
    except Missing:
        raise overtaken(draft_id, current) from None
    if not (follows(draft, current) or (current and current.tables_id == draft.id)):
        raise overtaken(draft.id, current)
    return judge(draft)


def publish_refresh(store: Store, plan_id: str) -> str:
    """Gives a summary of the release. Raises `Conflict` if its parent is no longer current."""
    return _publish(store, check_draft(store, plan_id))


def accept_draft(store: Store, draft_id: str) -> str:
    """Publish a draft, with its exports, whatever the gate says of it."""
    if not (report := _judge(store, Release.draft(store, draft_id).id)).passed:
        report.accepted = report.accepted or datetime.now(UTC)
        report.save(store)
    summary = _publish(store, report)
    write_exports(store)
    return summary


def _publish(store: Store, report: Report) -> str:
    # A purge that ran during the build could not reach what was written after it.
    scrub(store)
    publish(Release.read(store, report.release))
    _clean_up(store)
    for note in report.notes:
        log.warning("%s", note)
    return f"Published release {report.release}: {report.summary}"


def _clean_up(store: Store) -> None:
    """The release is out, so a failure here must not look like a failure to publish."""
    try:
        if cleaned := clean_up(store):
            log.info("%s", cleaned)
    except (FilWordNetError, OSError) as error:
        log.warning("The clean-up stopped, and `filwordnet clean` would finish it. %s", error)


def discard_draft(store: Store, draft_id: str) -> str:
    """Remove a draft, so that the next refresh builds it afresh. Its vectors are kept."""
    draft = Release.draft(store, draft_id)
    if draft.id in published_ids(store):
        raise FilWordNetError(f"{draft.id} was published. `filwordnet rollback` goes back from it.")
    delete_draft(store, draft.id)
    return f"Discarded draft {draft.id}."


def write_exports(store: Store) -> str | None:
    """Store the current release's exports, unless that is done. Gives where they were written."""
    if (release := current_release(store)) is None:
        return None
    bundle = Bundle.of_release(store, release.version)
    files = set(map(bundle.path, bundle.checksums()))
    if files and files.issubset(store.names(bundle.folder)):
        return None
    if not Wordnet(release).headwords():
        log.warning("Every sense is rejected, so there is nothing to export.")
        return None
    with stage("Writing the exports"):
        bundle.write(release, About.of(release, EVERYTHING))
    if release.id != release.tables_id:
        # Decisions are published from a page, which should not wait for this.
        _clean_up(store)
    log.info("The exports are in %s/%s.", store.location, bundle.folder)
    return f"{store.location}/{bundle.folder}"
