"""Tries a source with one small request, and says what works or how to mend it."""

from contextlib import closing
from dataclasses import dataclass
from typing import Literal

from filwordnet.errors import FilWordNetError
from filwordnet.sources.collector import Collector
from filwordnet.sources.credentials import Credentials
from filwordnet.sources.failures import Deferred, Gone, NotSetUp, SourceError
from filwordnet.sources.registry import source_named
from filwordnet.storage import Store

# One closed channel says nothing of the service, so the next few are tried.
_TRIES = 3


@dataclass(frozen=True)
class Finding:
    source: str
    target: str
    state: Literal["works", "not set up", "waiting", "closed", "fails"]
    detail: str


def check(
    store: Store, name: str, credentials: Credentials | None, *, every_target: bool = False
) -> list[Finding]:
    """One finding for each server, or with `every_target` for each channel and subreddit too."""
    source = source_named(name)
    try:
        collector = source.load()(store, credentials)
    except FilWordNetError as error:
        skipped = isinstance(error, NotSetUp)
        return [Finding(source.name, "", "not set up" if skipped else "fails", str(error))]
    findings = []
    with closing(collector):
        for target in collector.targets():
            findings.append(_probe(source.name, collector, target, credentials or Credentials()))
            enough = findings[-1].state != "closed" or len(findings) == _TRIES
            if enough and not (every_target or collector.separate_servers):
                break
    return findings


def _probe(source: str, collector: Collector, target: str, credentials: Credentials) -> Finding:
    try:
        return Finding(source, target, "works", collector.probe(target))
    except SourceError as error:
        detail = credentials.redact(str(error))
        if isinstance(error, Deferred):
            return Finding(source, target, "waiting", detail)
        return Finding(source, target, "closed" if isinstance(error, Gone) else "fails", detail)
