"""Counts quota and spending in the data directory, so that all workers share one limit."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from filwordnet.errors import Conflict
from filwordnet.storage import Store


class Allowance:
    """So many units in each period, of which each purpose in `shares` may have only a part.

    Units are reserved before they are used, `block` at a time, and `close` returns what is left.
    So a killed run can waste a block, and nothing can overspend.
    """

    def __init__(
        self,
        store: Store,
        name: str,
        limit: int,
        period_end: Callable[[], datetime],
        *,
        shares: dict[str, int] | None = None,
        block: int = 1,
    ) -> None:
        self._store, self._name = store, name
        self._limit, self._shares, self._block = limit, shares or {}, block
        self.period_end = period_end
        self._pointer = ""
        self._version = 0
        self._used: Counter[str] = Counter()
        self._reserved: Counter[str] = Counter()

    def take(self, units: int, purpose: str) -> bool:
        """Tells whether the units were there to take."""
        self._follow_period()
        while (short := units - self._reserved[purpose]) > 0:
            if self._unreserved(purpose) < short:
                self._read()  # another run may have returned some
                if self._unreserved(purpose) < short:
                    return False
            self._reserve(min(max(short, self._block), self._unreserved(purpose)), purpose)
        self._reserved[purpose] -= units
        return True

    def give_back(self, units: int, purpose: str) -> None:
        self._reserved[purpose] += units

    def left(self, purpose: str) -> int:
        self._follow_period()
        return self._unreserved(purpose) + self._reserved[purpose]

    def used(self) -> int:
        self._follow_period()
        return self._used.total() - self._reserved.total()

    def close(self) -> None:
        for purpose in self._reserved:
            while self._reserved[purpose]:
                self._reserve(-self._reserved[purpose], purpose)

    def _unreserved(self, purpose: str) -> int:
        share = self._shares.get(purpose, self._limit)
        return min(self._limit - self._used.total(), share - self._used[purpose])

    def _reserve(self, units: int, purpose: str) -> None:
        """Does nothing but catch up if another run moved first."""
        used = {**self._used, purpose: self._used[purpose] + units}
        with suppress(Conflict):
            self._store.move_pointer(self._pointer, used, from_version=self._version)
            self._version, self._used = self._version + 1, Counter(used)
            self._reserved[purpose] += units
            return
        self._read()

    def _follow_period(self) -> None:
        pointer = f"ledger/{self._name}/until-{self.period_end():%F}"
        if pointer != self._pointer:
            self.close()
            self._pointer = pointer
            self._read()

    def _read(self) -> None:
        self._version, used = self._store.pointer(self._pointer)
        self._used = Counter(used)
