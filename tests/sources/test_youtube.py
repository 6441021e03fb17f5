import logging
import traceback
from datetime import UTC, datetime, timedelta

import pytest

from filwordnet.sources.credentials import Credentials
from filwordnet.sources.failures import Refused
from filwordnet.sources.interval import Interval, now
from filwordnet.sources.youtube.api import quota_reset
from standins.server import json_response
from standins.text import sentence
from standins.youtube import CHANNEL, HANDLE, KEY, TITLE, YouTube, comment_id, error
from tests.sources.contract import Contract
from tests.sources.lab import days_ago


@pytest.fixture(autouse=True)
def noon(time_machine):
    time_machine.move_to(datetime(2026, 6, 15, 12, tzinfo=UTC))


def calls(service, resource):
    return [each.query for each in service.requests if each.path.endswith(f"/{resource}")]


class TestYouTube(Contract):
    standin = YouTube

    @pytest.fixture(autouse=True)
    def noon(self):
        """The killed process would not share a moved clock."""

    def serve(self, lab, volume):
        return lab.serve(YouTube(volume), revisit_days=0)

    def interval(self, lab):
        return days_ago(2)

    def assert_all_stored_once(self, lab, service):
        assert lab.ids() >= service.expected(self.interval(lab)) != set()
        assert lab.ids() <= service.expected(Interval(days_ago(4).start, now()))


def test_a_comment_keeps_its_text_day_and_link(lab):
    service = lab.serve(YouTube())
    lab.collect(days_ago(1))
    number = service.timeline.within(days_ago(1))[0]
    id = comment_id(number)
    (stored,) = [each for each in lab.documents() if each["id"] == id]
    assert (stored["source"], stored["domain"], stored["text"]) == (
        "youtube",
        "social",
        sentence(id),
    )
    assert stored["published"] == days_ago(1).start.date()
    assert stored["url"] == f"https://www.youtube.com/watch?v=video{number // 500:06}&lc={id}"


def test_the_key_is_in_no_url_log_or_traceback(lab, caplog):
    caplog.set_level(logging.DEBUG)
    service = lab.serve(YouTube())
    service.fail(json_response({"error": {"message": f"Key {KEY} is wrong"}}, 400))
    assert lab.collect(days_ago(1)).failed
    with pytest.raises(Refused) as raised:
        lab.source.load()(lab.store, lab.credentials).probe(TITLE)
    assert "youtube/v3/search" in caplog.text
    assert KEY not in caplog.text + "".join(traceback.format_exception(raised.value))
    assert {each.headers["x-goog-api-key"] for each in service.requests} == {KEY}
    assert not any(KEY in str(each.query) for each in service.requests)


def test_a_wrong_key_fails_and_says_what_to_check(lab):
    service = lab.serve(YouTube(), channels=[f"@channel{number}" for number in range(50)])
    outcome = lab.collect(days_ago(1), credentials=Credentials(password="wrong"))
    assert (outcome.state, outcome.failed) == ("unreachable", True)
    assert "API_KEY_INVALID. Check the key in the Connection 'youtube'" in outcome.reason
    assert len(service.requests) == 3


def test_replies_beyond_the_five_embedded_are_fetched(lab):
    service = lab.serve(YouTube())
    busy, quiet = service.timeline.within(days_ago(1))[:2]
    service.replies = {busy: [days_ago(1).end - timedelta(hours=1)] * 230}
    service.replies[quiet] = service.replies[busy][:5]
    lab.collect(days_ago(1))
    assert len(service.expected(days_ago(1))) == 6 + 230 + 5
    assert lab.ids() >= service.expected(days_ago(1))
    assert [each["parentId"] for each in calls(service, "comments")] == [comment_id(busy)] * 3


def test_a_late_reply_is_found_and_filed_under_its_own_day(lab, time_machine):
    service = lab.serve(YouTube(100))
    lab.collect(days_ago(1))
    thread = service.timeline.within(days_ago(4))[0]
    service.replies[thread] = [now() + timedelta(hours=1)]
    time_machine.shift(timedelta(days=1))
    assert lab.collect(days_ago(1)).state == "complete"
    assert lab.ids() >= service.expected(Interval(days_ago(5).start, days_ago(1).end))
    (reply,) = [each for each in lab.documents() if each["id"] == comment_id(thread, 0)]
    assert reply["published"] == days_ago(1).start.date()


