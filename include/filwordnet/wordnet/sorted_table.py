"""Finds rows by key in a sorted Parquet object, without reading it all."""

from bisect import bisect_left, bisect_right
from functools import cache, lru_cache
from threading import Lock
from typing import Any

import pyarrow as pa

from filwordnet.storage import Store

Row = dict[str, Any]
_CACHED_ROWS = 250_000


class SortedTable:
    """A Parquet object that is sorted by one column. Keeps the row groups last read."""

    def __init__(self, store: Store, name: str, column: str = "word") -> None:
        self._file, self._column, self._lock = store.open_table(name), column, Lock()
        self._metadata = metadata = self._file.metadata
        self._index = [leaf.path for leaf in self._file.schema].index(column)
        self._count = metadata.num_row_groups if metadata.num_rows else 0
        kept = max(2, _CACHED_ROWS * self._count // max(metadata.num_rows, 1))
        self._bounds, self._group = cache(self._read_bounds), lru_cache(kept)(self._read_group)

    def rows(self, key: str) -> list[Row]:
        return self.between(key, key)

    def between(self, first: str, last: str) -> list[Row]:
        """The rows with these keys, and with any that sorts between them."""
        found: list[Row] = []
        earliest = bisect_left(range(self._count), first, key=lambda group: self._bounds(group)[1])
        for group in range(earliest, self._count):
            if self._bounds(group)[0] > last:
                break
            rows, keys = self._group(group)
            start = bisect_left(keys, first)
            if length := bisect_right(keys, last) - start:
                found += rows.slice(start, length).to_pylist()
        return found

    def _read_bounds(self, group: int) -> tuple[str, str]:
        statistics = self._metadata.row_group(group).column(self._index).statistics
        return statistics.min, statistics.max

    def _read_group(self, group: int) -> tuple[pa.ChunkedArray, list[str]]:
        with self._lock:
            table = self._file.read_row_group(group, use_threads=False)
        # Structs become dictionaries three times as quickly as the rows of a table do.
        return table.to_struct_array(), table[self._column].to_pylist()
