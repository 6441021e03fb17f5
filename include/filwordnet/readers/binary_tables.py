"""Excel workbooks and Parquet as tables."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl.utils.escape import unescape

from filwordnet import limits
from filwordnet.errors import BadInput
from filwordnet.readers.files import open_archive, open_seekable, parsing
from filwordnet.readers.grid import NumberedRows, grid_table
from filwordnet.readers.table import Record, Table, flatten

# Few, since one stored value may stand in every row.
_ROWS_TOGETHER = 16
_VALUE_BYTES = 8


@contextmanager
def workbook_tables(path: Path, vocabulary: Callable[[str], bool]) -> Iterator[list[Table]]:
    with open_archive(path, "xlsx") as file:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
        with closing(workbook):
            yield [
                grid_table(
                    partial(_sheet_rows, sheet, path.stat().st_size), vocabulary, sheet.title
                )
                for sheet in workbook.worksheets
            ]


def _sheet_rows(sheet: Any, file_size: int) -> NumberedRows:
    sheet.reset_dimensions()  # some programs state them wrongly, which would cut rows off
    characters = 0
    for number, row in enumerate(sheet.values, 1):
        if number > limits.SHEET_ROWS:
            raise BadInput(f"it has over {limits.SHEET_ROWS:,} rows, the limit for a sheet")
        # A text is stored once, however many cells show it.
        characters += sum(len(cell) for cell in row if isinstance(cell, str))
        limits.check_unpacked(characters, file_size)
        yield number, [unescape(cell) if isinstance(cell, str) else cell for cell in row]


@contextmanager
def parquet_table(path: Path) -> Iterator[Table]:
    with open_seekable(path) as file, parsing("Parquet"):
        parquet = pq.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
        file_size = path.stat().st_size
        limits.check_unpacked(_stated_bytes(parquet.metadata), file_size)

        def records() -> Iterator[tuple[str, Record]]:
            batches = parquet.iter_batches(_ROWS_TOGETHER, use_threads=False)
            rows = (row for batch in _checked(batches, file_size) for row in _python_rows(batch))
            for number, row in enumerate(rows, 1):
                yield f"row {number}", flatten(row)

        yield Table(records)


def _stated_bytes(metadata: pq.FileMetaData) -> int:
    """A run of equal values is stored in a few bytes, so the values are counted too."""
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    chunks = (chunk for group in groups for chunk in map(group.column, range(group.num_columns)))
    return sum(max(c.total_uncompressed_size, _VALUE_BYTES * c.num_values) for c in chunks)


def _checked(batches: Iterable[pa.RecordBatch], file_size: int) -> Iterator[pa.RecordBatch]:
    unpacked = 0
    for batch in batches:
        limits.check_unpacked(unpacked := unpacked + batch.get_total_buffer_size(), file_size)
        yield batch


def _python_rows(batch: pa.RecordBatch) -> list[Record]:
    """Older writers store text as bytes. Bytes that are not text, such as images, stay so."""
    for index, field in enumerate(batch.schema):
        if pa.types.is_binary(field.type):
            try:
                batch = batch.set_column(index, field.name, batch[index].cast(pa.string()))
            except pa.ArrowInvalid:
                continue
    return batch.to_pylist()
