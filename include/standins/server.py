"""What every stand-in shares: the loopback server, its request log and its staged faults."""

import json
import threading
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Literal, Self
from urllib.parse import parse_qsl, urlsplit

from filwordnet.sources.interval import Interval


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict[str, str]
    headers: Message
    time: float


@dataclass(frozen=True)
class Response:
    body: bytes = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


# "cut" sends half of the answer. "hang" sets `StandIn.hanging` and never answers.
Fault = Response | Literal["rate limit", "spent quota", "server error", "cut", "hang"]


def json_response(value: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    headers = {"Content-Type": "application/json; charset=utf-8", **(headers or {})}
    return Response(json.dumps(value).encode(), status, headers)


class StandIn(ABC):
    """A service on a free loopback port, for the length of a `with` block.

    `volume` is how many documents it has for one target in one interval.
    """

    source: str  # the name in the registry

    def __init__(self, volume: int = 6) -> None:
        self.volume = volume
        self.requests: list[Request] = []
        self.faults_served = 0
        self.hanging = threading.Event()
        self._stopping = threading.Event()
        self._lock = threading.Lock()
        self._fault: Fault | None = None
        self._faulty = range(0)
        self._counted = 0
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.standin = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    @abstractmethod
    def answer(self, request: Request) -> Response: ...

    @abstractmethod
    def config(self) -> dict[str, dict[str, Any]]:
        """By file name, the settings that aim the collector here."""

    @abstractmethod
    def expected(self, interval: Interval) -> set[str]:
        """The ids of the documents that a collector must store for an interval."""

    def connection(self) -> dict[str, str] | None:
        """The login and password of the Connection, if the service needs one."""
        return None

    def rate_limit(self) -> Response:
        """The service's answer when it wants a short pause."""
        return Response(b"Too Many Requests", 429, {"Retry-After": "1"})

    def spent_quota(self) -> Response:
        """The service's answer when it wants a long one."""
        return Response(b"Too Many Requests", 429, {"Retry-After": "3600"})

    def server_error(self) -> Response:
        return Response(b"Service Unavailable", 503)

    def can_fail(self, request: Request) -> bool:
        """Whether faults apply to this request and count it."""
        return True

    def fail(self, fault: Fault, *, after: int = 0, times: int = 1_000_000) -> None:
        """Answer `after` more requests well, and the next `times` with a fault."""
        with self._lock:
            self._fault, self._faulty, self._counted = fault, range(after, after + times), 0

    def recover(self) -> None:
        self.fail("cut", times=0)

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()

    def serve(self, request: Request) -> tuple[Response, bool]:
        """The response, and whether to cut it short."""
        fault = None
        with self._lock:
            self.requests.append(request)
            if self.can_fail(request):
                fault = self._fault if self._counted in self._faulty else None
                self._counted += 1
                self.faults_served += fault is not None
        match fault:
            case Response():
                return fault, False
            case "rate limit":
                return self.rate_limit(), False
            case "spent quota":
                return self.spent_quota(), False
            case "server error":
                return self.server_error(), False
            case "hang":
                self.hanging.set()
                self._stopping.wait()
        return self.answer(request), fault is not None


class _Server(ThreadingHTTPServer):
    standin: StandIn


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        request = Request(self.command, url.path, query, self.headers, time.monotonic())
        response, cut = self.server.standin.serve(request)
        try:
            self.send_response(response.status)
            for name, value in {"Content-Length": len(response.body), **response.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(response.body[: len(response.body) // 2] if cut else response.body)
        except ConnectionError:
            pass  # the client was killed, or had read enough

    do_POST = do_GET

    def log_message(self, *_: Any) -> None:
        pass
