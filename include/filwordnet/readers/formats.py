"""Which reader a file goes to. Those with heavy libraries are imported when they are needed."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from filwordnet.corpus.document import Document
from filwordnet.errors import BadInput
from filwordnet.readers import names
from filwordnet.readers.delimited import delimited_table, is_tab_separated
from filwordnet.readers.files import open_bytes, plain_name
from filwordnet.readers.json_tables import json_table
from filwordnet.readers.plain import read_plain
from filwordnet.readers.prose import passages
from filwordnet.readers.reading import Reading
from filwordnet.readers.records import read_sheets, read_table
from filwordnet.readers.text import head

Documents = Iterator[Document]

_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_DUMP_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\{\s*"|<doc id=")')
_HTML_START = re.compile(r"(?i)\s*<(?:!doctype html|html)")


def _json(reading: Reading) -> Documents:
    return read_table(reading, json_table(reading))


def _delimited(reading: Reading) -> Documents:
    return read_table(reading, delimited_table(reading, _header_test(reading)))


def _workbook(reading: Reading) -> Documents:
    from filwordnet.readers.binary_tables import workbook_tables

    with workbook_tables(reading.path, _header_test(reading)) as sheets:
        yield from read_sheets(reading, sheets)


def _parquet(reading: Reading) -> Documents:
    from filwordnet.readers.binary_tables import parquet_table

    with parquet_table(reading.path) as table:
        yield from read_table(reading, table)


def _treebank(reading: Reading) -> Documents:
    from filwordnet.readers.treebank import read_treebank

    return read_treebank(reading)


def _page(reading: Reading) -> Documents:
    from filwordnet.readers.pages import read_page

    return read_page(reading)


def _docx(reading: Reading) -> Documents:
    from filwordnet.readers.books import docx_paragraphs

    return reading.documents(passages(docx_paragraphs(reading.path)))


def _epub(reading: Reading) -> Documents:
    from filwordnet.readers.books import epub_paragraphs

    return reading.documents(passages(epub_paragraphs(reading.path)))


def _pdf(reading: Reading) -> Documents:
    from filwordnet.readers.pdf import pdf_paragraphs

    return reading.documents(passages(pdf_paragraphs(reading.path)))


def _text(reading: Reading) -> Documents:
    """A .txt file may be any of the text formats."""
    start = head(reading.lines())
    if _JSON_START.match("".join(start)):
        return _json(reading)
    if _HTML_START.match("".join(start)):
        return _page(reading)
    return _delimited(reading) if is_tab_separated(start) else read_plain(reading, start)


_READERS: dict[str, Callable[[Reading], Documents]] = {
    **dict.fromkeys([".txt", ".text", ".md"], _text),
    **dict.fromkeys([".csv", ".tsv", ".tab"], _delimited),
    **dict.fromkeys([".xlsx", ".xlsm"], _workbook),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], _json),
    **dict.fromkeys([".html", ".htm", ".xhtml"], _page),
    ".parquet": _parquet,
    ".conllu": _treebank,
    ".docx": _docx,
    ".epub": _epub,
    ".pdf": _pdf,
}


def is_known_kind(path: Path) -> bool:
    """By its suffix or, for the dumps that come without one, by its first bytes."""
    if _suffix(path):
        return _suffix(path) in _READERS
    try:
        with open_bytes(path) as file:
            return _DUMP_START.match(file.read(100)) is not None
    except BadInput:
        return True  # so that reading it reports the damage


def read_documents(reading: Reading) -> Documents:
    suffix = _suffix(reading.path)
    if suffix and suffix not in _READERS:
        raise BadInput(f"{suffix} files cannot be imported. Save it as one of {' '.join(_READERS)}")
    return _READERS.get(suffix, _text)(reading)


def _suffix(path: Path) -> str:
    """Empty for a name such as `RC_2020.01`, whose end is no suffix."""
    suffix = plain_name(path).suffix.lower()
    return suffix if re.fullmatch(r"\.[a-z][a-z0-9]{0,7}", suffix) else ""


def _header_test(reading: Reading) -> Callable[[str], bool]:
    wanted = names.key(reading.options.text_column or "")
    return lambda cell: names.marks_header(cell) or bool(wanted and names.key(cell) == wanted)
