"""Reads the wordnet, reviews it and stores text all through a round, and remembers the answers."""

import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import httpx

from benchmarks.cluster.common import tables
from cluster.logins import ADMIN
from filwordnet.corpus.document import Document
from filwordnet.corpus.documents import add_documents, read_manifests
from filwordnet.errors import Unavailable
from filwordnet.review.log import read_log
from filwordnet.storage import Store
from filwordnet.wordnet.release import require_release
from localrun.cluster import Cluster

_WORD = "buwan"


class Witness:
    def __init__(self, cluster: Cluster, store: Store) -> None:
        self._store = store
        # Apart from the corpus, or every retry would have other text to build from.
        self._shelf = Store(f"{store.location}-{uuid.uuid4().hex}")
        self._pages = httpx.Client(base_url=cluster.url, timeout=60, trust_env=False)
        login = {"username": ADMIN, "password": cluster.password}
        token = self._pages.post("/auth/token", json=login).json()["access_token"]
        self._pages.headers["Authorization"] = f"Bearer {token}"
        self.readings: list[dict[str, str]] = []
        self.decisions: list[str] = []
        self.documents: list[str] = []
        self.errors: list[str] = []

    @contextmanager
    def watching(self) -> Iterator[None]:
        stop = threading.Event()

        def repeat(action: Callable[[], None], seconds: float) -> None:
            while not stop.wait(seconds):
                self._try(action)

        pace = {self._read: 3, self._decide: 15, self._add_text: 5}
        threads = [threading.Thread(target=repeat, args=each, daemon=True) for each in pace.items()]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
        for thread in threads:
            thread.join()
        self._read()

    def write_now(self) -> None:
        """So that a fault follows closely on an acknowledgement."""
        self._try(self._decide)
        self._try(self._add_text)

    def lost(self) -> list[str]:
        decided = str(read_log(self._store))
        parts = [part.name for manifest in read_manifests(self._shelf) for part in manifest.parts]
        stored = str([self._shelf.read_table(part)["text"].to_pylist() for part in parts])
        return [text for text in self.decisions if text not in decided] + [
            text for text in self.documents if text not in stored
        ]

    def _try(self, action: Callable[[], None]) -> None:
        """During an outage, no answer is a fair answer."""
        try:
            with suppress(Unavailable, httpx.HTTPError):
                action()
        except Exception as error:
            self.errors.append(f"{action.__name__}: {error!r}")

    def _read(self) -> None:
        self.readings.append(tables(require_release(self._store)))

    def _decide(self) -> None:
        page = self._pages.get(f"/wordnet/api/word/{_WORD}").raise_for_status().json()
        text, sense = f"kahulugan {uuid.uuid4().hex}", page["entry"]["senses"][0]["id"]
        decision = {"kind": "define", "sense": sense, "language": "en", "text": text}
        body = {"seen": page["version"], "decision": decision}
        self._pages.post("/wordnet/api/decisions", json=body).raise_for_status()
        self.decisions.append(text)

    def _add_text(self) -> None:
        text = f"Ito ang tala {(name := uuid.uuid4().hex)} ng saksi."
        add_documents(self._shelf, [Document(text, "witness", "news")], name)
        self.documents.append(text)
