"""Collects each subreddit's posts and comments from whichever service has the interval."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, cast

from filwordnet.corpus.document import Document
from filwordnet.sources.collector import Page
from filwordnet.sources.credentials import Credentials
from filwordnet.sources.failures import Deferred, Gone, NotSetUp, Refused
from filwordnet.sources.interval import Interval, now, utc
from filwordnet.sources.reddit.archive import PAGE, Archive
from filwordnet.sources.reddit.live import Live
from filwordnet.sources.reddit.thing import PREFIXES, Kind, Thing
from filwordnet.sources.restricted import RestrictedCollector, require_key, require_opt_in
from filwordnet.sources.settings import read_settings
from filwordnet.storage import Store

_FOUNDED = utc(datetime(2005, 6, 1))


class Reddit(RestrictedCollector):
    id_pattern = r"t[13]_[0-9a-z]+"

    def __init__(self, store: Store, credentials: Credentials | None) -> None:
        super().__init__(store, credentials)
        self._settings = settings = read_settings().reddit
        require_opt_in("reddit", settings)
        if not settings.subreddits:
            raise NotSetUp("List some subreddits under `reddit` in your sources.yaml.")
        self._live = None
        if credentials and (credentials.login or credentials.password):
            secret = require_key("reddit", credentials, "the app's secret")
            if not credentials.login:
                raise NotSetUp("Give the Connection 'reddit' the app's client id as its login.")
            self._live = Live(settings, credentials.login.strip(), secret)
        self._archive = Archive(settings)
        self._archived: set[Kind] = set()

    def targets(self) -> list[str]:
        names = dict.fromkeys(self._settings.subreddits)
        return [f"r/{name}/{kind}" for name in names for kind in PREFIXES]

    def pages(self, target: str, interval: Interval, cursor: Any) -> Iterator[Page]:
        subreddit, kind = _parts(target)
        cursor = cursor or {}
        settled = interval.end + timedelta(hours=self._settings.archive_delay_hours)
        if now() >= settled:
            yield from self._from_archive(subreddit, kind, interval, cursor.get("reached"))
        elif self._live is None:
            raise Deferred("Arctic Shift's records of this day have not settled.", settled)
        else:
            while not cursor.get("ended"):
                listing = self._live.newest(subreddit, kind, cursor.get("after"))
                things = listing.things
                if things and things[-1].created < interval.start:
                    yield Page(_documents(things, interval), cursor)
                    return
                cursor = {"after": listing.after, "ended": listing.after is None}
                yield Page(_documents(things, interval), cursor)
            raise Deferred(
                "Reddit's listing ends before the day's start. Arctic Shift will have the rest.",
                settled,
            )

    def _from_archive(
        self, subreddit: str, kind: Kind, interval: Interval, reached: str | None
    ) -> Iterator[Page]:
        self._require_archived(kind, interval)
        start = datetime.fromisoformat(reached) if reached else interval.start
        while True:
            things = self._archive.search(kind, start, interval.end, subreddit=subreddit)
            if len(things) == PAGE and things[-1].created <= start:
                raise Refused(f"Arctic Shift cannot page through {PAGE} {kind} of one second.")
            start = things[-1].created if things else start
            yield Page(_documents(things, interval), {"reached": start.isoformat()})
            if len(things) < PAGE:
                return

    def _require_archived(self, kind: Kind, interval: Interval) -> None:
        """An archive that has stopped would look like a quiet day in every subreddit."""
        if kind not in self._archived:
            if not self._archive.search(kind, interval.end, now(), limit=1):
                raise Refused(f"Arctic Shift has no {kind} after this day: it is behind, or shut.")
            self._archived.add(kind)

    def probe(self, target: str) -> str:
        subreddit, kind = _parts(target)
        if not self._archive.search(kind, _FOUNDED, now(), limit=1, subreddit=subreddit):
            raise Gone("Arctic Shift has nothing from it. Check its spelling in sources.yaml.")
        if self._live is None:
            return "Arctic Shift answers; the Connection 'reddit' is optional and absent"
        self._live.newest(subreddit, kind, None, limit=1)
        return "Reddit and Arctic Shift answer"

    def standing(self, ids: Sequence[str]) -> dict[str, datetime | None]:
        if self._live:
            things = self._live.look_up(ids)
            return {thing.fullname: thing.edited_at for thing in things if not thing.deleted}
        # What the archive lacks, it may never have had.
        deleted = {thing.fullname for thing in self._archive.look_up(ids) if thing.deleted}
        return {id: None for id in ids if id not in deleted}

    def close(self) -> None:
        self._archive.close()
        if self._live:
            self._live.close()


def _parts(target: str) -> tuple[str, Kind]:
    _, subreddit, kind = target.split("/")
    return subreddit, cast(Kind, kind)


def _documents(things: list[Thing], interval: Interval) -> list[Document]:
    return [each.document() for each in things if each.created in interval and not each.deleted]
