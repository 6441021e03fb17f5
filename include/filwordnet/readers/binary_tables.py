"""Excel workbooks and Parquet as tables."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl.utils.escape import unescape

from filwordnet.readers.files import open_archive, open_seekable, parsing
from filwordnet.readers.grid import NumberedRows, grid_table
from filwordnet.readers.table import Record, Table, flatten


@contextmanager
def workbook_tables(path: Path, vocabulary: Callable[[str], bool]) -> Iterator[list[Table]]:
    with open_archive(path, "xlsx") as file:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
        with closing(workbook):
            yield [
                grid_table(partial(_sheet_rows, sheet), vocabulary, sheet.title)
                for sheet in workbook.worksheets
            ]


def _sheet_rows(sheet: Any) -> NumberedRows:
    sheet.reset_dimensions()  # some programs state them wrongly, which would cut rows off
    for number, row in enumerate(sheet.values, 1):
        yield number, [unescape(cell) if isinstance(cell, str) else cell for cell in row]


@contextmanager
def parquet_table(path: Path) -> Iterator[Table]:
    with open_seekable(path) as file, parsing("Parquet"):
        parquet = pq.ParquetFile(file, buffer_size=2**20, pre_buffer=False)

        def records() -> Iterator[tuple[str, Record]]:
            batches = parquet.iter_batches(batch_size=200, use_threads=False)
            rows = (row for batch in batches for row in _python_rows(batch))
            for number, row in enumerate(rows, 1):
                yield f"row {number}", flatten(row)

        yield Table(records)


def _python_rows(batch: pa.RecordBatch) -> list[Record]:
    """Older writers store text as bytes. Bytes that are not text, such as images, stay so."""
    for index, field in enumerate(batch.schema):
        if pa.types.is_binary(field.type):
            try:
                batch = batch.set_column(index, field.name, batch[index].cast(pa.string()))
            except pa.ArrowInvalid:
                continue
    return batch.to_pylist()
