"""A checksum inside each Parquet and JSON object, where other readers pass over it.

So it is written and replaced in one step with what it covers. Versions up to 0.2 wrote none.
"""

import json
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from isal.isal_zlib import crc32

_ROW_GROUP = 16_384
_LOOK_UP_ROW_GROUP = 2_048
_MARK = b"CRC32 of the file:"
_SEAL_BYTES = len(_MARK) + 4
_CHUNK = 2**20
# JSON allows only white space after its value.
_AS_BLANKS, _AS_BITS = bytes.maketrans(b"01", b" \t"), bytes.maketrans(b" \t", b"01")
_MISMATCH = "it does not match its checksum"


def parquet_bytes(table: pa.Table) -> bytes:
    """The seal lies between the last page and the footer, where no offset points."""
    sink = pa.BufferOutputStream()
    # To look up a word is to read a group from each table that is sorted by it.
    rows = _LOOK_UP_ROW_GROUP if table.column_names[:1] in (["word"], ["form"]) else _ROW_GROUP
    pq.write_table(table, sink, compression="zstd", row_group_size=rows, write_page_checksum=True)
    data = memoryview(sink.getvalue())
    footer = _footer_start(len(data), bytes(data[-8:]))
    return b"".join([data[:footer], _MARK, crc32(data).to_bytes(4), data[footer:]])


def check_parquet(file: pa.NativeFile) -> bool:
    """Tells whether it has a seal. Raises `ValueError` if it is cut short or the seal is broken."""
    size = file.size()
    if size < 12 or not (end := file.read_at(8, size - 8)).endswith(b"PAR1"):
        raise ValueError("its end is missing, or it is not Parquet")
    footer = _footer_start(size, end)
    if (place := footer - _SEAL_BYTES) < 0:
        return False
    seal, checksum = file.read_at(_SEAL_BYTES, place), 0
    for start, stop in ((0, place), (footer, size)):
        for offset in range(start, stop, _CHUNK):
            checksum = crc32(file.read_at(min(_CHUNK, stop - offset), offset), checksum)
    # Either half shows that there was a seal, so damage to the other is noticed too.
    if (is_marked := seal.startswith(_MARK)) != seal.endswith(checksum.to_bytes(4)):
        raise ValueError(_MISMATCH)
    return is_marked


def _footer_start(size: int, end: bytes) -> int:
    return size - 8 - int.from_bytes(end[:4], "little")


def json_bytes(value: Any, indent: int | None = 1) -> bytes:
    return text_bytes(json.dumps(value, ensure_ascii=False, indent=indent))


def text_bytes(text: str) -> bytes:
    """The seal is a last line of 32 spaces and tabs."""
    data = text.encode()
    return data + b"\n" + f"{crc32(data):032b}".encode().translate(_AS_BLANKS)


def check_text(data: bytes) -> bool:
    """Tells whether it has a seal. Raises `ValueError` if that is broken."""
    # An editor adds a line end as it saves.
    body, _, last = data.rstrip(b"\r\n").rpartition(b"\n")
    if not last or last.strip(b" \t"):
        return False
    if len(last) != 32 or int(last.translate(_AS_BITS), 2) != crc32(body):
        raise ValueError(_MISMATCH)
    return True
