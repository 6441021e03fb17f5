"""Reads a reference wordnet's synsets from a CSV file or a spreadsheet."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from filwordnet.errors import BadInput
from filwordnet.readers import names
from filwordnet.readers.files import naming
from filwordnet.readers.table import Table, cell_text
from filwordnet.readers.words import word_tables

_SYNSET = ("synsetid", "synset", "synsetoffset", "offset")


def read_reference(path: Path) -> list[set[str]]:
    """The lemmas of each synset, as written."""
    synsets = defaultdict(set)
    with naming(path), word_tables(path, lambda cell: names.key(cell) in names.WORD) as tables:
        for table in tables:
            for synset, lemma in _senses(table):
                synsets[synset].add(lemma)
        if not synsets:
            raise BadInput(
                "it has no rows under columns named 'lemma' (or 'word') and 'synsetid' (or "
                "'synset'). Give one sense a row"
            )
    return list(synsets.values())


def _senses(table: Table) -> Iterator[tuple[str, str]]:
    word_column, synset_column = _column(table, names.WORD), _column(table, _SYNSET)
    if not (word_column and synset_column):
        return
    for place, record in table.records():
        lemmas, synset = (cell_text(record.get(name)) for name in (word_column, synset_column))
        if lemmas and not synset:
            raise BadInput(f"{place} has the word '{lemmas[:40]}' and no synset. Fill it in")
        for lemma in re.split("[,;|]", lemmas.replace("_", " ")):
            if lemma.strip():
                yield synset, lemma.strip()


def _column(table: Table, wanted: Sequence[str]) -> str | None:
    columns = {names.key(name): name for name in table.sample}
    return next((columns[key] for key in wanted if key in columns), None)
