"""The words to induce senses for: a plain list, or the lemmas of a wordnet's table."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filwordnet import limits
from filwordnet.errors import BadInput
from filwordnet.progress import tally
from filwordnet.readers import ReadOptions, names
from filwordnet.readers.dates import is_number
from filwordnet.readers.delimited import delimited_table
from filwordnet.readers.files import check_size, naming, plain_name
from filwordnet.readers.reading import Reading
from filwordnet.readers.table import Table, cell_text

log = logging.getLogger(__name__)

_BULLET = re.compile(r"^(?:\d+[.)]|[-*•])\s+")
_LIST_HEADINGS = ("word", "words", "lemma", "lemmas")
_LONGEST_ENTRY = 200


def read_word_list(path: str | Path) -> list[str]:
    """Distinct words in lower case, in the file's order."""
    path = Path(path)
    with naming(path):
        check_size(path, limits.WHOLE_FILE_BYTES, "a word list")
        with word_tables(path, lambda cell: names.key(cell) in names.WORD) as tables:
            lemmas = [lemma for table in tables for lemma in _lemmas(table)]
        if lemmas:
            words = _seed_words(list(dict.fromkeys(lemmas)), path)
        else:
            with word_tables(path, lambda _: False) as tables:
                words = [word for table in tables for word in _listed_words(table)]
        if not words:
            raise BadInput("it holds no words to induce senses for. Give one word a line")
    return list(dict.fromkeys(word.lower() for word in words))


@contextmanager
def word_tables(path: Path, vocabulary: Callable[[str], bool]) -> Iterator[list[Table]]:
    if plain_name(path).suffix.lower() in (".xlsx", ".xlsm"):
        from filwordnet.readers.binary_tables import workbook_tables

        with workbook_tables(path, vocabulary) as sheets:
            yield sheets
    else:
        yield [delimited_table(Reading(path, ReadOptions()), vocabulary)]


def _entries(table: Table, column: str) -> list[str]:
    entries = (" ".join(cell_text(value).split()) for value in table.column(column))
    return [unicodedata.normalize("NFC", entry) for entry in entries if entry]


def _lemmas(table: Table) -> list[str]:
    """A wordnet's table has a column of words, and others beside it."""
    filled = {names.key(name): name for name, values in table.sample.items() if values}
    column = next((filled[key] for key in names.WORD if key in filled), None)
    return _entries(table, column) if column and len(filled) > 1 else []


def _seed_words(lemmas: list[str], path: Path) -> list[str]:
    """The embedding paper's filters."""
    # In a table that is capitalised throughout, a capital marks no name.
    capitals_count = sum(lemma[0].islower() for lemma in lemmas) >= len(lemmas) / 10
    filters: dict[str, Callable[[str], bool]] = {
        "capitalised": lambda lemma: capitals_count and lemma[0].isupper(),
        "multiword": lambda lemma: " " in lemma or "_" in lemma,
        "numbers": lambda lemma: lemma[0].isdigit() or is_number(lemma),
        "of two letters or fewer": lambda lemma: len(lemma) <= 2,
    }
    dropped: Counter[str] = Counter()
    kept = []
    for lemma in lemmas:
        if reason := next((reason for reason, drops in filters.items() if drops(lemma)), None):
            dropped[reason] += 1
        else:
            kept.append(lemma)
    log.info("%s: kept %s lemmas. Dropped: %s.", path, f"{len(kept):,}", tally(dropped))
    return kept


def _listed_words(table: Table) -> list[str]:
    columns = [name for name, values in table.sample.items() if not all(map(is_number, values))]
    if columns and (table.has_header or len(columns) > 1):
        found = ", ".join(f"'{name[:40]}'" for name in list(table.sample)[:30])
        raise BadInput(
            f"none of its columns ({found}) is named 'lemma' or 'word'. "
            "Name one so, or give one word a line"
        )
    entries = [entry for column in columns for entry in _entries(table, column)]
    if any(len(entry) > _LONGEST_ENTRY for entry in entries):
        raise BadInput("it has lines of running text. Give one word a line")
    words = [_BULLET.sub("", entry) for entry in entries if not entry.startswith("#")]
    # A heading has at most a title above it. Further down, "word" is a word.
    first = next((index for index, word in enumerate(words) if " " not in word), 0)
    return words[first + 1 :] if words and names.key(words[first]) in _LIST_HEADINGS else words
