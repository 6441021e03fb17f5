import subprocess
import sys
from datetime import UTC, date, datetime, timedelta, timezone
from email.utils import format_datetime

import pytest

from filwordnet.errors import BadInput
from filwordnet.sources.coverage import missing
from filwordnet.sources.http import retry_after
from filwordnet.sources.interval import DAILY, MONTHLY, TWO_MONTHLY, Interval, now, utc
from filwordnet.sources.progress import Checkpoint
from filwordnet.sources.registry import SOURCES
from filwordnet.sources.runner import collect
from standins.reddit import SUBREDDIT, Reddit
from standins.server import Response
from standins.x import X
from standins.youtube import YouTube
from tests.sources.lab import days_ago


@pytest.mark.parametrize(
    ("cadence", "moment", "start", "end"),
    [
        (
            DAILY,
            datetime(2026, 3, 1, 7, tzinfo=timezone(timedelta(hours=8))),
            (2026, 2, 28),
            (2026, 3, 1),
        ),
        (MONTHLY, date(2025, 12, 31), (2025, 12, 1), (2026, 1, 1)),
        (TWO_MONTHLY, date(2026, 4, 30), (2026, 3, 1), (2026, 5, 1)),
        (TWO_MONTHLY, date(2026, 11, 1), (2026, 11, 1), (2027, 1, 1)),
    ],
)
def test_intervals_follow_the_utc_calendar(cadence, moment, start, end):
    assert cadence.around(moment) == Interval(utc(date(*start)), utc(date(*end)))


def test_the_light_modules_load_no_heavy_library():
    script = (
        "import sys, filwordnet.commands.sources, filwordnet.sources.policy\n"
        "print(*{'pyarrow', 'pydantic', 'httpx', 'praw', 'airflow'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


@pytest.mark.parametrize("standin", [YouTube, X, Reddit])
def test_a_restricted_source_is_skipped_until_it_is_switched_on(lab, standin):
    service = lab.serve(standin(), enabled=False)
    outcome = lab.collect(days_ago(3))
    assert (outcome.state, outcome.failed, service.requests) == ("skipped", False, [])
    assert "opt-in" in outcome.reason


@pytest.mark.parametrize("standin", [YouTube, X])
def test_a_source_without_its_connection_says_which_to_add(lab, standin):
    lab.serve(standin())
    outcome = lab.collect(days_ago(3), credentials=None)
    assert outcome.state == "skipped"
    assert f"Add the Airflow Connection '{standin.source}'" in outcome.reason


def test_an_interval_that_has_not_ended_waits(lab):
    service = lab.serve(X())
    assert lab.collect(days_ago(0)).resume_at == days_ago(0).end
    assert service.requests == []


def test_another_span_than_the_sources_own_is_refused(lab):
    lab.serve(X())
    with pytest.raises(BadInput, match="not an interval of x"):
        lab.collect(Interval(days_ago(5).start, days_ago(3).end))


def test_a_refused_connection_is_unreachable(lab):
    with X() as stopped:
        pass
    lab.serve(X(), url=stopped.url)
    outcome = lab.collect(days_ago(3))
    assert (outcome.state, outcome.failed) == ("unreachable", True)
    assert "ConnectError" in outcome.reason


def test_a_resumed_interval_asks_only_for_what_is_left(lab):
    service = lab.serve(X(240), posts_per_day=480)
    service.fail("spent quota", after=10)
    assert lab.collect(days_ago(30), again=True).documents == 100
    service.recover()
    assert lab.collect(days_ago(30), again=True).documents == 140
    assert service.billed == 240


def test_a_target_added_later_is_collected_into_a_complete_interval(lab):
    service = lab.serve(Reddit(), subreddits=["tahimik"])
    assert lab.collect(days_ago(30)).documents == 0
    lab.set(reddit={"subreddits": ["tahimik", SUBREDDIT]})
    service.requests.clear()
    assert lab.collect(days_ago(30)).documents == 12
    assert "tahimik" not in str([each.query for each in service.requests])


def test_one_failing_target_does_not_hold_up_the_others(lab):
    service = lab.serve(Reddit())
    service.fail(Response(b"", 400), after=1, times=1)
    outcome = lab.collect(days_ago(30))
    assert (outcome.state, outcome.failed, outcome.documents) == ("partial", True, 6)
    assert outcome.reason == f"r/{SUBREDDIT}/posts: Arctic Shift answered 400."


def test_a_run_that_loses_a_race_steps_back(lab):
    class Raced(X):
        def answer(self, request):
            rival = Checkpoint(lab.store, "x", days_ago(3))
            rival.progress.cursors["rival"] = True
            rival.save()
            return super().answer(request)

    lab.serve(Raced())
    outcome = lab.collect(days_ago(3))
    assert (outcome.reason, outcome.failed) == ("Another run is collecting x.", False)


def test_missing_lists_the_gaps_of_the_sources_in_use(lab):
    lab.serve(Reddit())
    service = lab.serve(X())
    period = days_ago(15).start, days_ago(11).end
    assert missing(lab.store, *period) == []
    lab.collect(days_ago(14))
    lab.collect(days_ago(11))
    service.fail("server error")
    lab.collect(days_ago(13))
    assert [(g.source, g.interval, g.state, g.awaited) for g in missing(lab.store, *period)] == [
        ("x", days_ago(15), "not collected", False),
        ("x", days_ago(13), "unreachable", True),
        ("x", days_ago(12), "not collected", True),
    ]
    assert [gap.awaited for gap in missing(lab.store, *period, ["reddit"])] == [True] * 5
    lab.set(x={"enabled": False})
    assert missing(lab.store, *period) == []


def test_retry_after_is_seconds_or_a_date(time_machine):
    time_machine.move_to(datetime(2026, 6, 15, tzinfo=UTC), tick=False)
    later = format_datetime(now() + timedelta(seconds=90), usegmt=True)
    values = ["7", later, "soon", ""]
    assert [retry_after({"retry-after": value}) for value in values] == [7, 90, None, None]


def test_names_are_matched_in_any_case_and_a_wrong_one_lists_the_right_ones(lab):
    lab.serve(X())
    assert collect(lab.store, "X", days_ago(3), lab.credentials).documents == 6
    with pytest.raises(BadInput, match=", ".join(SOURCES)):
        collect(lab.store, "myspace", days_ago(3))
