"""Opens a Parquet object so that damage is an error which names it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from filwordnet.errors import Damaged
from filwordnet.storage.seals import check_parquet


class TableFile(pq.ParquetFile):
    """A sealed file is checked whole as it is opened. In an older one, damage shows on reading."""

    def __init__(self, file: pa.NativeFile, address: str) -> None:
        self._address = address
        with self._naming_damage():
            self.is_sealed = check_parquet(file)
            super().__init__(file, page_checksum_verification=True)

    def close(self, force: bool = True) -> None:
        super().close(force)

    def read(self, *arguments: Any, **options: Any) -> pa.Table:
        with self._naming_damage():
            return self._valid(super().read(*arguments, **options))

    def read_row_group(self, *arguments: Any, **options: Any) -> pa.Table:
        with self._naming_damage():
            return self._valid(super().read_row_group(*arguments, **options))

    def iter_batches(self, *arguments: Any, **options: Any) -> Iterator[pa.RecordBatch]:
        with self._naming_damage():
            yield from map(self._valid, super().iter_batches(*arguments, **options))

    def check(self) -> None:
        """Without a seal, the only check is to read it through."""
        if not self.is_sealed:
            rows = sum(map(len, self.iter_batches(use_threads=False)))
            if rows != self.metadata.num_rows:
                raise Damaged(self._address, "some of its rows are missing")

    def _valid(self, rows: Any) -> Any:
        if not self.is_sealed:
            rows.validate(full=True)
        return rows

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, OSError, pa.ArrowNotImplementedError, pa.ArrowTypeError) as error:
            raise Damaged(self._address, str(error)) from error
