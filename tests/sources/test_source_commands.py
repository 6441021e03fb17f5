from datetime import date

from typer.testing import CliRunner

from filwordnet.commands.sources import sources_app
from filwordnet.sources.interval import Interval, utc
from standins.reddit import Reddit
from standins.x import X
from standins.youtube import TITLE, YouTube


def run(lab, *arguments):
    result = CliRunner().invoke(sources_app, [*arguments, "--data", lab.store.location])
    lab.reasons.append(result.output)
    return result


def test_check_says_what_works_what_is_missing_and_what_fails(lab, monkeypatch):
    youtube, x, reddit = lab.serve(YouTube()), lab.serve(X()), lab.serve(Reddit())
    monkeypatch.delenv("AIRFLOW_CONN_X")
    result = run(lab, "check", "youtube", "x", "reddit")
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert lines[0].startswith(f"youtube works {TITLE}: channel UC")
    assert lines[1].startswith("x not set up Add the Airflow Connection 'x'")
    assert lines[2] == "reddit works r/kwentuhan/posts: Reddit and Arctic Shift answer"
    assert "reads AIRFLOW_CONN_X, not Airflow's database" in result.stderr
    assert [len(each.requests) for each in (youtube, x, reddit)] == [2, 0, 3]
    monkeypatch.setenv("AIRFLOW_CONN_X", '{"password": "wrong"}')
    result = run(lab, "check", "x")
    assert result.exit_code == 1
    assert "Check the bearer token" in result.stdout


def test_check_all_finds_a_misspelt_channel(lab):
    lab.serve(YouTube(), channels=[TITLE, "@walangganito"])
    assert "@walangganito" not in run(lab, "check", "youtube").stdout
    assert (
        "@walangganito: No channel has this handle" in run(lab, "check", "youtube", "--all").stdout
    )


def test_collect_includes_both_days_and_goes_on_where_it_stopped(lab):
    service = lab.serve(X())
    period = ["collect", "x", "--from", "2024-02-28", "--to", "2024-03-01"]
    service.fail("spent quota", after=2)
    result = run(lab, *period)
    assert result.exit_code == 1
    assert result.stdout.startswith(
        "x 2024-02-28: complete, 6 new documents.\nx 2024-02-29: partial"
    )
    assert "Go on after" in result.stdout
    assert result.stderr == "Later intervals not tried: 1.\n"
    service.recover()
    assert run(lab, *period).exit_code == 0
    assert lab.ids() == service.expected(Interval(utc(date(2024, 2, 28)), utc(date(2024, 3, 2))))
    assert service.billed == 18


def test_collect_refuses_a_period_that_runs_backwards(lab):
    lab.serve(X())
    result = run(lab, "collect", "x", "--from", "2024-03-02", "--to", "2024-03-01")
    assert "--from is after the last day, 2024-03-01" in str(result.exception)
