"""The sizes past which a file is refused. docs/import.md states them."""

DOCUMENT_CHARACTERS = 2_000_000
# A JSON line holds other fields too, and may spend six characters on one.
LINE_CHARACTERS = 20_000_000
# For the formats that are parsed in memory.
WHOLE_FILE_BYTES = 256 * 2**20
UNPACKED_ARCHIVE_BYTES = 2**30
# Text compresses about 4 to 20 times. Small files may exceed the ratio up to the allowance.
COMPRESSION_RATIO = 200
COMPRESSION_ALLOWANCE_BYTES = 32 * 2**20


def megabytes(size: int) -> str:
    return f"{size // 2**20:,} MB"
