"""The collectors of news sites and of forums. Each site is a target, crawled by a subprocess."""

import logging
import subprocess
import sys
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO, Any, ClassVar

from filwordnet.corpus.document import Document
from filwordnet.sources.collector import Collector, Page
from filwordnet.sources.crawl.job import Job, Message, judge
from filwordnet.sources.crawl.sites import read_sites
from filwordnet.sources.credentials import Credentials
from filwordnet.sources.failures import NotSetUp, Refused
from filwordnet.sources.interval import MONTHLY, Interval, now
from filwordnet.storage import Store

log = logging.getLogger(__name__)


class _Crawler(Collector):
    """Needs no cursor: a site's `Ledger` says what is left to fetch."""

    separate_servers = True
    source: ClassVar[str]  # and the section of sites.yaml
    domain: ClassVar[str]

    def __init__(self, store: Store, credentials: Credentials | None) -> None:
        super().__init__(store, credentials)
        self._settings = read_sites()
        self._sites = getattr(self._settings, self.source)
        if not self._sites:
            raise NotSetUp(f"Add a site under `{self.source}` in sites.yaml.")

    def targets(self) -> list[str]:
        return list(self._sites)

    def pages(self, target: str, interval: Interval, cursor: Any) -> Iterator[Page]:
        for message in _run(self._job(target, interval)):
            if message.stats is None:
                yield Page(message.documents)
            else:
                judge(message.stats)

    def probe(self, target: str) -> str:
        job = self._job(target, MONTHLY.around(now())).model_copy(update={"probe": True})
        *_, last = _run(job)
        return judge(last.stats or {})

    def shelf(self, document: Document, interval: Interval) -> str:
        """By its own month, since any interval may come across a page whose link has no date."""
        month = f"{document.published:%Y-%m}" if document.published else "undated"
        return f"{document.source}-{month}"

    def _job(self, name: str, interval: Interval) -> Job:
        site = self._sites[name]
        return Job(
            store=self.store.location,
            source=self.source,
            name=name,
            domain=site.domain or self.domain,
            site=site,
            delay=self._settings.delay if site.delay is None else site.delay,
            seconds=self._settings.minutes_per_turn * 60,
            interval=interval,
        )


class News(_Crawler):
    source, domain = "news", "news"


class Forums(_Crawler):
    source, domain = "forums", "social"


def _start_process(errors: IO[bytes]) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "filwordnet.sources.crawl.spider"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        start_new_session=True,
    )


def _run(job: Job) -> Iterator[Message]:
    """The crawl's messages, which end with its statistics. Leaving early ends the process."""
    finished = False
    with TemporaryFile() as errors:
        with _start_process(errors) as process:
            assert process.stdin and process.stdout
            process.stdin.write(f"{job.model_dump_json()}\n".encode())
            process.stdin.flush()
            for line in process.stdout:
                if not line.endswith(b"\n"):
                    break  # the process died as it wrote
                message = Message.model_validate_json(line)
                if finished := message.stats is not None:
                    break
                yield message
        errors.seek(0)
        lines = errors.read().decode(errors="replace").strip().splitlines()
    for text in lines:
        log.warning("%s: %s", job.name, text)
    if not finished:
        cause = "".join(lines[-1:])
        raise Refused(f"The crawl's process died with status {process.returncode}. {cause}")
    yield message
