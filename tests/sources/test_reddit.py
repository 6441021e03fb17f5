from datetime import UTC, datetime, timedelta

import pytest

from filwordnet.sources.check import check
from filwordnet.sources.credentials import Credentials
from filwordnet.sources.interval import now
from standins.reddit import ACCESS_TOKEN, CLIENT_ID, SUBREDDIT, Reddit, allowance
from standins.server import Response, json_response
from standins.text import sentence
from standins.timeline import Timeline
from tests.sources.contract import Contract
from tests.sources.lab import days_ago


class TestArcticShift(Contract):
    standin = Reddit

    def serve(self, lab, volume):
        return lab.serve(Reddit(volume or 6), subreddits=[SUBREDDIT if volume else "tahimik"])


class TestPraw(Contract):
    standin = Reddit
    many = 400
    midway = 7  # the token, and pages enough to reach yesterday at any hour

    def interval(self, lab):
        return days_ago(1)

    def test_an_empty_page_is_a_complete_interval(self, lab):
        service = lab.serve(Reddit())
        service.deleted = service.expected(days_ago(1))
        outcome = lab.collect(days_ago(1))
        assert (outcome.state, outcome.documents) == ("complete", 0)


@pytest.fixture
def noon(time_machine):
    time_machine.move_to(datetime(2026, 6, 15, 12, tzinfo=UTC))


def paths(service):
    return {each.path for each in service.requests}


def test_fresh_days_come_from_reddit_and_older_ones_from_the_archive(lab, caplog):
    service = lab.serve(Reddit())
    lab.collect(days_ago(1))
    listings = {f"/r/{SUBREDDIT}/new", f"/r/{SUBREDDIT}/comments/"}
    assert paths(service) == {"/api/v1/access_token", *listings}
    assert ACCESS_TOKEN not in caplog.text
    service.requests.clear()
    lab.collect(days_ago(30))
    assert paths(service) == {"/api/posts/search", "/api/comments/search"}
    assert lab.ids() == service.expected(days_ago(1)) | service.expected(days_ago(30))


def test_a_post_is_its_title_and_text_under_its_fullname(lab):
    service = lab.serve(Reddit(1))
    lab.collect(days_ago(30))
    id = f"{service.timeline.within(days_ago(30))[0]:x}"
    assert {each["id"]: each["text"] for each in lab.documents()} == {
        f"t3_{id}": f"{sentence(id)}\n{sentence(f't3_{id}')}",
        f"t1_{id}": sentence(f"t1_{id}"),
    }
    assert {(each["source"], each["domain"], each["published"]) for each in lab.documents()} == {
        ("reddit", "forums", days_ago(30).start.date())
    }


def test_without_credentials_a_day_waits_until_the_archive_has_settled(lab, time_machine):
    service, day = lab.serve(Reddit()), days_ago(1)
    outcome = lab.collect(day, credentials=None)
    assert (outcome.resume_at, service.requests) == (day.end + timedelta(hours=36), [])
    time_machine.move_to(outcome.resume_at)
    assert lab.collect(day, credentials=None).state == "complete"
    assert lab.ids() == service.expected(day)


def test_the_listings_ceiling_leaves_the_day_partial_for_the_archive(lab, noon, time_machine):
    service, day = lab.serve(Reddit(1_200)), days_ago(1)
    outcome = lab.collect(day)
    # Of each listing's 1,000 items, 601 are today's.
    assert (outcome.state, outcome.documents) == ("partial", 2 * 399)
    assert "listing ends" in outcome.reason
    time_machine.move_to(outcome.resume_at)
    assert lab.collect(day).state == "complete"
    assert lab.ids() == service.expected(day)


def test_an_empty_listing_proves_nothing_about_the_day(lab):
    lab.serve(Reddit(0))
    assert lab.collect(days_ago(1)).state == "partial"


@pytest.mark.parametrize("headers", [{"retry-after": "1"}, allowance(0, 1)])
def test_a_429_from_reddit_is_caught_waited_out_and_resumed(lab, noon, headers):
    service = lab.serve(Reddit(200))
    service.fail(Response(b"Too Many Requests", 429, headers), after=2, times=1)
    assert lab.collect(days_ago(1)).state == "complete"
    refused, repeated = service.requests[2:4]
    assert "after" in refused.query
    assert repeated.query == refused.query
    assert repeated.time - refused.time >= 1
    assert lab.ids() == service.expected(days_ago(1))


def test_a_used_up_allowance_defers_where_praw_would_sleep(lab):
    service = lab.serve(Reddit())
    service.allowance = allowance(0, 500)
    assert lab.collect(days_ago(1)).resume_at > now() + timedelta(seconds=400)


@pytest.mark.parametrize("answer", [None, Response(b"", 401)], ids=["wrong secret", "bare 401"])
def test_bad_credentials_fail_and_say_what_to_do(lab, answer):
    service = lab.serve(Reddit())
    if answer:
        service.fail(answer, after=1)
    credentials = lab.credentials if answer else Credentials(CLIENT_ID, "wrong")
    outcome = lab.collect(days_ago(1), credentials=credentials)
    assert (outcome.state, outcome.failed) == ("unreachable", True)
    assert "401. Check the client id and secret" in outcome.reason


@pytest.mark.parametrize(
    "answer", [Response(b"{}", 403), Response(b"", 302, {"location": "/subreddits/search.json"})]
)
def test_a_closed_subreddit_is_noted_and_only_all_of_them_fail_the_interval(lab, answer):
    service = lab.serve(Reddit(), subreddits=["sarado", SUBREDDIT])
    service.fail(answer, after=1)
    assert lab.collect(days_ago(1)).failed
    service.recover()
    outcome = lab.collect(days_ago(1))
    assert outcome.state == "complete"
    assert "r/sarado/posts, r/sarado/comments: Reddit answered 404" in outcome.reason
    assert [each.state for each in check(lab.store, "reddit", None)] == ["closed"] * 2 + ["works"]


@pytest.mark.parametrize("age", [1, 30])
def test_deleted_text_is_not_stored(lab, age):
    service = lab.serve(Reddit())
    service.deleted = set(sorted(service.expected(days_ago(age)))[::3])
    assert lab.collect(days_ago(age)).documents == 8
    assert lab.ids() == service.expected(days_ago(age))


def test_an_overloaded_archive_is_asked_again(lab):
    service = lab.serve(Reddit())
    overloaded = json_response({"data": None, "error": "Timeout. Maybe slow down a bit"}, 422)
    service.fail(overloaded, times=3)
    assert lab.collect(days_ago(30)).documents == 12


def test_an_archive_that_has_stopped_is_not_a_quiet_day(lab):
    lab.serve(Reddit()).archived_until = days_ago(40).start
    outcome = lab.collect(days_ago(30))
    assert outcome.failed
    assert "it is behind, or shut" in outcome.reason


def test_items_of_one_second_are_not_lost_at_a_pages_edge(lab):
    class Bursts(Timeline):
        def time(self, number):
            return super().time(number - number % 7)

        def first_at(self, moment):
            return -(-super().first_at(moment) // 7) * 7

    service = lab.serve(Reddit())
    service.timeline = Bursts(350)
    assert lab.collect(days_ago(30)).documents == 700
    assert lab.ids() == service.expected(days_ago(30))