def test_processing_failure_is_retried_and_leaves_the_interval_partial(lab):
    service = lab.serve(YouTube(100))
    service.fail(error(400, "processingFailure"), after=3)
    outcome = lab.collect(days_ago(1))
    assert (outcome.state, outcome.failed, outcome.documents) == ("partial", True, 200)
    assert "processingFailure" in outcome.reason
    assert service.faults_served == 5
    service.fail(error(400, "processingFailure"), times=2)
    assert lab.collect(days_ago(1)).state == "complete"
    assert lab.ids() >= service.expected(days_ago(1))


@pytest.mark.parametrize(("length", "volume", "backwards"), [(90, 8, False), (30, 20, True)])
def test_a_long_backfill_fetches_each_page_once(lab, length, volume, backwards):
    service = lab.serve(YouTube(volume))
    days = lab.source.intervals(days_ago(length).start, days_ago(1).end)
    for day in reversed(days) if backwards else days:
        assert lab.collect(day).state == "complete"
    tokens = [each.get("pageToken") for each in calls(service, "commentThreads")]
    assert len(tokens) == len(set(tokens)) == 8
    assert len(calls(service, "search")) == 1
    assert lab.ids() >= service.expected(Interval(days[0].start, days[-1].end))


def test_the_quota_is_shared_and_a_walk_goes_on_where_it_stopped(lab, time_machine):
    service = lab.serve(YouTube(50), daily_quota=6, recheck_days=None)
    day = days_ago(14)
    outcome = lab.collect(day)
    assert outcome.resume_at == datetime(2026, 6, 16, 7, tzinfo=UTC)
    assert "quota" in lab.collect(days_ago(13)).reason
    assert len(calls(service, "commentThreads")) == 6
    time_machine.move_to(outcome.resume_at + timedelta(seconds=1))
    assert lab.collect(day).state == "complete"
    tokens = [each.get("pageToken") for each in calls(service, "commentThreads")]
    assert len(tokens) == len(set(tokens))
    assert lab.ids() >= service.expected(day)


def test_a_backfill_takes_no_more_than_the_quota_can_keep_checking(lab):
    # Half of 40 units looks up 1,000 ids a day, and each comment is looked up twice.
    lab.serve(YouTube(100), daily_quota=40)
    outcome = lab.collect(days_ago(300))
    assert (outcome.state, outcome.documents, outcome.resume_at) == ("partial", 500, quota_reset())


def test_the_quota_resets_at_pacific_midnight_in_winter_too(time_machine):
    time_machine.move_to(datetime(2026, 1, 10, 7, 59, tzinfo=UTC))
    assert quota_reset() == datetime(2026, 1, 10, 8, tzinfo=UTC)


def test_an_old_pinned_comment_does_not_end_the_walk(lab):
    service = lab.serve(YouTube(100), revisit_days=0)
    service.pinned = service.timeline.within(days_ago(900))[0]
    lab.collect(days_ago(3))
    assert lab.ids() >= service.expected(days_ago(3))


def test_a_stale_page_token_starts_from_the_top(lab):
    service = lab.serve(YouTube(100), revisit_days=0)
    lab.collect(days_ago(2))
    service.fail(error(400, "invalidPageToken"), times=1)
    assert lab.collect(days_ago(5)).state == "complete"
    assert lab.ids() >= service.expected(Interval(days_ago(5).start, days_ago(1).end))


@pytest.mark.parametrize(
    "written",
    [
        "kusina ng  BAYAN",
        HANDLE,
        CHANNEL,
        f"https://www.youtube.com/{HANDLE}/videos",
        f"https://www.youtube.com/channel/{CHANNEL}",
    ],
)
def test_a_channel_is_named_by_title_handle_id_or_link(lab, written):
    service = lab.serve(YouTube(), channels=[written])
    assert lab.collect(days_ago(1)).reason == ""
    assert lab.ids() >= service.expected(days_ago(1))


def test_a_closed_channel_is_noted_once_and_only_all_of_them_fail_the_interval(lab):
    closed = ["UC" + "z" * 22, "Kusina"]
    service = lab.serve(YouTube(), channels=[*closed, TITLE])
    outcome = lab.collect(days_ago(2))
    assert outcome.state == "complete"
    assert "channelNotFound" in outcome.reason
    assert "Kusina: No channel has this title" in outcome.reason
    requests = len(service.requests)
    assert lab.collect(days_ago(1)).reason == outcome.reason
    assert len(service.requests) == requests
    lab.set(youtube={"channels": closed})
    assert lab.collect(days_ago(3)).failed
