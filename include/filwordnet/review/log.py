"""The decisions: numbered, write-once objects. Of two writers, only one gets the next number."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from filwordnet.errors import Missing
from filwordnet.storage import Store, json_bytes, last_number, numbered

Record = dict[str, Any]
DECISIONS = "review/decisions"
# Each hundred is also written as one object, so that a reader makes few requests.
_PACK = 100


def read_log(store: Store, known: Sequence[Record] = (), until: int | None = None) -> list[Record]:
    """The decisions up to a number, or all. Only those after the known ones are fetched.

    Raises `Missing` at a gap, which would otherwise hide every later decision.
    """
    records = list(known)
    if until is None and not known:
        until = last_number(store.names(DECISIONS))
    while until is None or len(records) < until:
        if len(records) % _PACK == 0 and store.exists(pack := _pack_name(len(records) + _PACK)):
            records += store.read_json(pack)
            continue
        try:
            records.append(store.read_json(name := _name(len(records) + 1)))
        except Missing:
            if until is None and not store.exists(_name(len(records) + 2)):
                break
            # Unless both were written just now, this raises.
            records.append(store.read_json(name))
    return records[:until]


def append(store: Store, earlier: Sequence[Record], record: Record) -> bool:
    """Tells whether the record's number was still free."""
    number = record["number"]
    # The number of a lost decision must not go to another.
    store.series(DECISIONS)
    if not store.create(_name(number), json_bytes(record, indent=None)):
        return False
    if number % _PACK == 0:
        pack = [*earlier[number - _PACK :], record]
        store.create(_pack_name(number), json_bytes(pack, indent=None))
    return True


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _name(number: int) -> str:
    return numbered(DECISIONS, number)


def _pack_name(last: int) -> str:
    return numbered("review/packs", last)
