from datetime import UTC, datetime, timedelta

import pytest

from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents
from filwordnet.sources.interval import now
from filwordnet.sources.upkeep import Upkeep, upkeep
from standins.reddit import Reddit
from standins.x import X
from standins.youtube import YouTube, comment_id, error
from tests.sources.lab import days_ago


@pytest.fixture(autouse=True)
def after(time_machine, lab):
    """Runs the last stand-in's upkeep so many days later."""
    time_machine.move_to(datetime(2026, 6, 15, 12, tzinfo=UTC))

    def run(days, with_credentials=True):
        time_machine.shift(timedelta(days=days))
        report = upkeep(lab.store, lab.source.name, lab.credentials if with_credentials else None)
        lab.reasons.append(str(report))
        return report

    return run


def imported(lab, source, *ids):
    documents = [Document(f"Ito ang sulat bilang {id}.", source, "social", id) for id in ids]
    add_documents(lab.store, documents, "import")


@pytest.mark.parametrize(
    ("standin", "days", "with_credentials"),
    [(YouTube, 25, True), (X, 1, True), (Reddit, 7, True), (Reddit, 7, False)],
)
def test_what_was_deleted_upstream_is_purged_when_its_check_is_due(
    lab, after, standin, days, with_credentials
):
    service = lab.serve(standin(60))
    lab.collect(days_ago(3))
    stored = lab.ids()
    service.deleted = set(sorted(stored)[::50])
    assert after(days - 1, with_credentials) == Upkeep()
    assert after(1, with_credentials) == Upkeep(checked=len(stored), deleted=len(service.deleted))
    assert lab.ids() == stored - service.deleted
    assert after(0, with_credentials) == Upkeep()


def test_a_comment_edited_since_it_was_fetched_is_purged(lab, after):
    service = lab.serve(YouTube())
    before, since = sorted(service.expected(days_ago(3)))[:2]
    service.edited = {before: now() - timedelta(hours=1), since: now() + timedelta(hours=1)}
    lab.collect(days_ago(3))
    assert after(25).deleted == 1
    assert lab.ids() & {before, since} == {before}


def test_a_lookup_that_fails_for_one_id_purges_only_that_one(lab, after):
    class Strict(YouTube):
        def answer(self, request):
            if self.deleted.intersection(request.query.get("id", "").split(",")):
                return error(404, "commentNotFound")
            return super().answer(request)

    service = lab.serve(Strict())
    lab.collect(days_ago(3))
    stored = lab.ids()
    service.deleted = {min(stored)}
    after(25)
    assert lab.ids() == stored - service.deleted


@pytest.mark.parametrize("standin", [YouTube, X, Reddit])
def test_an_outage_purges_nothing_and_is_reported(lab, after, standin):
    service = lab.serve(standin())
    lab.collect(days_ago(3))
    stored = lab.ids()
    service.fail("server error")
    assert "503" in after(25).problem
    assert lab.ids() == stored


def test_checks_count_against_the_cap_and_go_on_where_they_stopped(lab, after):
    service = lab.serve(X(250))
    lab.collect(days_ago(3))
    lab.set(x={"monthly_cap_usd": 760 * 0.005})
    assert after(1).checked == after(1).checked == 250
    assert "spending cap" in after(1).note
    assert service.billed == 750
    lab.set(x={"monthly_cap_usd": 860 * 0.005})
    assert after(0).checked == 100
    lab.set(x={"monthly_cap_usd": 100})
    assert after(0).checked == 150


def test_a_backfill_leaves_quota_for_the_checks(lab, after, time_machine):
    service = lab.serve(YouTube(10), daily_quota=40)
    lab.collect(days_ago(1))
    stored = len(lab.ids())
    time_machine.shift(timedelta(days=25))
    service.replies = {number: [now()] * 6 for number in service.timeline.within(days_ago(1))}
    service.replies |= {number: [now()] * 6 for number in service.timeline.within(days_ago(2))}
    assert "quota for collecting is spent" in lab.collect(days_ago(1)).reason
    assert after(0).checked == stored


def test_checked_comments_outlive_30_days_and_expire_with_the_retention_period(lab, after):
    lab.serve(YouTube())
    lab.collect(days_ago(1))
    stored = lab.ids()
    for days in (25, 25, 23):
        after(days)
    assert lab.ids() == stored
    assert after(2) == Upkeep(expired=len(stored))
    assert lab.ids() == set()
    assert after(1) == Upkeep()


def test_comments_that_cannot_be_checked_go_before_30_days_are_up(lab, after):
    lab.serve(YouTube())
    lab.collect(days_ago(1))
    stored = len(lab.ids())
    assert "Add the Airflow Connection" in after(28, with_credentials=False).note
    assert after(1.1, with_credentials=False).unconfirmed == stored
    assert lab.ids() == set()


def test_imported_files_follow_their_sources_rules(lab, after):
    service = lab.serve(X())
    real, deleted = sorted(service.expected(days_ago(3)))[:2]
    service.deleted = {deleted, "17"}
    imported(lab, "Twitter", real, deleted, "17")
    imported(lab, "abante", "balita")
    assert after(1) == Upkeep(checked=2, deleted=1)
    assert lab.ids() == {real, "17", "balita"}
    assert after(74).expired == 2
    assert lab.ids() == {"balita"}


def test_an_imported_comment_without_its_id_cannot_be_kept_past_30_days(lab, after):
    lab.serve(YouTube())
    imported(lab, "YouTube", comment_id(100_000), "row-2")
    assert after(25).checked == 1
    assert after(5).unconfirmed == 1
    assert lab.ids() == {comment_id(100_000)}


def test_a_lab_with_permission_keeps_everything(lab, after):
    service = lab.serve(YouTube(), retention_days=None, recheck_days=None)
    lab.collect(days_ago(1))
    stored, requests = lab.ids(), len(service.requests)
    assert after(1_000) == Upkeep()
    assert (lab.ids(), len(service.requests)) == (stored, requests)
