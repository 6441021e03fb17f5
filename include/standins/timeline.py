"""An endless past of evenly spaced posts, numbered from 1970, for the social stand-ins."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime

from filwordnet.sources.interval import Interval, now

AUTHOR = "JuanNaMayAkda"  # every post's author, whom no collector may store
_DAY = 86_400


@dataclass(frozen=True)
class Timeline:
    per_day: int

    def time(self, number: int) -> datetime:
        return datetime.fromtimestamp(number * _DAY // self.per_day, UTC)

    def first_at(self, moment: datetime) -> int:
        """The number of the first post at or after a moment, or of the next to be written."""
        seconds = math.ceil(min(moment, now()).timestamp())
        return -(-seconds * self.per_day // _DAY)

    def within(self, interval: Interval) -> range:
        return range(self.first_at(interval.start), self.first_at(interval.end))
