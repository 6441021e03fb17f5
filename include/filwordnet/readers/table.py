"""What CSV, spreadsheets, JSON and Parquet have in common: records with named values."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

Record = dict[str, Any]

_MISSING = {"", "-", "--", "—", "?", "n/a", "n.a.", "n.d.", "nan", "nat", "none", "null", "\\n"}
_MISSING |= {"unknown", "#n/a", "#value!", "#ref!", "#name?", "#div/0!", "#num!", "#error!"}
_SAMPLE_RECORDS = 1000
_SAMPLE_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Table:
    """`records` streams from the start at each call, giving each record with its place."""

    records: Callable[[], Iterator[tuple[str, Record]]]
    sheet: str | None = None
    has_header: bool = True

    @cached_property
    def sample(self) -> dict[str, list[Any]]:
        """Each column's values in the first records, less the missing ones."""
        columns: dict[str, list[Any]] = {}
        characters = 0
        for count, (_, record) in enumerate(self.records(), 1):
            for name, value in record.items():
                values = columns.setdefault(name, [])
                if not is_missing(value):
                    values.append(value)
                    characters += len(value) if isinstance(value, str) else 0
            if count >= _SAMPLE_RECORDS or characters >= _SAMPLE_CHARACTERS:
                break
        return columns

    def column(self, name: str | None) -> Iterator[Any]:
        return (record.get(name or "") for _, record in self.records())


def is_missing(value: object) -> bool:
    if isinstance(value, str):
        value = value.strip()
        # "na" in lower case is a Filipino word.
        return len(value) < 8 and (value.lower() in _MISSING or value == "NA")
    return value is None or value != value


def cell_text(value: object) -> str:
    if is_missing(value):
        return ""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return str(value).strip()


def flatten(record: Record, prefix: str = "") -> Record:
    """Nested fields get dotted names, and a list of paragraphs or of tokens becomes one text."""
    flat: Record = {}
    for name, value in record.items():
        if isinstance(value, dict):
            flat |= flatten(value, f"{prefix}{name}.")
        elif not isinstance(value, list):
            flat[prefix + name] = value
        elif all(isinstance(item, str) for item in value):
            flat[prefix + name] = ("\n" if any(" " in item for item in value) else " ").join(value)
    return flat
