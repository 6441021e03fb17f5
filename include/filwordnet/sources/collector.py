"""The interface of a source. The runner owns retries, checkpoints and storage."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from filwordnet.corpus.document import Document
from filwordnet.sources.credentials import Credentials
from filwordnet.sources.interval import Interval
from filwordnet.storage import Store


@dataclass(frozen=True)
class Page:
    """Some documents, and a JSON value from which `Collector.pages` goes on after them."""

    documents: Sequence[Document]
    cursor: Any = None


class Collector(ABC):
    """Describes a service's requests and records, and raises the errors in `failures`.

    The constructor makes no request. It raises `NotSetUp` if the source is to be skipped.
    """

    # The targets are separate servers, so one's outage says nothing about the next.
    separate_servers: ClassVar[bool] = False
    # A target has one cursor for all intervals, since the service has no date filter.
    shared_cursor: ClassVar[bool] = False

    def __init__(self, store: Store, credentials: Credentials | None) -> None:
        self.store = store

    @abstractmethod
    def targets(self) -> list[str]:
        """The channels, subreddits or sites. Each has a checkpoint of its own."""

    @abstractmethod
    def pages(self, target: str, interval: Interval, cursor: Any) -> Iterator[Page]:
        """The target's documents in the interval, from the start if `cursor` is None.

        After a failure this is called again with the last page's cursor. A document may come
        twice. Ending without an error says that the target is complete.
        """

    @abstractmethod
    def probe(self, target: str) -> str:
        """Make one small request, and say in a few words what answered."""

    def shelf(self, document: Document, interval: Interval) -> str:
        """The name under which a document is stored once, however often it comes."""
        return f"{interval.start:%F}"

    def close(self) -> None:  # noqa: B027
        """Release connections, processes and unspent quota."""
