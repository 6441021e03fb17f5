"""Makes a document of each record in a table."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from filwordnet.corpus.document import Document, batches
from filwordnet.corpus.seen import SeenKeys
from filwordnet.errors import BadInput
from filwordnet.readers import reddit
from filwordnet.readers.columns import Columns, NoTextColumn, find_columns
from filwordnet.readers.dates import DateColumn
from filwordnet.readers.reading import Reading
from filwordnet.readers.table import Table, cell_text, is_missing

log = logging.getLogger(__name__)

# A spreadsheet turns a long id into 1.48947E+18, which many records then share.
_ROUNDED = re.compile(r"\d[.,]\d+[eE]\+\d+")
# Exports of blogs and comments keep their markup. Only known tags go, so "<3" stays.
_ATTRIBUTES = r"(?:\s[^<>=]{1,40}=[^<>]{0,2000})?\s?/?>"
_BLOCK_TAG = re.compile(rf"(?i)</?(?:p|br|div|li|ul|ol|h[1-6]|blockquote){_ATTRIBUTES}")
_INLINE_TAG = re.compile(rf"(?i)</?(?:a|b|i|u|em|strong|span|font|img){_ATTRIBUTES}")
_TOTALS = ("total", "totals", "grand total", "kabuuan")
_BATCH = 500
_NOTES_ROWS = 10


def read_table(reading: Reading, table: Table) -> Iterator[Document]:
    if not table.sample:
        return iter(())
    if reddit.is_dump(table) and not reading.options.text_column:
        return reddit.read_dump(reading, table)
    columns = find_columns(table, reading.options)
    documents = _documents(reading, table, columns)
    return _with_unique_ids(documents) if columns.id else documents


def read_sheets(reading: Reading, sheets: Sequence[Table]) -> Iterator[Document]:
    """Every sheet that holds text. Sheets of figures or of a few notes are passed over."""
    sheets = [sheet for sheet in sheets if sheet.sample]
    has_data_sheet = not all(map(_is_notes, sheets))
    refusals = []
    for sheet in sheets:
        try:
            if has_data_sheet and _is_notes(sheet):
                raise NoTextColumn("it has a few rows and no header")
            yield from read_table(reading, sheet)
        except NoTextColumn as error:
            refusals.append(f"sheet '{sheet.sheet}': {error}")
        except BadInput as error:
            raise BadInput(f"sheet '{sheet.sheet}': {error}") from error
    if refusals and len(refusals) == len(sheets):
        raise BadInput("; ".join(refusals))
    for refusal in refusals:
        log.warning("%s: skipped %s", reading.path, refusal)


def _is_notes(sheet: Table) -> bool:
    return not sheet.has_header and max(map(len, sheet.sample.values())) < _NOTES_ROWS


def _documents(reading: Reading, table: Table, columns: Columns) -> Iterator[Document]:
    dates = columns.date and DateColumn(
        columns.date, reading.options.date_order, lambda: table.column(columns.date)
    )
    partial_dates = 0
    for place, record in table.records():
        text, written, id, url, source, domain = (
            record.get(name) if name else None
            for name in (
                columns.text,
                columns.date,
                columns.id,
                columns.url,
                columns.source,
                columns.domain,
            )
        )
        if not (text := cell_text(text)):
            reading.dropped["empty"] += 1
        elif text.lower() in _TOTALS:
            reading.dropped["totals row"] += 1
        elif text in reddit.DELETED:
            reading.dropped["deleted"] += 1
        else:
            published = dates.read(written, place) if dates else None
            partial_dates += published is None and not is_missing(written)
            id = cell_text(id)
            yield reading.document(
                _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n", text)) if "<" in text else text,
                source=cell_text(source),
                domain=cell_text(domain),
                id=id if id and not _ROUNDED.fullmatch(id) else None,
                published=published,
                url=cell_text(url) or None,
            )
    if partial_dates:
        log.warning(
            "%s: %d values in '%s' name no full day, so they date nothing",
            *(reading.path, partial_dates, columns.date),
        )


def _with_unique_ids(documents: Iterator[Document]) -> Iterator[Document]:
    """Two texts under one id in one file are both kept: the later is known by its text."""
    ids, versions = SeenKeys(), SeenKeys()
    for batch in batches(documents, _BATCH):
        new_ids = ids.admit([hash((each.source, each.id)) for each in batch])
        new_versions = versions.admit([hash((each.source, each.id, each.text)) for each in batch])
        for document, new_id, new_version in zip(batch, new_ids, new_versions, strict=True):
            yield replace(document, id=None) if new_version and not new_id else document
