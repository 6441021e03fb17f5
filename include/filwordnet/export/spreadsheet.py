"""CSV that a spreadsheet shows as it was written, and never runs."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from typing import IO, Any

from filwordnet.wordnet import POS_NAMES

Row = dict[str, Any]
_EXAMPLES = 3
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f]+")
# Where a formula could begin. Excel splits at semicolons in many countries, even within quotes.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[ \"]*[=+\-@＝＋－＠])")
# Such as an id that happens to hold only digits, which would be rounded.
_NUMBER = re.compile(r"\d+(?:e\d+)?", re.IGNORECASE)
_HEADER = [
    *("word", "sense_number", "spelling", "part_of_speech", "gloss", "gloss_source", "synonyms"),
    *("variants", "definitions", "english", "english_definition", "relations", "labels"),
    *("sentences", "confidence", "reviewed", "first_attested", "trend"),
    *(f"example_{n}{part}" for n in range(1, _EXAMPLES + 1) for part in ("", "_source")),
    *("forms", "sense_id", "synset_id", "synset_confidence", "ili", "english_synset"),
    "link_confidence",
]


def write_rows(file: IO[bytes], header: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
    # Without the byte order mark, Excel reads ñ as two other letters.
    table = csv.writer(codecs.getwriter("utf-8-sig")(file, "replace"))
    table.writerow(header)
    table.writerows([_as_text(c) if c and isinstance(c, str) else c for c in row] for row in rows)


def _as_text(cell: str) -> str:
    # The patterns are slow, and few cells need them.
    if "  " in cell or not cell.isprintable():
        cell = _BREAKS.sub(" ", cell)
    cell = cell.strip()
    if _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return _FORMULA.sub("'", cell) if ";" in cell or _FORMULA.match(cell) else cell


def write_entries(file: IO[bytes], entries: Iterable[Row]) -> None:
    """A row for each sense."""
    rows = (
        _sense_row(entry, number, sense)
        for entry in entries
        for number, sense in enumerate(entry["senses"], 1)
    )
    write_rows(file, _HEADER, (map(row.get, _HEADER) for row in rows))


def _sense_row(entry: Row, number: int, sense: Row) -> Row:
    link = sense["link"] or {}
    row = sense | {
        "word": entry["word"],
        "sense_number": number,
        "part_of_speech": POS_NAMES[sense["pos"]],
        "synonyms": ", ".join(sense["synonyms"]),
        "variants": ", ".join(sense["variants"]),
        "definitions": " | ".join(f"{d['text']} ({d['source']})" for d in sense["definitions"]),
        "english": ", ".join(sense["english"]),
        "english_definition": link.get("definition"),
        "relations": ", ".join(
            dict.fromkeys(f"{r['type']}: {r['word']}" for r in sense["relations"])
        ),
        "labels": ", ".join(f"{kind}: {text}" for kind, text in sense["labels"].items() if text),
        "sentences": sum(count["count"] for count in sense["counts"]),
        "reviewed": "yes" if sense["reviewed"] else "no",
        "forms": ", ".join(entry["forms"]),
        "sense_id": sense["id"],
        "ili": link.get("ili"),
        "english_synset": link.get("synset"),
        "link_confidence": link.get("confidence"),
    }
    for place, example in enumerate(sense["examples"][:_EXAMPLES], 1):
        row[f"example_{place}"] = example["text"]
        row[f"example_{place}_source"] = example["attribution"]
    return row
