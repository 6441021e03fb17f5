"""What every collector must do, with its real client, when its service misbehaves.

Subclass `Contract` as `TestSomething`, and name the stand-in. Each case ends with every document
stored exactly once, or with an outcome that names the cause.
"""

import os
import signal
import subprocess
import sys
from datetime import timedelta

import pytest

from filwordnet.sources.check import check
from filwordnet.sources.coverage import missing
from filwordnet.sources.interval import now
from standins.server import Response

# Saves a checkpoint after every page, so that a kill finds one.
_COLLECT = """
import logging, sys
from datetime import datetime
from filwordnet.sources import credentials, registry, runner
from filwordnet.storage import Store
logging.basicConfig(level=logging.DEBUG)
runner._BATCH_SECONDS = 0
source = registry.SOURCES[sys.argv[2]]
interval = source.cadence.around(datetime.fromisoformat(sys.argv[3]))
runner.collect(
    Store(sys.argv[1]), source.name, interval, credentials.from_environment(source.connection_id)
)
"""


class Contract:
    standin: type
    # A volume that takes several pages, and how many requests come before the middle of it.
    many = 250
    midway = 2

    def serve(self, lab, volume):
        return lab.serve(self.standin(volume))

    def interval(self, lab):
        return lab.source.cadence.around(now() - timedelta(days=70))

    def assert_all_stored_once(self, lab, service):
        expected = service.expected(self.interval(lab))
        assert expected
        assert lab.ids() == expected

    def assert_finishes(self, lab, service):
        outcome = lab.collect(self.interval(lab))
        assert (outcome.state, outcome.reason) == ("complete", "")
        self.assert_all_stored_once(lab, service)

    def gaps(self, lab):
        interval = self.interval(lab)
        return missing(lab.store, interval.start, interval.end, [lab.source.name])

    def test_an_empty_page_is_a_complete_interval(self, lab):
        service = self.serve(lab, 0)
        outcome = lab.collect(self.interval(lab))
        assert (outcome.state, outcome.documents) == ("complete", 0)
        assert service.requests
        assert self.gaps(lab) == []

    def test_many_pages_are_stored_once_and_not_fetched_twice(self, lab):
        service = self.serve(lab, self.many)
        self.assert_finishes(lab, service)
        requests = len(service.requests)
        assert requests > self.midway
        assert lab.collect(self.interval(lab)).documents == 0
        assert len(service.requests) == requests
        assert lab.collect(self.interval(lab), again=True).documents == 0
        self.assert_all_stored_once(lab, service)

    @pytest.mark.parametrize("fault", ["rate limit", "server error", "cut"])
    def test_a_passing_fault_loses_nothing(self, lab, fault):
        service = self.serve(lab, self.many)
        service.fail(fault, after=self.midway, times=1)
        self.assert_finishes(lab, service)
        assert service.faults_served == 1

    def test_a_spent_quota_defers_and_resumes(self, lab):
        service = self.serve(lab, self.many)
        service.fail("spent quota", after=self.midway)
        outcome = lab.collect(self.interval(lab))
        assert (outcome.state, outcome.failed) == ("partial", False)
        assert outcome.resume_at > now()
        assert "quota" in outcome.reason or "429" in outcome.reason
        assert [gap.reason for gap in self.gaps(lab)] == [outcome.reason]
        service.recover()
        self.assert_finishes(lab, service)

    @pytest.mark.parametrize(("fault", "cause"), [("server error", "503"), ("cut", "connection")])
    def test_a_lasting_fault_fails_with_its_cause_and_a_rerun_mends_it(self, lab, fault, cause):
        service = self.serve(lab, self.many)
        service.fail(fault, after=self.midway)
        outcome = lab.collect(self.interval(lab))
        assert outcome.failed
        assert cause in outcome.reason.lower()
        assert [gap.state for gap in self.gaps(lab)] == [outcome.state]
        service.recover()
        self.assert_finishes(lab, service)

    @pytest.mark.parametrize(
        "answer",
        ["server error", Response(b"<h1>Sign in to this network</h1>"), Response(b"{}")],
        ids=["down", "not the service", "empty object"],
    )
    def test_a_service_that_never_answers_properly_is_not_a_quiet_day(self, lab, answer):
        self.serve(lab, 6).fail(answer)
        outcome = lab.collect(self.interval(lab))
        assert (outcome.state, outcome.failed) == ("unreachable", True)
        assert outcome.reason

    def test_a_kill_in_mid_interval_loses_and_doubles_nothing(self, lab):
        service = self.serve(lab, self.many)
        service.fail("hang", after=self.midway)
        arguments = [lab.store.location, lab.source.name, self.interval(lab).start.isoformat()]
        log = lab.folder / "killed.log"
        with log.open("w") as file:
            process = subprocess.Popen(
                [sys.executable, "-c", _COLLECT, *arguments], stderr=file, start_new_session=True
            )
        try:
            assert service.hanging.wait(120), log.read_text()
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        lab.assert_no_secret(log.read_text())
        assert [gap.state for gap in self.gaps(lab)] == ["partial"]
        self.assert_progress_was_kept(lab)
        service.recover()
        self.assert_finishes(lab, service)

    def assert_progress_was_kept(self, lab):
        assert lab.ids()

    def test_check_tells_a_working_service_from_a_failing_one(self, lab):
        service = self.serve(lab, 6)
        assert {each.state for each in check(lab.store, lab.source.name, lab.credentials)} == {
            "works"
        }
        service.fail("server error")
        findings = check(lab.store, lab.source.name, lab.credentials)
        assert {each.state for each in findings} == {"fails"}
        assert "503" in findings[0].detail
        assert lab.ids() == set()
