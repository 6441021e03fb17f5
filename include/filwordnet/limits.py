"""The sizes past which input is refused. docs/limits.md states them."""

from filwordnet.errors import BadInput

MB = 2**20

DOCUMENT_CHARACTERS = 2_000_000
# A JSON line holds other fields too, and may spend six characters on one.
LINE_CHARACTERS = 20_000_000
# Excel's own limits.
ROW_CELLS = 16_384
SHEET_ROWS = 1_048_576

# For what is held in memory.
WHOLE_FILE_BYTES = 256 * MB
PAIR_FILE_BYTES = 1_024 * MB
UNPACKED_ARCHIVE_BYTES = 1_024 * MB
PDF_MEMORY_BYTES = 1_024 * MB
WORDNET_SENSES = 500_000
# Text compresses about 4 to 20 times. Small files may exceed the ratio up to the allowance.
COMPRESSION_RATIO = 200
COMPRESSION_ALLOWANCE_BYTES = 32 * MB

PAGE_BYTES = 10 * MB
SITEMAP_BYTES = 50 * MB  # the protocol's own limit
ANSWER_BYTES = 64 * MB
DUMP_BYTES = 2_048 * MB


def megabytes(size: int) -> str:
    return f"{size // MB:,} MB"


def check_document(text: str) -> str:
    if len(text) > DOCUMENT_CHARACTERS:
        raise BadInput(
            f"the text that starts {text[:30]!r} is over {DOCUMENT_CHARACTERS:,} characters, the "
            "limit for one document"
        )
    return text


def check_line(characters: int, place: str, number: int) -> None:
    """A record that spans lines has the limit of one."""
    if characters > LINE_CHARACTERS:
        raise BadInput(f"{place} {number} is over {LINE_CHARACTERS:,} characters, the limit")


def check_unpacked(unpacked: int, packed: int) -> None:
    if unpacked > COMPRESSION_RATIO * packed + COMPRESSION_ALLOWANCE_BYTES:
        raise BadInput(f"it unpacks to over {COMPRESSION_RATIO} times its size, which is the limit")
