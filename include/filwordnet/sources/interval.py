"""Half-open spans of UTC time, and the calendar steps that cut a period into them."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta


@dataclass(frozen=True, order=True)
class Interval:
    start: datetime
    end: datetime

    def __contains__(self, moment: datetime) -> bool:
        return self.start <= moment < self.end

    def __str__(self) -> str:
        last = self.end - timedelta(days=1)
        return f"{self.start:%F}" if last <= self.start else f"{self.start:%F} to {last:%F}"


@dataclass(frozen=True)
class Cadence:
    """Intervals of so many calendar months, counted from January, or else of one day."""

    cron: str | None
    months: int = 0

    def around(self, moment: date) -> Interval:
        """The interval that holds a moment."""
        start = utc(moment).replace(hour=0, minute=0, second=0, microsecond=0)
        if not self.months:
            return Interval(start, start + timedelta(days=1))
        first = (start.year * 12 + start.month - 1) // self.months * self.months
        return Interval(_month(first), _month(first + self.months))


DAILY = Cadence("0 0 * * *")
MONTHLY = Cadence("0 0 1 * *", months=1)
TWO_MONTHLY = Cadence("0 0 1 */2 *", months=2)
ON_DEMAND = Cadence(None)


def utc(moment: date) -> datetime:
    """A plain UTC datetime. A date means its midnight, and a time without a zone is UTC."""
    if not isinstance(moment, datetime):
        return datetime(moment.year, moment.month, moment.day, tzinfo=UTC)
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=UTC)
    return datetime.fromtimestamp(moment.timestamp(), UTC)


def now() -> datetime:
    return datetime.now(UTC)


def _month(count: int) -> datetime:
    return datetime(count // 12, count % 12 + 1, 1, tzinfo=UTC)
