"""Keeps the body of an HTTP answer within its limit, as sent and as unpacked.

httpx has no such limit, and unpacks each piece that arrives in one step.
"""

import zlib
from collections.abc import Iterator

import httpx

from filwordnet import limits
from filwordnet.sources.failures import Refused

_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


def too_large(service: str, limit: int) -> Refused:
    return Refused(f"{service} sent over {limits.megabytes(limit)} in one answer, the limit.")


def bound(service: str, response: httpx.Response) -> None:
    """A download that goes to disk has a `limit` of its own among its request's extensions."""
    own = response.request.extensions["limit"] if response.is_success else None
    limit = own or limits.ANSWER_BYTES
    if int(response.headers.get("content-length", 0)) > limit:
        raise too_large(service, limit)
    coding = response.headers.pop("content-encoding", "").lower()
    assert isinstance(response.stream, httpx.SyncByteStream)
    response.stream = _Body(response.stream, coding in ("gzip", "deflate"), service, limit)


class _Body(httpx.SyncByteStream):
    def __init__(self, sent: httpx.SyncByteStream, packed: bool, service: str, limit: int) -> None:
        self._sent, self._packed, self._service, self._limit = sent, packed, service, limit

    def __iter__(self) -> Iterator[bytes]:
        unpacker, size = zlib.decompressobj(_GZIP_OR_ZLIB), 0
        for sent in self._sent:
            try:
                # Deflate makes at most 1,032 bytes of one, and a piece has 64 KB.
                piece = unpacker.decompress(sent) if self._packed else sent
            except zlib.error as error:
                raise httpx.DecodingError(str(error)) from error
            if (size := size + max(len(sent), len(piece))) > self._limit:
                raise too_large(self._service, self._limit)
            yield piece

    def close(self) -> None:
        self._sent.close()
