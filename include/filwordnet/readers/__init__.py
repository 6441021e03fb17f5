"""Turns users' files into documents. Importing this package loads none of the readers."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """What the user says about the files. None leaves the matter to each file."""

    source: str | None = None
    domain: str | None = None
    date: str | None = None
    text_column: str | None = None
    date_column: str | None = None
    date_order: str | None = None
    encoding: str | None = None
