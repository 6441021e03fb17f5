"""Dates as people and programs write them. No part of a date is ever guessed."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

from filwordnet.errors import BadInput
from filwordnet.readers import ReadOptions
from filwordnet.readers.table import is_missing

_ISO = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?(?:[eE]\+?\d\d?)?")
_GROUPED_NUMBER = re.compile(r"\d{1,3}(?:[,. ]\d{3}){3,}")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_FILIPINO_MONTHS = (
    "Enero Ene|Pebrero Peb|Marso|Abril Abr|Mayo|Hunyo Hun|Hulyo Hul|Agosto Ago|"
    "Setyembre Septiyembre Setiyembre Set|Oktubre Okt|Nobyembre Nob|Disyembre Dis"
)
_FILIPINO_FILLERS = "ika ng noong Lunes Martes Miyerkules Huwebes Biyernes Sabado Linggo"


class _Bilingual(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, *_FILIPINO_FILLERS.split(), "|", "·"]  # noqa: RUF012
    MONTHS = [  # noqa: RUF012
        (*english, *filipino.split())  # type: ignore[misc]
        for english, filipino in zip(
            parser.parserinfo.MONTHS, _FILIPINO_MONTHS.split("|"), strict=True
        )
    ]


_PARSER = parser.parser(_Bilingual())


class AmbiguousOrder(ValueError):
    """The value is a date both with the day first and with the month first."""


def parse_date(value: object, order: str | None = None) -> date | None:
    """The day that a value names, or None if it is empty or names only a year or a month.

    Raises ValueError if it is no date.
    """
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if is_missing(value):
        return None
    try:
        return _parse(str(value), order)
    except (OverflowError, OSError) as error:
        raise ValueError(value) from error


def is_number(value: object) -> bool:
    return _NUMBER.fullmatch(str(value).strip()) is not None


def is_date(value: object) -> bool:
    try:
        return parse_date(value) is not None
    except ValueError as error:
        return isinstance(error, AmbiguousOrder)


def option_date(options: ReadOptions) -> date | None:
    if options.date_order not in (None, "", "dmy", "mdy"):
        raise BadInput(f"--date-order is dmy or mdy, not '{options.date_order}'.")
    if not options.date:
        return None
    try:
        day = parse_date(options.date, options.date_order)
    except ValueError:
        day = None
    if day is None:
        raise BadInput(f"--date '{options.date}' is not one clear day. Write it as 2024-01-31.")
    return day


class DateColumn:
    """Reads one column. At the first date like 03/04/2024, the whole column decides the order."""

    def __init__(self, name: str, order: str | None, values: Callable[[], Iterable[object]]):
        self._name, self._order, self._values = name, order, values

    def read(self, value: object, place: str) -> date | None:
        where = f"{place} has {str(value)[:60]!r} in the column '{self._name}'"
        try:
            return parse_date(value, self._order)
        except AmbiguousOrder:
            orders = {_evident_order(str(other)) for other in self._values()} - {None}
            if len(orders) != 1:
                cause = "the column has both orders" if orders else "no other row settles it"
                raise BadInput(
                    f"{where}, which may be day first or month first, and {cause}. "
                    "Give --date-order dmy or --date-order mdy"
                ) from None
            self._order = orders.pop()
            return self.read(value, place)
        except ValueError:
            raise BadInput(
                f"{where}, which is not a date{f' in {self._order} order' if self._order else ''}. "
                "Mend it, or give --date-column with another column or 'none'"
            ) from None


def _evident_order(text: str) -> str | None:
    if _ISO.match(text.strip()) or not (match := _YEAR_LAST.search(text)):
        return None
    return "dmy" if int(match[1]) > 12 else "mdy" if int(match[3]) > 12 else None


@lru_cache(maxsize=4096)
def _parse(text: str, order: str | None) -> date | None:
    text = unicodedata.normalize("NFKC", text).strip()
    if text.startswith(("0000-00-00", "0001-01-01")):  # how databases write "no date"
        return None
    if match := _ISO.match(text):
        return date(*map(int, match.groups()))
    if _GROUPED_NUMBER.fullmatch(text):
        return _from_number(float(re.sub(r"\D", "", text)))
    if is_number(text):
        _refuse_rounded(text)
        return _from_number(float(text.replace(",", ".")))
    if len(text) > 60:
        raise ValueError(text)
    if match := _YEAR_LAST.search(text):
        first, second = int(match[1]), int(match[3])
        order = order or _evident_order(text)
        day, month = (first, second) if order == "dmy" else (second, first)
        # As a date is in the past, 98 is 1998 and 21 is 2021.
        year, now = int(match[4]), date.today().year
        found = date(year if year > 99 else now - (now - year) % 100, month, day)
        if order is None and day != month:
            raise AmbiguousOrder(text)
        return found
    # dateutil fills in what is missing, so a part that follows the default was not written.
    one, other = (
        _PARSER.parse(text, default=default, ignoretz=True).date()
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
    )
    return one if one == other else None


def _refuse_rounded(number: str) -> None:
    """A spreadsheet shows Unix time as 1.66E+09, and saves what it shows."""
    digits, exponent, _ = number.lower().partition("e")
    if exponent and sum(map(str.isdigit, digits)) < 6:
        raise ValueError(number)


def _from_number(number: float) -> date | None:
    if number <= 0 or 1000 <= number <= 2200:  # a placeholder, or a year alone
        return None
    if 10_000 <= number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(days=int(number))
    for digits, layout in ((8, "%Y%m%d"), (14, "%Y%m%d%H%M%S")):
        if len(stamp := str(int(number))) == digits:
            return datetime.strptime(stamp, layout).date()
    for per_second in (1, 1e3, 1e6, 1e9):
        if 3e8 <= number / per_second < 4e9:
            return datetime.fromtimestamp(number / per_second, UTC).date()
    raise ValueError(number)
