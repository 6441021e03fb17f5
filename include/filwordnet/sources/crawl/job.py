"""What a collector asks of a crawl's process, and how it judges the answer."""

from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel

from filwordnet.corpus.document import Document
from filwordnet.sources.crawl.sites import Site
from filwordnet.sources.failures import Deferred, Refused
from filwordnet.sources.interval import Interval, now


class Job(BaseModel):
    store: str
    source: str
    name: str
    domain: str
    site: Site
    delay: float
    seconds: float
    interval: Interval
    probe: bool = False


class Message(BaseModel):
    """One line of the process's output. The last holds Scrapy's statistics."""

    documents: list[Document] = []
    stats: dict[str, Any] | None = None


def judge(stats: dict[str, Any]) -> str:
    """What the crawl achieved. Scrapy exits with 0 whatever happened, so only this can tell."""
    if stats.get("finish_reason") == "closespider_timeout":
        if stats.get("crawl/progress"):
            raise Deferred(
                "The site's turn timed out. It goes on after the others.",
                now() + timedelta(minutes=1),
            )
        raise Refused(
            "The crawl timed out with nothing new. Raise `minutes_per_turn` in sites.yaml."
        )
    if until := stats.get("crawl/until"):
        raise Deferred(stats["crawl/problem"], datetime.fromisoformat(until))
    if problem := stats.get("crawl/problem"):
        raise Refused(problem)
    if stats.get("finish_reason") != "finished" or "crawl/result" not in stats:
        raise Refused(f"The crawl ended early ({stats.get('finish_reason')}).")
    return stats["crawl/result"]
