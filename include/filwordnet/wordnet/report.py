"""What the gate found, kept beside the draft as JSON and as text."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from filwordnet.storage import Store, text_bytes
from filwordnet.wordnet.release import (
    Release,
    current_release,
    follows,
    published_ids,
    written_ids,
)


class Check(BaseModel):
    name: str
    kind: Literal["integrity", "comparison"]
    passed: bool
    detail: str


class Gold(BaseModel):
    digest: str  # of the gold file
    scores: dict[str, float]  # by word


class Report(BaseModel):
    release: str
    parent: str | None
    summary: str
    checks: list[Check]
    notes: list[str]
    gold: Gold | None = None
    accepted: datetime | None = None  # when a person overruled the gate

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks)

    def advice(self) -> str:
        if self.passed:
            return ""
        if self.accepted:
            return f"It was accepted all the same, on {self.accepted:%F at %R} UTC."
        is_damaged = any(not c.passed and c.kind == "integrity" for c in self.checks)
        cause = (
            "Its tables disagree, so it is damaged, and its exports may not be valid."
            if is_damaged
            else "If such a change is usual for your text, raise its limit in publishing.yaml."
        )
        changed = f"To see what changed: filwordnet diff {self.parent} {self.release}\n"
        return (
            f"It is not published. {cause}\n"
            f"{changed if self.parent else ''}"
            f"To publish it as it is: filwordnet accept {self.release}\n"
            f"  or trigger the refresh DAG with {self.release} under `accept`.\n"
            f"To build it afresh: filwordnet discard {self.release}, mend the cause, and refresh."
        )

    def __str__(self) -> str:
        against = f"against release {self.parent}" if self.parent else "as the first release"
        verdict = "passes" if self.passed else "fails"
        checks = (
            f"{'ok    ' if check.passed else 'FAILED'} {check.name}"
            + (f": {check.detail}" if check.detail else "")
            for check in sorted(self.checks, key=lambda check: check.passed)
        )
        parts = [
            f"Draft {self.release} {verdict} the gate, {against}.\n{self.summary}",
            "\n".join(checks),
            "\n".join(f"Note: {note}" for note in self.notes),
            self.advice(),
        ]
        return "\n\n".join(filter(None, parts))

    def save(self, store: Store) -> None:
        store.replace(_name(self.release, "txt"), text_bytes(f"{self}\n"))
        store.replace(_name(self.release, "json"), text_bytes(self.model_dump_json(indent=1)))


def _name(release_id: str, suffix: str) -> str:
    return f"releases/{release_id}/gate.{suffix}"


def read_report(store: Store, release_id: str) -> Report | None:
    """None for a release of decisions alone, and for one from before reports were kept."""
    name = _name(release_id, "json")
    return Report.model_validate(store.read_json(name)) if store.exists(name) else None


def waiting_drafts(store: Store) -> list[str]:
    """The drafts that were never published, and still could be."""
    current, drafts = current_release(store), written_ids(store) - published_ids(store)
    return sorted(draft for draft in drafts if follows(Release.read(store, draft), current))
