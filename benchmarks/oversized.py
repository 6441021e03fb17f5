"""Files and HTTP answers that are past a limit, each with the words that its refusal must hold.

Sizes are read from `limits` as a file is made, so the tests use the same cases at a small scale.
"""

import bz2
import gzip
import io
import json
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

import docx
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
from backports import zstd

from filwordnet import limits
from standins.server import Response

_SENTENCE = "Malakas ang ulan sa Parañaque kagabi. "
_RECORD = json.dumps({"text": _SENTENCE}, ensure_ascii=False) + "\n"
_TOKEN = "1\tulan\tulan\tNOUN\t_\t_\t0\troot\t_\t_\n"
_SHEET = "xl/worksheets/sheet1.xml"
_RATIO, _DOCUMENT, _LINE = "times its size", "the limit for one document", "characters, the limit"


class File(NamedTuple):
    name: str
    given_as: str
    refusal: str
    content: Callable[[], Iterable[bytes]]

    def write(self, folder: Path) -> Path:
        with (folder / self.name).open("wb") as file:
            file.writelines(self.content())
        return folder / self.name


def _past(size: int, unit: str, start: str = "", end: str = "") -> Iterator[bytes]:
    """Over `size` characters."""
    block = unit * (min(size, limits.MB) // len(unit) + 1)
    return chain([start.encode()], repeat(block.encode(), size // len(block) + 1), [end.encode()])


def _long_text() -> str:
    return _SENTENCE * (limits.DOCUMENT_CHARACTERS // len(_SENTENCE) + 2)


def _bomb(compress: Callable[[bytes], bytes], unit: str = _RECORD) -> Iterable[bytes]:
    """Streams may be joined, so gigabytes are quick to make."""
    return repeat(compress(b"".join(_past(limits.COMPRESSION_ALLOWANCE_BYTES // 8, unit))), 2_000)


def _office(kind: str, members: dict[str, Iterable[bytes]], method: int = 8) -> list[bytes]:
    """An empty document or workbook, with these members in the place of its own."""
    empty, made = io.BytesIO(), io.BytesIO()
    (docx.Document() if kind == "docx" else openpyxl.Workbook()).save(empty)
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(made, "w", method) as new:
        for name, pieces in ({name: [old.read(name)] for name in old.namelist()} | members).items():
            with new.open(name, "w") as member:
                for piece in pieces:
                    member.write(piece)
    return [made.getvalue()]


def _word_file(size: int, method: int = zipfile.ZIP_DEFLATED) -> list[bytes]:
    return _office("docx", {"word/document.xml": _past(size, "<w:p/>")}, method)


def _understated() -> list[bytes]:
    """It states a size of 100 bytes, and their checksum."""
    data = bytearray(*_word_file(4 * limits.COMPRESSION_ALLOWANCE_BYTES))
    entry = data.rindex(b"word/document.xml") - 46
    struct.pack_into("<I", data, entry + 16, zlib.crc32((b"<w:p/>" * 20)[:100]))
    struct.pack_into("<I", data, entry + 24, 100)
    return [bytes(data)]


def _sheet(rows: str, shared: str = "text") -> list[bytes]:
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    types = zipfile.ZipFile(io.BytesIO(*_office("xlsx", {}))).read("[Content_Types].xml").decode()
    override = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    members = {
        "[Content_Types].xml": types.replace("</Types>", override),
        "xl/sharedStrings.xml": f"<sst {space}><si><t>{shared}</t></si></sst>",
        _SHEET: f"<worksheet {space}><sheetData>{rows}</sheetData></worksheet>",
    }
    return _office("xlsx", {name: [text.encode()] for name, text in members.items()})


def _parquet(text: str, rows: int) -> list[bytes]:
    sink = io.BytesIO()
    column = pa.DictionaryArray.from_arrays(pa.repeat(0, rows).cast(pa.int8()), [text])
    pq.write_table(pa.table({"text": column}), sink, compression="zstd", store_schema=False)
    return [sink.getvalue()]


def _pdf() -> list[bytes]:
    drawn = _past(limits.PDF_MEMORY_BYTES // 4, "BT /F 11 Tf (Malakas ang ulan.) Tj ET\n")
    stream = zlib.compress(b"".join(drawn), 1)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R>>",
        b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(stream), stream),
    ]
    numbered = [b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1)]
    return [b"%PDF-1.4\n", *numbered, b"trailer\n<</Root 1 0 R>>\n%%EOF"]


def _usage(sentence: str) -> list[bytes]:
    return [json.dumps({"lemma": "ulan", "sentence": sentence, "start": 12, "end": 16}).encode()]


def _line(start: str = "", end: str = "") -> Iterable[bytes]:
    return _past(5 * limits.LINE_CHARACTERS, _SENTENCE, start, end)


def _whole(unit: str, start: str = "") -> Iterable[bytes]:
    return _past(limits.WHOLE_FILE_BYTES, unit, start)


FILES = [
    File("document.txt", "import", _DOCUMENT, lambda: [_long_text().encode()]),
    File("document.jsonl", "import", _DOCUMENT,
         lambda: [b'{"text": "%s"}' % _long_text().encode()]),
    File("document.csv", "import", _LINE, lambda: [b"text,n\n%s,1" % _long_text().encode()]),
    File("document.parquet", "import", _DOCUMENT, lambda: _parquet(_long_text(), 1)),
    File("unclosed_wiki_00", "import", _DOCUMENT,
         lambda: _past(limits.LINE_CHARACTERS, f"{_SENTENCE}\n", '<doc id="1" url="u">\n')),
    File("line.txt", "import", _LINE, _line),
    File("line.jsonl", "import", _LINE, lambda: _line(f'{_RECORD * 2}{{"text": "', '"}')),
    File("line.csv", "import", _LINE, lambda: _line("text,n\n")),
    File("row.csv", "import", _LINE,
         lambda: _past(5 * limits.LINE_CHARACTERS, f'"{_SENTENCE * 99}\n",', "text,n\nOo nga,1\n")),
    File("cells.csv", "import", "cells, the limit",
         lambda: _past(2 * limits.ROW_CELLS, "a,", "text,n\n" + f"{_SENTENCE},1\n" * 500)),
    File("sentence.conllu", "import", _LINE, lambda: _past(limits.LINE_CHARACTERS * 2, _TOKEN)),
    File("whole.json", "import", "read whole", lambda: _whole(_RECORD + ",", "[\n")),
    File("whole.html", "import", "read whole", lambda: _whole(f"<p>{_SENTENCE}\n")),
    File("bomb.jsonl.gz", "import", _RATIO, lambda: _bomb(gzip.compress)),
    File("bomb.jsonl.zst", "import", _RATIO, lambda: _bomb(zstd.compress)),
    File("bomb.txt.bz2", "import", _RATIO, lambda: _bomb(bz2.compress, "\n")),
    File("bomb.parquet.gz", "import", _RATIO, lambda: _bomb(gzip.compress)),
    File("archive.docx", "import", "and the limit is",
         lambda: _word_file(limits.UNPACKED_ARCHIVE_BYTES)),
    File("bomb.docx", "import", _RATIO, lambda: _word_file(4 * limits.COMPRESSION_ALLOWANCE_BYTES)),
    File("understated.docx", "import", "damaged", _understated),
    File("bzip2.epub", "import", "not packed with deflate",
         lambda: _word_file(9, zipfile.ZIP_BZIP2)),
    File("rows.xlsx", "import", "the limit for a sheet",
         lambda: _sheet('<row r="2000000000"><c t="s"><v>0</v></c></row>')),
    File("repeated.xlsx", "import", _RATIO,
         lambda: _sheet('<row><c t="s"><v>0</v></c></row>' * 20_000, _SENTENCE * 800)),
    File("repeated.parquet", "import", _RATIO, lambda: _parquet(_SENTENCE * 800, 20_000)),
    File("rows.parquet", "import", _RATIO,
         lambda: _parquet(_SENTENCE, limits.COMPRESSION_ALLOWANCE_BYTES)),
    File("bomb.pdf", "import", "of memory", _pdf),
    File("words.txt", "words", "the limit for a word list", lambda: _whole("ulan\n")),
    File("words.txt.gz", "words", _RATIO, lambda: _bomb(gzip.compress, "ulan\n")),
    File("wordnet.csv", "wordnet", "the limit for a wordnet",
         lambda: _whole("ulan,1\n", "lemma,synset\n")),
    File("senses.csv", "wordnet", "senses, the limit",
         lambda: [b"lemma,synset,pos\n", b"ulan,1,n\n" * (limits.WORDNET_SENSES + 1)]),
    File("usages.jsonl", "usages", "read whole", lambda: _whole(_RECORD)),
    File("usage-line.jsonl", "usages", _LINE, lambda: _line('{"sentence": "', '"}')),
    File("usage.jsonl", "usages", _DOCUMENT, lambda: _usage(_long_text())),
    File("pairs.tsv", "pairs", "the limit for a file of pairs",
         lambda: _past(limits.PAIR_FILE_BYTES, f"It rained.\t{_SENTENCE}\n")),
    File("pair.json", "pairs", _DOCUMENT,
         lambda: [json.dumps([{"s1": _long_text(), "s2": _SENTENCE}]).encode()]),
]  # fmt: skip


def answers() -> dict[str, Response]:
    """For any service's API."""
    body = b"".join(_past(limits.ANSWER_BYTES, " "))
    packed = gzip.compress(body * 4, 1)
    headers = {"Content-Encoding": "gzip"}
    return {
        "large": Response(body),
        "packed": Response(packed, 200, headers),
        "packed redirect": Response(packed, 302, headers | {"Location": "/"}),
    }


def dumps() -> dict[str, tuple[bytes, str]]:
    """For Wikipedia, each with its refusal."""
    numbers = range(limits.LINE_CHARACTERS // 10)
    page = b"<mediawiki><page>" + b"".join(b"<i>%x</i>\n" % number for number in numbers)
    return {
        "bomb": (b"".join(_bomb(bz2.compress, " ")), _RATIO),
        "page": (gzip.compress(page, 1), _LINE),
    }
