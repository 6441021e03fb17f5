"""What a listing says of an object."""

from typing import NamedTuple


class Entry(NamedTuple):
    size: int
    written: float  # in seconds since 1970, by the storage's own clock
    stamp: object  # changes when the object is replaced
