"""Content hashes, which serve as every id."""

import hashlib


def _digest(parts: tuple[object, ...], size: int) -> bytes:
    joined = "\x1f".join(map(str, parts))
    return hashlib.blake2b(joined.encode(errors="replace"), digest_size=size).digest()


def int_key(*parts: object) -> int:
    """A signed 64-bit id, for rows."""
    return int.from_bytes(_digest(parts, 8), signed=True)


def hex_key(*parts: object) -> str:
    """A 16-character id, for names that people see."""
    return _digest(parts, 8).hex()
