"""SQL over the stored sentences. DuckDB streams them, and spills to disk past its memory limit."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import duckdb

from filwordnet.corpus.schema import SENTENCES
from filwordnet.scratch import scratch_folder
from filwordnet.storage import Store


@contextmanager
def database() -> Iterator[duckdb.DuckDBPyConnection]:
    with scratch_folder() as spill:
        config = {
            "memory_limit": "2GB",
            "temp_directory": str(spill),
            "preserve_insertion_order": False,
        }
        with duckdb.connect(config=config) as connection:  # type: ignore[arg-type]
            connection.execute("set enable_progress_bar = false")
            yield connection


@contextmanager
def sentence_database(store: Store, **parts: Sequence[str]) -> Iterator[duckdb.DuckDBPyConnection]:
    """A database with a table of sentences for each keyword, read from the parts it names."""
    with database() as connection:
        for table, names in parts.items():
            connection.register(table, store.dataset(names, SENTENCES))
        yield connection
