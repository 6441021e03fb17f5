"""A wordnet's table, from a CSV file or a spreadsheet: one sense a row."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import ftfy

from filwordnet import limits
from filwordnet.errors import BadInput
from filwordnet.readers import names
from filwordnet.readers.files import check_size
from filwordnet.readers.table import Table, cell_text
from filwordnet.readers.words import word_tables

_SYNSET = ("synsetid", "synset", "synsetoffset", "offset")
_POS = ("pos", "partofspeech", "wordclass")
_DEFINITION = ("definition", "definitions", "gloss", "kahulugan", "depinisyon")
_FORMATTED_ID = re.compile(r"(\d{1,3}(?:[,.' ]\d{3})+|\d+)(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"(\d)[.,](\d+)E\+(\d\d)", re.IGNORECASE)


class WordnetRow(NamedTuple):
    place: str
    synset: str
    lemma: str
    pos: str
    definition: str


def wordnet_rows(path: Path) -> Iterator[WordnetRow]:
    """A row for each lemma of each synset. A missing column reads as empty."""
    check_size(path, limits.WHOLE_FILE_BYTES, "a wordnet's table")
    senses = 0
    with word_tables(path, lambda cell: names.key(cell) in names.WORD) as tables:
        for table in tables:
            for row in _rows(table):
                _check_senses(senses := senses + 1)
                yield row
    if not senses:
        raise BadInput(
            "it has no rows under columns named 'lemma' (or 'word') and 'synsetid' (or "
            "'synset'). Give one sense a row"
        )


def _rows(table: Table) -> Iterator[WordnetRow]:
    columns = [_column(table, wanted) for wanted in (names.WORD, _SYNSET, _POS, _DEFINITION)]
    if not all(columns[:2]):
        return
    # Repairing the text takes far longer than counting the rows.
    for number, _ in enumerate(filter(None, table.column(columns[0])), 1):
        _check_senses(number)
    for place, record in table.records():
        lemmas, synset, pos, definition = (_text(record.get(name)) for name in columns)
        if lemmas and not synset:
            raise BadInput(f"{place} has the word '{lemmas[:40]}' and no synset. Fill it in")
        for lemma in re.split("[,;|/]", lemmas.replace("_", " ")):
            if lemma.strip():
                yield WordnetRow(place, _synset_id(synset, place), lemma.strip(), pos, definition)


def _check_senses(count: int) -> None:
    if count > limits.WORDNET_SENSES:
        raise BadInput(f"it has over {limits.WORDNET_SENSES:,} senses, the limit for a wordnet")


def _column(table: Table, wanted: Sequence[str]) -> str:
    columns = {names.key(name): name for name in table.sample}
    return next((columns[key] for key in wanted if key in columns), "")


def _text(value: object) -> str:
    return " ".join(ftfy.fix_text(cell_text(value), uncurl_quotes=False).split())


def _synset_id(cell: str, place: str) -> str:
    """Undoes a spreadsheet's number format, unless that has cost the id its last digits."""
    if match := _SCIENTIFIC.fullmatch(cell):
        if len(match[2]) != int(match[3]):
            raise BadInput(
                f"{place} has the synset id {cell}, which a spreadsheet has rounded. "
                "Format the column as text, and save the original again"
            )
        return match[1] + match[2]
    match = _FORMATTED_ID.fullmatch(cell)
    return re.sub(r"\D", "", match[1]) if match else cell
