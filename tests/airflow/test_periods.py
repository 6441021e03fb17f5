from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from dags.wiring.periods import intervals_of_run
from filwordnet.sources.registry import SOURCES


def run(kind, end):
    end = datetime.fromisoformat(end).replace(tzinfo=UTC)
    return SimpleNamespace(
        run_type=kind, run_after=end, data_interval_end=None if kind == "manual" else end
    )


@pytest.mark.parametrize(
    ("source", "current", "others", "starts"),
    [
        ("x", run("scheduled", "2026-03-05"), ["scheduled__2026-03-05"], ["03-04"]),
        ("x", run("scheduled", "2026-03-05"), ["scheduled__2026-03-04"], ["03-04"]),
        (
            "x",
            run("scheduled", "2026-03-05"),
            ["scheduled__2026-03-03", "manual__2026-03-04", "scheduled__2026-03-06", "my run"],
            ["03-03", "03-04"],
        ),
        # Neither may turn into years of paid requests.
        ("x", run("scheduled", "2026-03-05"), ["backfill__2019-01-02"], ["03-04"]),
        ("x", run("backfill", "2026-03-05"), ["scheduled__2019-01-02"], ["03-04"]),
        ("x", run("manual", "2026-03-05T15:00"), [], ["03-04"]),
        ("news", run("backfill", "2026-03-01"), [], ["02-01"]),
        ("wikipedia", run("manual", "2026-04-20"), [], ["01-01"]),
    ],
)
def test_the_intervals_of_a_run(source, current, others, starts):
    run_ids = [f"{name}T00:00:00+00:00" for name in others]
    intervals = intervals_of_run(SOURCES[source], current, run_ids)
    assert [f"{interval.start:%F}" for interval in intervals] == [f"2026-{day}" for day in starts]
