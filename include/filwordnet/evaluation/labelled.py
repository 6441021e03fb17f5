"""Reads usages that carry a `sense`, and perhaps a `period`."""

from collections.abc import Sequence
from pathlib import Path

from filwordnet.errors import BadInput
from filwordnet.keys import int_key
from filwordnet.readers.table import cell_text
from filwordnet.senses.induce import rows_by
from filwordnet.senses.usage_file import Row, read_usages


def read_labelled(path: Path) -> list[Row]:
    """Each `sense` is text. Each `period` is `old` or `new`, or else all are empty."""
    usages = [
        usage | {"sense": _label(usage), "period": cell_text(usage.get("period")).lower()}
        for usage in read_usages(path)
    ]
    if not usages:
        raise BadInput(f"{path} holds no usages.")
    has_periods = any(usage["period"] for usage in usages)
    for number, usage in enumerate(usages, 1):
        place = f"{path}, usage {number} ('{usage['lemma']}')"
        if not usage["sense"]:
            raise BadInput(f"{place}: 'sense' is missing. Label every usage, in text or a number.")
        if has_periods and usage["period"] not in ("old", "new"):
            raise BadInput(f"{place}: 'period' must be old or new, or be absent from the file.")
    return usages


def _label(usage: Row) -> str:
    sense = usage.get("sense")
    if isinstance(sense, str):
        return sense.strip()
    return cell_text(sense) if isinstance(sense, int | float) else ""


def sample(usages: Sequence[Row], most: int, seed: int) -> list[Row]:
    """At most so many of each word, in order. A larger sample contains a smaller one."""

    def draw(row: int) -> int:
        return int_key(seed, usages[row]["sentence"], usages[row]["start"])

    words = rows_by(usage["lemma"] for usage in usages).values()
    kept = sorted(row for rows in words for row in sorted(rows, key=draw)[:most])
    return [usages[row] for row in kept]
