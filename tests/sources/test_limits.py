import gzip
from dataclasses import replace

import pytest

from benchmarks import oversized
from filwordnet import limits
from filwordnet.sources.failures import Refused
from filwordnet.sources.interval import now
from filwordnet.sources.reddit.live import Live
from filwordnet.sources.settings import read_settings
from standins.gutenberg import Gutenberg
from standins.reddit import Reddit
from standins.wikipedia import Wikipedia
from standins.x import X
from standins.youtube import YouTube
from tests.sources.lab import days_ago


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    for name in ("ANSWER_BYTES", "LINE_CHARACTERS", "COMPRESSION_ALLOWANCE_BYTES"):
        monkeypatch.setattr(limits, name, limits.MB)
    monkeypatch.setattr(limits, "DUMP_BYTES", 2 * limits.MB)


def interval(lab):
    return lab.source.cadence.around(days_ago(70).start)


def assert_completes(lab, service):
    assert lab.collect(interval(lab)).state == "complete"
    assert lab.ids() >= service.expected(interval(lab))


@pytest.mark.parametrize("standin", [X, YouTube, Reddit, Gutenberg])
def test_an_answer_past_the_limit_fails_the_interval_and_a_rerun_mends_it(lab, standin):
    service = lab.serve(standin())
    for answer in oversized.answers().values():
        service.fail(answer)
        outcome = lab.collect(interval(lab))
        assert outcome.failed and "over 1 MB in one answer" in outcome.reason
    service.recover()
    assert_completes(lab, service)


def test_reddits_own_api_has_the_limit_too(lab):
    service = lab.serve(Reddit())
    live = Live(read_settings().reddit, *service.connection().values())
    live.look_up(["t1_a"])
    for answer in oversized.answers().values():
        service.fail(answer)
        with pytest.raises(Refused, match="over 1 MB in one answer"):
            live.look_up(["t1_a"])


@pytest.mark.parametrize("standin", [X, YouTube, Reddit, Gutenberg])
def test_packed_answers_are_unpacked(lab, standin):
    class Packing(standin):
        def answer(self, request):
            plain = super().answer(request)
            headers = plain.headers | {"Content-Encoding": "gzip"}
            return replace(plain, body=gzip.compress(plain.body), headers=headers)

    assert_completes(lab, lab.serve(Packing()))


def test_a_dump_past_a_limit_is_refused_and_purges_nothing(lab):
    service = lab.serve(Wikipedia())
    good = service.dump
    assert_completes(lab, service)
    service.dump_day = now().replace(day=1)
    large = bytes(limits.DUMP_BYTES + 1), "over 2 MB"
    for service.dump, refusal in [*oversized.dumps().values(), large]:
        outcome = lab.collect(interval(lab), again=True)
        assert outcome.failed and refusal in outcome.reason
    service.dump = good
    assert_completes(lab, service)
