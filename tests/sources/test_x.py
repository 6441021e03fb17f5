from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from filwordnet.sources.credentials import Credentials
from filwordnet.sources.interval import now
from standins.server import json_response
from standins.text import sentence
from standins.x import TOKEN, X, problem, too_many
from tests.sources.contract import Contract
from tests.sources.lab import days_ago


class TestX(Contract):
    standin = X


@pytest.mark.parametrize(("age", "path", "pages"), [(2, "recent", 3), (7, "all", 1)])
def test_the_endpoint_follows_the_age_and_tokens_are_followed(lab, time_machine, age, path, pages):
    time_machine.move_to(datetime(2026, 6, 15, 23, 30, tzinfo=UTC))
    service = lab.serve(X(24 * 201))
    lab.collect(days_ago(age))
    assert [each.path for each in service.requests] == [f"/2/tweets/search/{path}"] * 24 * pages
    assert lab.ids() == service.expected(days_ago(age))


def test_long_posts_are_stored_whole(lab):
    service = lab.serve(X(14))
    lab.collect(days_ago(2))
    texts = {sentence("x", number) for number in service.timeline.within(days_ago(2))}
    assert {each["text"] for each in lab.documents()} == texts


def test_archive_pages_are_a_second_apart_even_across_intervals(lab):
    service = X()
    service.archive_pause = 1.0
    lab.serve(service)
    assert [lab.collect(days_ago(age)).state for age in (31, 30)] == ["complete"] * 2
    assert len(service.requests) == 4  # none was turned away
    assert all(b.time - a.time >= 1 for a, b in pairwise(service.requests))


def test_the_per_second_limit_is_not_waited_out_for_a_quarter_hour(lab):
    service = lab.serve(X())
    service.fail(too_many(299, 900), times=1)
    assert lab.collect(days_ago(30)).state == "complete"


def test_archive_searches_carry_both_bounds(lab):
    service = lab.serve(X(), posts_per_day=10)
    day = lab.source.cadence.around(datetime(2019, 3, 5))
    lab.collect(day)
    bounds = [(each.query["start_time"], each.query["end_time"]) for each in service.requests]
    assert bounds == [("2019-03-05T00:00:00Z", "2019-03-06T00:00:00Z")]
    assert lab.ids() == service.expected(day)


def test_a_day_that_has_just_ended_waits_for_the_index(lab, time_machine):
    time_machine.move_to(datetime(2026, 6, 15, 0, 0, 1, tzinfo=UTC))
    service = lab.serve(X())
    lab.set(retries={"longest_wait": 1})
    assert lab.collect(days_ago(1)).resume_at > now()
    assert service.requests == []


def test_nothing_is_bought_without_a_cap(lab):
    service = lab.serve(X(), monthly_cap_usd=None)
    outcome = lab.collect(days_ago(2))
    assert outcome.state == "skipped"
    assert "monthly_cap_usd" in outcome.reason
    assert service.requests == []


def test_the_cap_holds_across_intervals_and_a_new_month_resumes(lab, time_machine):
    time_machine.move_to(datetime(2026, 6, 30, 12, tzinfo=UTC))
    service = lab.serve(X(240), monthly_cap_usd=2, recheck_days=None)
    days = [days_ago(age) for age in (20, 19, 18)]
    outcomes = [lab.collect(day) for day in days]
    assert [each.state for each in outcomes] == ["complete", "partial", "partial"]
    assert "spending cap of $2.00" in outcomes[1].reason
    assert 0 < service.billed * 0.005 <= 2
    time_machine.move_to(outcomes[1].resume_at + timedelta(seconds=1))
    lab.set(x={"monthly_cap_usd": 3})
    assert [lab.collect(day).state for day in days] == ["complete"] * 3
    assert service.billed == len(lab.ids()) == 3 * 240


def test_an_answer_lost_on_its_way_counts_as_spent_and_a_refusal_does_not(lab):
    service = lab.serve(X(5_000), monthly_cap_usd=0.15, recheck_days=None, posts_per_day=10)
    service.fail("server error")
    assert "503" in lab.collect(days_ago(2)).reason
    service.fail("cut")
    assert "spending cap" in lab.collect(days_ago(2)).reason
    assert service.billed == 30


def test_by_default_a_day_gets_its_share_of_the_cap_from_every_hour(lab):
    # $2,790 is 31 days of 240 posts, each bought once and checked 74 times.
    service = lab.serve(X(50_000), monthly_cap_usd=2_790, posts_per_day=None)
    assert lab.collect(days_ago(2)).documents == service.billed == 240
    assert len({service.timeline.time(int(id) - 10**18).hour for id in lab.ids()}) == 24


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (problem(402, "CreditsDepleted", "credits"), "Add credits"),
        (problem(429, "UsageCapExceeded", "usage-capped"), "Add credits"),
        (problem(403, f"Bad token {TOKEN}", "client-forbidden"), "Bad token ***"),
    ],
)
def test_a_refusal_fails_at_once_with_its_cause(lab, answer, cause):
    service = lab.serve(X())
    service.fail(answer)
    outcome = lab.collect(days_ago(2))
    assert outcome.failed
    assert cause in outcome.reason
    assert len(service.requests) == 1


def test_errors_under_status_200_are_not_an_empty_day(lab):
    lab.serve(X()).fail(json_response({"errors": [{"title": "Operational Disconnect"}]}))
    assert "Operational Disconnect" in lab.collect(days_ago(2)).reason


def test_a_pasted_key_may_have_spaces_around_it_but_no_line_break_inside(lab):
    lab.serve(X())
    assert lab.collect(days_ago(2), credentials=Credentials(password=f" {TOKEN}\n")).documents == 6
    outcome = lab.collect(days_ago(3), credentials=Credentials(password=f"{TOKEN}\nmore"))
    assert outcome.failed
    assert "characters that no key has" in outcome.reason
