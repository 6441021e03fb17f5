"""CSV and TSV, whatever the separator."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from filwordnet import limits
from filwordnet.errors import BadInput
from filwordnet.readers.grid import NumberedRows, Row, find_header, grid_table, top_rows
from filwordnet.readers.reading import Reading
from filwordnet.readers.table import Table
from filwordnet.readers.text import head

_SEPARATORS = "\t,;|"
# No text holds this, so a file of one column keeps its commas.
_ONE_COLUMN = "\x1f"


def delimited_table(reading: Reading, vocabulary: Callable[[str], bool]) -> Table:
    separator = _separator(head(reading.lines()), vocabulary)
    quoted = separator not in ("\t", _ONE_COLUMN) or _follows_quoting(reading, separator)
    return grid_table(lambda: _rows(reading.lines(), separator, quoted), vocabulary)


def is_tab_separated(lines: list[str]) -> bool:
    """Whether a text file is a table, as Excel's "Text (tab delimited)" is."""
    unindented = [line.strip() for line in lines]
    samples = (_sample_rows(unindented, "\t", quoted) for quoted in (True, False))
    return any(
        len(rows) > 1 and sum(len(row) == 1 for row in rows) < 0.2 * len(rows) for rows in samples
    )


def _separator(lines: list[str], vocabulary: Callable[[str], bool]) -> str:
    def merit(separator: str, quoted: bool) -> tuple[bool, float, bool]:
        """Whether it gives a known header, how many rows it makes alike, and any header."""
        rows = _sample_rows(lines, separator, quoted)
        header_at = find_header(rows, vocabulary)
        header = [] if header_at is None else rows[header_at]
        named = any(map(vocabulary, header))
        widths = Counter(map(len, rows[header_at:]))
        if separator == _ONE_COLUMN:
            # A header that another separator would split is no sign of one column.
            whole = named and not any(mark in header[0] for mark in _SEPARATORS)
            return whole, 0.7, False
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        if len(header) == 1 or (len(header) or width) < 2:
            return False, 0, False
        return named, max(round(count / widths.total(), 1), 0.8 * named), bool(header)

    dialects = [("\t", False), *((mark, True) for mark in _SEPARATORS + _ONE_COLUMN)]
    return max(dialects, key=lambda dialect: merit(*dialect))[0]


def _follows_quoting(reading: Reading, separator: str) -> bool:
    """Spreadsheets quote a TSV's cells. Scripts do not, and then a quote is part of the text."""
    try:
        for _ in _rows(reading.lines(), separator, quoted=True):
            pass
    except BadInput:
        widths = Counter(line.count(separator) for line in reading.lines() if line.strip())
        if widths.total() - max(widths.values()) > 3 + widths.total() // 100:
            raise
        return False
    return True


def _sample_rows(lines: list[str], separator: str, quoted: bool) -> list[Row]:
    """The first rows, or none if this cannot be the file's dialect."""
    try:
        return [row for _, row in top_rows(_rows(lines, separator, quoted, strict=False))]
    except BadInput:
        return []


def _rows(lines: Iterable[str], separator: str, quoted: bool, strict: bool = True) -> NumberedRows:
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_CHARACTERS))
    number, characters = 1, 0

    def counted(line: str) -> str:
        nonlocal characters
        limits.check_line(characters := characters + len(line), "the row at line", number)
        return line

    reader = csv.reader(
        map(counted, _cells_only(lines)),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )
    try:
        for row in reader:
            if len(row) > limits.ROW_CELLS:
                raise BadInput(f"line {number} has over {limits.ROW_CELLS:,} cells, the limit")
            yield number, row
            number, characters = reader.line_num + 1, 0
    except csv.Error as error:
        if "field limit" in str(error):
            cause = f"a cell of over {limits.DOCUMENT_CHARACTERS:,} characters, the limit"
        else:
            cause = "a quote that is not closed or not doubled; the file may be cut short"
        raise BadInput(f"the row at line {number} has {cause}") from error


def _cells_only(lines: Iterable[str]) -> Iterator[str]:
    """Blank what is not cells: Excel's `sep=` line, a code fence, and spaces at a line's end."""
    fenced = False
    for number, line in enumerate(lines):
        fenced |= number == 0 and line.startswith("```")
        is_hint = number == 0 and line.lower().startswith("sep=")
        is_markup = is_hint or (fenced and line.startswith("```"))
        yield "\n" if is_markup else line.rstrip(" \n\x1a") + "\n"
