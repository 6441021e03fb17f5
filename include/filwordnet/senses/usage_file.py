"""Reads JSON Lines usages: `lemma`, `sentence`, `start`, `end`, and any other fields."""

import json
import re
from pathlib import Path
from typing import Any

from filwordnet import limits
from filwordnet.errors import BadInput
from filwordnet.readers.files import naming
from filwordnet.readers.text import read_text

Row = dict[str, Any]
_FIELDS = {"lemma": str, "sentence": str, "start": int, "end": int}
_WHOLE_NUMBER = re.compile(r" *(\d+)(?:\.0*)? *")


def read_usages(path: Path) -> list[Row]:
    return parse_usages(read_text(path), path)


def parse_usages(text: str, path: Path) -> list[Row]:
    usages = []
    # Not splitlines: a JSON string may hold U+2028 as it is.
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                with naming(path):
                    limits.check_line(len(line), "line", number)
                    usages.append(_checked(json.loads(line)))
            except (ValueError, RecursionError) as error:
                is_json = not isinstance(error, json.JSONDecodeError | RecursionError)
                problem = error if is_json else "it is not JSON"
                raise BadInput(
                    f"{path}, line {number}: {problem}. Each line is an object with lemma, "
                    "sentence, start and end."
                ) from error
    return usages


def _checked(usage: Any) -> Row:
    if not isinstance(usage, dict):
        raise ValueError("it is not a JSON object")
    for field, kind in _FIELDS.items():
        # Spreadsheets and data frames write 12 as 12.0 or "12".
        if kind is int and (digits := _WHOLE_NUMBER.fullmatch(str(usage.get(field)))):
            usage[field] = int(digits[1])
        if type(usage.get(field)) is not kind:
            needed = "text" if kind is str else "a whole number"
            raise ValueError(f"'{field}' is {f'not {needed}' if field in usage else 'missing'}")
    start, end, sentence = usage["start"], usage["end"], limits.check_document(usage["sentence"])
    if not usage["lemma"].strip():
        raise ValueError("'lemma' is empty")
    if not 0 <= start < end <= len(sentence) or not sentence[start:end].strip():
        raise ValueError(f"{start} to {end} marks no word of its {len(sentence)} characters")
    return usage
