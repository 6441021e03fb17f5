"""What is on record about an interval: its outcome, and each target's checkpoint."""

from datetime import date, datetime
from typing import Any, Literal

from pydantic import BaseModel

from filwordnet.sources.interval import Interval
from filwordnet.storage import Store

State = Literal["complete", "partial", "unreachable", "skipped"]


class Outcome(BaseModel):
    state: State
    reason: str = ""
    resume_at: datetime | None = None
    documents: int = 0  # stored by this call

    @property
    def failed(self) -> bool:
        """The interval is unfinished, and waiting is not known to help."""
        return self.state in ("partial", "unreachable") and self.resume_at is None


class Progress(BaseModel):
    outcome: Outcome | None = None
    done: list[str] = []
    gone: list[str] = []
    cursors: dict[str, Any] = {}


class Checkpoint:
    """A `Progress` behind a pointer. Without an interval, the one that all intervals share."""

    def __init__(self, store: Store, source: str, interval: Interval | None) -> None:
        self._store = store
        self._name = f"{_folder(source)}/{interval.start:%F}" if interval else f"walks/{source}"
        self._version, self._saved = store.pointer(self._name)
        self.progress = Progress.model_validate(self._saved or {})

    def save(self) -> None:
        if (value := self.progress.model_dump(mode="json")) != self._saved:
            self._store.move_pointer(self._name, value, from_version=self._version)
            self._version, self._saved = self._version + 1, value


def first_attempt(store: Store, source: str) -> date | None:
    """The start of the earliest interval that has a record."""
    names = store.names(f"pointers/{_folder(source)}")
    return date.fromisoformat(names[0].split("/")[-2]) if names else None


def _folder(source: str) -> str:
    return f"intervals/{source}"
