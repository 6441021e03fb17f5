"""A data directory on S3, or on a service with its interface and conditional writes."""

import uuid
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.fs
import s3fs
from aiohttp import ClientError as TransportError
from botocore.exceptions import BotoCoreError
from tenacity import retry, retry_if_exception, stop_after_attempt, wait_random_exponential

from filwordnet.storage.listing import Entry


def _code(error: BaseException) -> str | None:
    """S3's own name for the error that s3fs has translated."""
    return getattr(error.__cause__, "response", {}).get("Error", {}).get("Code")


class _WholeObjects(pyarrow.fs.FSSpecHandler):
    """One request for each table, so that a purge cannot replace it between two."""

    def open_input_file(self, path: str) -> pa.NativeFile:
        copy = pa.BufferOutputStream()
        copy.write(self.fs.cat_file(path, max_concurrency=1))
        return pa.BufferReader(copy.getvalue())


class Bucket:
    requests_at_once = 10
    failures: tuple[type[Exception], ...] = (OSError, BotoCoreError, TransportError)

    def __init__(self, location: str) -> None:
        self.root = location.removeprefix("s3://").rstrip("/")
        # Other workers write here too, so a cached listing would be wrong.
        self._s3 = s3fs.S3FileSystem(use_listings_cache=False, skip_instance_cache=True)
        self.arrow = pyarrow.fs.PyFileSystem(_WholeObjects(self._s3))

    def _call(self, method: str, path: str, **arguments: Any) -> Any:
        bucket, _, key = path.partition("/")
        return self._s3.call_s3(method, Bucket=bucket, Key=key, **arguments)

    def read(self, path: str) -> bytes:
        return self._s3.cat_file(path, max_concurrency=1)

    def open(self, path: str) -> IO[bytes]:
        return self._s3.open(path, "rb")

    def open_table(self, path: str) -> pa.NativeFile:
        return self.arrow.handler.open_input_file(path)

    def upload(self, path: str, source: Path) -> None:
        self._s3.put_file(str(source), path)

    def write(self, path: str, data: bytes, *, replace: bool) -> None:
        if replace:
            self._s3.pipe_file(path, data)
            return
        writer = {"writer": uuid.uuid4().hex}
        try:
            self._put_new(path, data, writer)
        except OSError as error:
            # s3fs knows this refusal only in Amazon's wording.
            if _code(error) != "PreconditionFailed":
                raise
            # If the answer to a write is lost, the client repeats it and meets its own object.
            # Equal bytes would prove nothing: two workers may reserve the same units of a quota.
            found = self._call("head_object", path)["Metadata"]
            if writer["writer"] not in found.values():
                raise FileExistsError(path) from None

    @retry(
        # Amazon's answer while another write of the same name is under way.
        retry=retry_if_exception(lambda error: _code(error) == "ConditionalRequestConflict"),
        wait=wait_random_exponential(0.1),
        stop=stop_after_attempt(8),
        reraise=True,
    )
    def _put_new(self, path: str, data: bytes, metadata: dict[str, str]) -> None:
        self._call("put_object", path, Body=data, IfNoneMatch="*", Metadata=metadata)

    def find(self, path: str) -> list[str]:
        return list(self.entries(path))

    def entries(self, path: str) -> dict[str, Entry]:
        """The time that s3fs's own `find` takes grows with the square of the folders."""
        bucket, _, prefix = f"{path.rstrip('/')}/".partition("/")
        entries, request = {}, {"Bucket": bucket, "Prefix": prefix}
        while True:
            page = self._s3.call_s3("list_objects_v2", **request)
            for item in page.get("Contents", []):
                # Other tools leave markers for folders, and hidden files.
                parts = item["Key"].removeprefix(prefix).split("/")
                if all(part and not part.startswith(".") for part in parts):
                    written = item["LastModified"].timestamp()
                    entries[f"{bucket}/{item['Key']}"] = Entry(item["Size"], written, item["ETag"])
            if not page["IsTruncated"]:
                return entries
            request["ContinuationToken"] = page["NextContinuationToken"]

    def unfinished(self) -> dict[str, Entry]:
        return {}

    def exists(self, path: str) -> bool:
        return self._s3.exists(path)

    def stamp(self, path: str) -> object:
        return self._call("head_object", path)["ETag"]

    def delete(self, path: str) -> None:
        self._s3.rm_file(path)
