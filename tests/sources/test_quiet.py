from datetime import timedelta

from filwordnet.sources.coverage import quiet_sources
from filwordnet.sources.interval import now
from standins.x import X
from tests.sources.lab import days_ago


def test_a_daily_source_is_quiet_a_week_after_its_last_new_document(lab, time_machine):
    lab.serve(X())
    assert quiet_sources(lab.store) == {}
    interval, collected = days_ago(12), now()
    assert lab.collect(interval).documents
    time_machine.move_to(collected + timedelta(days=6))
    assert quiet_sources(lab.store) == {}
    assert lab.collect(interval, again=True).documents == 0
    time_machine.move_to(collected + timedelta(days=8))
    assert abs(quiet_sources(lab.store)["x"] - collected) < timedelta(hours=1)
    lab.set(x={"enabled": False})
    assert quiet_sources(lab.store) == {}
