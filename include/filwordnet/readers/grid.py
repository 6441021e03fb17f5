"""Finds the table in rows of cells, under any title and notes, with or without a header."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from filwordnet.errors import BadInput
from filwordnet.readers import names
from filwordnet.readers.dates import is_date, is_number
from filwordnet.readers.table import Record, Table, cell_text

Row = Sequence[Any]
NumberedRows = Iterator[tuple[int, Row]]

_TOP_ROWS = 200
_ROWS_ABOVE_HEADER = 30
_ROWS_ABOVE_ONE_COLUMN = 4


def grid_table(
    rows: Callable[[], NumberedRows],
    vocabulary: Callable[[str], bool],
    sheet: str | None = None,
) -> Table:
    """`vocabulary` knows the names that mark a header. With none, columns are named by number."""
    top = top_rows(rows())
    header_at = find_header([row for _, row in top], vocabulary)
    if header_at is None:
        header: Row = []
        first = next((number for number, row in top if not _is_title(row, top)), 0)
    else:
        header, first = top[header_at][1], top[header_at][0] + 1
    width = len(header) or _usual([len(row) for _, row in top])
    columns = _column_names(header, max([width, *(len(row) for _, row in top)]))

    def records() -> Iterator[tuple[str, Record]]:
        for number, row in rows():
            if number < first or row == header or not _filled(row):
                continue
            if sheet is None and _filled(row[width:]):
                raise BadInput(
                    f"line {number} has {len(row)} cells where the table has {width}. "
                    "Put quotes around a text that holds the separator"
                )
            yield f"{'row' if sheet else 'line'} {number}", dict(zip(columns, row, strict=False))

    return Table(records, sheet, has_header=header_at is not None)


def top_rows(rows: NumberedRows) -> list[tuple[int, Row]]:
    return list(islice(((number, row) for number, row in rows if _filled(row)), _TOP_ROWS))


def find_header(rows: Sequence[Row], vocabulary: Callable[[str], bool]) -> int | None:
    """The index of the header among a table's first filled rows."""
    filled = [_filled(row) for row in rows]
    usual = _usual([len(cells) for cells in filled[1:] or filled])
    # In a single column nothing but its name tells a header from a short text.
    reach = _ROWS_ABOVE_HEADER if usual > 1 else _ROWS_ABOVE_ONE_COLUMN
    labelled = [
        index
        for index, cells in enumerate(filled[:reach])
        if 2 * len(cells) > usual and all(map(_is_label, cells)) and not _recurs(rows, index)
    ]
    first_prose = next(
        (index for index, cells in enumerate(filled) if len(cells) >= usual and _has_prose(cells)),
        len(filled),
    )

    def is_exact(index: int) -> bool:
        return any(names.key(cell) in names.HEADERS for cell in filled[index])

    # In a narrow table a long title is as wide as the data, so an exact name may follow prose.
    known = [
        index
        for index in labelled
        if any(map(vocabulary, filled[index])) and (index <= first_prose or is_exact(index))
    ]
    if known:
        return max(known, key=lambda index: (len(filled[index]), is_exact(index)))
    unknown = [i for i in labelled if i <= first_prose and len(filled[i]) >= usual > 1]
    if above_figures := [index for index in unknown if _heads_figures(rows, index)]:
        return above_figures[-1]
    return next((index for index in unknown if all(map(_is_bare_name, filled[index]))), None)


def _has_prose(cells: list[str]) -> bool:
    return any(len(cell.split()) > 3 for cell in cells)


def _is_bare_name(cell: str) -> bool:
    return len(cell.split()) <= 2 and cell[-1] not in ".!?"


def _heads_figures(rows: Sequence[Row], index: int) -> bool:
    """Whether the row has a name over a column of numbers or dates."""
    below = rows[index + 1 : index + 11]
    for column, name in enumerate(rows[index]):
        values = _filled([row[column] for row in below if column < len(row)])
        if cell_text(name) and values and all(map(_is_figure, values)):
            return True
    return False


def _filled(row: Row) -> list[str]:
    return [text for cell in row if cell is not None and (text := str(cell).strip())]


def _usual(counts: list[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)


def _is_figure(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _is_label(cell: str) -> bool:
    """A few words, or a form's question."""
    is_short = len(cell.split()) <= 6 or (cell.endswith("?") and len(cell) <= 200)
    return is_short and not _is_figure(cell)


def _recurs(rows: Sequence[Row], index: int) -> bool:
    """A column's name is not among its values, though joined files repeat the whole header."""
    header = rows[index]
    others = [row for row in rows[index + 1 :] if row != header]
    if len(_filled(header)) == 1:
        return False
    return any(
        cell_text(name) and name == cell
        for row in others
        for name, cell in zip(header, row, strict=False)
    )


def _is_title(row: Row, top: list[tuple[int, Row]]) -> bool:
    return len(_filled(row)) == 1 < min(len(_filled(other)) for _, other in top[len(top) // 2 :])


def _column_names(header: Row, width: int) -> list[str]:
    columns: dict[str, None] = {}
    for number in range(1, width + 1):
        name = cell_text(header[number - 1]) if number <= len(header) else ""
        name = name or str(number)
        columns[f"{name} ({number})" if name in columns else name] = None
    return list(columns)
