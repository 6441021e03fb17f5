"""Which reader a file goes to."""

from collections.abc import Iterator
from pathlib import Path

from filwordnet.corpus.document import Document
from filwordnet.readers.files import plain_name
from filwordnet.readers.json_tables import json_table
from filwordnet.readers.reading import Reading
from filwordnet.readers.records import read_table


def is_known_kind(path: Path) -> bool:
    return plain_name(path).suffix.lower() in (".json", ".jsonl")


def read_documents(reading: Reading) -> Iterator[Document]:
    return read_table(reading, json_table(reading))
