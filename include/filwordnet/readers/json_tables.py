"""JSON and JSON Lines as tables."""

import json
from collections.abc import Iterator
from typing import Any

from filwordnet.errors import BadInput
from filwordnet.readers import names
from filwordnet.readers.reading import Reading
from filwordnet.readers.table import Record, Table, flatten


def json_table(reading: Reading) -> Table:
    """The content tells the two apart, since either is saved under the other's suffix."""
    if _is_one_record_a_line(reading):
        return Table(lambda: _line_records(reading))
    text = reading.text()
    items = _items(_load(text, 1)) if text.strip() else []
    return Table(lambda: ((f"record {n}", _record(item)) for n, item in enumerate(items, 1)))


def _is_one_record_a_line(reading: Reading) -> bool:
    lines = (line for line in reading.lines() if line.strip())
    try:
        _load(next(lines, ""), 1)
    except BadInput:
        return False
    return next(lines, None) is not None


def _line_records(reading: Reading) -> Iterator[tuple[str, Record]]:
    for number, line in enumerate(reading.lines(), 1):
        # Some of Reddit's dumps have runs of NUL between lines.
        if line := line.strip("\0 \t\n"):
            yield f"line {number}", _record(_load(line, number))


def _load(text: str, first_line: int) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise BadInput(
            f"line {line} is not valid JSON: {error.msg.removesuffix(' at')} at column "
            f"{error.colno}, near {text[max(0, error.pos - 20) : error.pos + 20]!r}"
        ) from error
    except (RecursionError, ValueError) as error:
        raise BadInput(f"the JSON from line {first_line} cannot be read ({error})") from error


def _record(item: Any) -> Record:
    if isinstance(item, list) and not all(isinstance(value, str) for value in item):
        item = {str(number): value for number, value in enumerate(item, 1)}
    try:
        return flatten(item if isinstance(item, dict) else {"text": item})
    except RecursionError as error:
        raise BadInput("its JSON is nested too deeply") from error


def _items(value: Any) -> list[Any]:
    """The records of a JSON document, in the layouts that APIs and pandas write."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    # An API's envelope has a "message" too, such as "ok".
    if any(names.is_text_name(name) and _is_prose(inner) for name, inner in value.items()):
        return [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        columns = list(map(str, value["columns"]))
        if all(isinstance(row, list) for row in value["data"]):
            return [dict(zip(columns, row, strict=False)) for row in value["data"]]
    if rows := _transposed(value):
        return rows
    lists = [inner for inner in value.values() if _is_record_list(inner)]
    if lists:
        return [item for inner in lists for item in inner]
    objects = [inner for inner in value.values() if isinstance(inner, dict)]
    if any(_is_record_list(deeper) for inner in objects for deeper in inner.values()):
        return [item for inner in objects for item in _items(inner)]
    return objects if len(objects) == len(value) else [value]


def _is_prose(value: Any) -> bool:
    return isinstance(value, str) and value.count(" ") >= 3


def _is_record_list(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _transposed(value: Record) -> list[Record]:
    """Records from one list, or one object keyed by row number, for each column."""
    columns = []
    for inner in value.values():
        if isinstance(inner, dict) and all(row.isdigit() for row in inner):
            inner = list(inner.values())
        if not isinstance(inner, list) or _is_record_list(inner):
            return []
        columns.append(inner)
    if len({len(column) for column in columns}) != 1:
        return []
    return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
