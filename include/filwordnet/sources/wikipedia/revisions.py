"""Finds the sentences that an interval's edits added, and the day on which each was written."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from filwordnet.sources.failures import Refused, Transient
from filwordnet.sources.http import Http, retry_after
from filwordnet.sources.interval import Interval
from filwordnet.sources.wikipedia.wikitext import plain_text

TEXTS_PER_REQUEST = 50
_REVERTS = {"mw-rollback", "mw-undo", "mw-manual-revert"}


class Api:
    def __init__(self, http: Http, url: str, pause: float) -> None:
        self._http, self._url, self.pause = http, url, pause

    def query(self, **params: Any) -> dict[str, Any]:
        common = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
        response = self._http.get(self._url, common | params, pause=self.pause)
        if response.status_code == 403:
            raise Refused("Wikipedia answered 403. Set `contact` in sources.yaml, as it asks.")
        body = self._http.json(response)
        if error := body.get("error"):
            message = f"Wikipedia answered '{error['code']}': {error.get('info', '')}"
            if error["code"] in ("ratelimited", "maxlag") or "internal" in error["code"]:
                raise Transient(message, retry_after(response.headers))
            raise Refused(message)
        if "query" not in body:
            raise Refused(f"{self._url} is not a MediaWiki API.")
        return body

    def texts(self, revisions: list[int]) -> dict[int, str]:
        """The wikitext of those that are neither hidden nor deleted."""
        texts = {}
        for first in range(0, len(revisions), TEXTS_PER_REQUEST):
            ids = "|".join(map(str, revisions[first : first + TEXTS_PER_REQUEST]))
            more: dict[str, Any] | None = {}
            while more is not None:
                body = self.query(
                    prop="revisions", revids=ids, rvprop="ids|content", rvslots="main", **more
                )
                for page in body["query"].get("pages", []):
                    for revision in page.get("revisions", []):
                        if "content" in (main := revision.get("slots", {}).get("main", {})):
                            texts[revision["revid"]] = main["content"]
                more = body.get("continue")
        return texts


class Addition(NamedTuple):
    day: date
    revision: int
    text: str


@dataclass
class History:
    """One page in one interval: the revision it began with (0 if new), and each day's last."""

    before: int
    days: dict[date, int] = field(default_factory=dict)

    @property
    def revisions(self) -> list[int]:
        return [revision for revision in (self.before, *self.days.values()) if revision]

    def additions(self, texts: dict[int, str]) -> Iterator[Addition]:
        """The new sentences that outlasted the interval, which leaves out reverted vandalism."""
        versions = {n: _sentences(texts[n]) for n in self.revisions if n in texts}
        if not versions:
            return
        oldest, *_, newest = [*versions.values()] * 2
        # If the starting text is hidden, nothing in the first visible one is known to be new.
        undated = set(newest) - set(oldest if self.before else ())
        for day, revision in self.days.items():
            if added := [text for text in versions.get(revision, ()) if text in undated]:
                undated.difference_update(added)
                yield Addition(day, revision, "\n".join(added))


def _sentences(wikitext: str) -> list[str]:
    from filwordnet.corpus.split import split_sentences  # NLTK takes seconds to load

    return list(filter(None, split_sentences(plain_text(wikitext))))


class Edits:
    """The edits to articles in an interval. The listing goes on where a failure left it."""

    def __init__(self, api: Api, interval: Interval) -> None:
        self._api, self._interval = api, interval
        self._more: dict[str, Any] | None = {}
        self._by_page: dict[int, list[dict[str, Any]]] = defaultdict(list)

    def list_more(self) -> bool:
        """Make the next request. False if there is none left to make."""
        if self._more is None:
            return False
        body = self._api.query(
            list="allrevisions",
            arvnamespace=0,
            arvdir="newer",
            arvstart=f"{self._interval.start:%FT%TZ}",
            arvend=f"{self._interval.end:%FT%TZ}",
            arvprop="ids|timestamp|tags",
            arvlimit="max",
            **self._more,
        )
        for page in body["query"]["allrevisions"]:
            for edit in page["revisions"]:
                if datetime.fromisoformat(edit["timestamp"]) in self._interval:
                    self._by_page[page["pageid"]].append(edit)
        self._more = body.get("continue")
        return True

    def histories(self, after_page: int) -> Iterator[dict[int, History]]:
        """By page in order of id, in groups whose texts take about one request."""
        group: dict[int, History] = {}
        for page in sorted(page for page in self._by_page if page > after_page):
            history = _history(self._by_page[page])
            size = sum(len(other.revisions) for other in (*group.values(), history))
            if group and size > TEXTS_PER_REQUEST:
                yield group
                group = {}
            group[page] = history
        if group:
            yield group


def _history(edits: list[dict[str, Any]]) -> History:
    edits = sorted(edits, key=lambda edit: (edit["timestamp"], edit["revid"]))
    # Undoing the blanking of an earlier interval brings back old text.
    restores = _REVERTS.intersection(edits[0].get("tags", ()))
    days = {date.fromisoformat(edit["timestamp"][:10]): edit["revid"] for edit in edits}
    return History(edits[0]["revid" if restores else "parentid"], days)
