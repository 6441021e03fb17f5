"""Plain HTTP for collectors: says who asks, keeps a pace, and sorts failures into their kinds."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from email.utils import parsedate_to_datetime
from functools import partial
from importlib.metadata import version
from typing import Any

import httpx

from filwordnet.sources.bodies import bound
from filwordnet.sources.failures import Refused, Transient
from filwordnet.sources.interval import now, utc
from filwordnet.sources.settings import read_settings

TIMEOUT = 60
# By service and not by client, so that the pace holds from one interval to the next.
_last_answer: dict[str, float] = {}


def user_agent() -> str:
    contact = read_settings().contact or "a corpus collector for Filipino language research"
    return f"FilWordNet/{version('filwordnet')} ({contact})"


class Http:
    """Requests to one service, which `service` names in messages. Keys belong in `headers`."""

    def __init__(self, service: str, headers: Mapping[str, str] | None = None) -> None:
        self.service = service
        self._client = httpx.Client(
            headers={"User-Agent": user_agent(), "Accept-Encoding": "gzip", **(headers or {})},
            timeout=TIMEOUT,
            follow_redirects=True,
            # A hook sees redirects too, whose bodies httpx reads whole.
            event_hooks={"response": [partial(bound, service)]},
        )

    @contextmanager
    def stream(
        self,
        url: str,
        params: Mapping[str, Any] | None = None,
        *,
        pause: float = 0,
        limit: int | None = None,
        method: str = "GET",
        **options: Any,
    ) -> Iterator[httpx.Response]:
        """A response of any status, asked for at least `pause` seconds after the last one.

        `limit` is for a body that goes to disk, and may be larger than an answer.
        """
        time.sleep(max(0, _last_answer.get(self.service, -pause) + pause - time.monotonic()))
        try:
            with self._client.stream(
                method, url, params=params, extensions={"limit": limit}, **options
            ) as response:
                yield response
        except httpx.RequestError as error:
            raise connection_failure(self.service, error) from None
        finally:
            _last_answer[self.service] = time.monotonic()

    def get(
        self, url: str, params: Mapping[str, Any] | None = None, *, pause: float = 0
    ) -> httpx.Response:
        with self.stream(url, params, pause=pause) as response:
            response.read()
            return response

    def require_success(self, response: httpx.Response, detail: str = "") -> None:
        if not response.is_success:
            raise status_failure(self.service, response.status_code, response.headers, detail)

    def json(self, response: httpx.Response) -> Any:
        """The body of a successful response."""
        self.require_success(response)
        try:
            return response.json()
        except ValueError:
            raise Transient(f"{self.service} answered with something other than JSON.") from None

    def close(self) -> None:
        self._client.close()


def connection_failure(service: str, error: Exception) -> Transient:
    return Transient(f"The connection to {service} failed ({type(error).__name__}: {error}).")


def status_failure(
    service: str, status: int, headers: Mapping[str, str], detail: str = ""
) -> Transient | Refused:
    kind = " (rate limit)" if status == 429 else " (server error)" if status >= 500 else ""
    message = f"{service} answered {status}{kind}. {detail}".strip()
    return Transient(message, retry_after(headers)) if kind or status == 408 else Refused(message)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that a `Retry-After` header asks for, as a number or as a date."""
    value = headers.get("retry-after", "")
    try:
        if value.isdecimal():
            return float(value)
        return max(0, (utc(parsedate_to_datetime(value)) - now()).total_seconds())
    except ValueError:
        return None
