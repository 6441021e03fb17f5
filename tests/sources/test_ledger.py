from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

from filwordnet.sources.ledger import Allowance
from filwordnet.storage import Store

END = datetime(2026, 1, 2, tzinfo=UTC)


def allowance(folder, limit, **options):
    return Allowance(Store(folder), "quota", limit, lambda: END, **options)


def test_workers_that_race_get_the_limit_between_them_and_no_more(tmp_path):
    def drain(_):
        with closing(allowance(tmp_path, 100, block=3)) as mine:
            return sum(mine.take(1, "work") for _ in range(100))

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(drain, range(4))) == 100


def test_closing_returns_what_is_unused_and_a_kill_does_not(tmp_path):
    with closing(allowance(tmp_path, 100, block=25)) as tidy:
        tidy.take(10, "work")
        tidy.give_back(4, "work")
    assert allowance(tmp_path, 100).used() == 6
    allowance(tmp_path, 100, block=25).take(1, "work")
    assert allowance(tmp_path, 100).used() == 31


def test_a_purpose_cannot_take_more_than_its_share(tmp_path):
    quota = allowance(tmp_path, 10, shares={"collecting": 4})
    asked = [(5, "collecting"), (4, "collecting"), (7, "checking"), (6, "checking")]
    assert [quota.take(*each) for each in asked] == [False, True, False, True]


def test_a_reservation_does_not_carry_into_the_next_period(tmp_path):
    ends = [END]
    quota = Allowance(Store(tmp_path), "quota", 5, lambda: ends[-1], block=5)
    quota.take(1, "work")
    ends.append(END + timedelta(days=1))
    assert [quota.take(6, "work"), quota.take(5, "work")] == [False, True]
    assert allowance(tmp_path, 5).used() == 1
