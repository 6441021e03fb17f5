"""Walks each channel's comments once, newest first, since the API has no date filter.

All intervals share the walk. It files every comment under the day of its writing, so a day that
the walk has passed is complete without a request.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from html import unescape
from typing import Any
from urllib.parse import unquote

from pydantic import BaseModel, Field

from filwordnet.corpus.document import Document
from filwordnet.sources.collector import Page
from filwordnet.sources.credentials import Credentials
from filwordnet.sources.failures import Gone, NotSetUp, Spent
from filwordnet.sources.interval import Interval, now, utc
from filwordnet.sources.ledger import Allowance
from filwordnet.sources.restricted import (
    COLLECTING,
    RECHECKING,
    RestrictedCollector,
    require_key,
    require_opt_in,
)
from filwordnet.sources.settings import read_settings
from filwordnet.sources.youtube.api import (
    Api,
    Channel,
    Comment,
    Listing,
    Match,
    StaleToken,
    Thread,
    quota_reset,
)
from filwordnet.storage import Store


class Leg(BaseModel):
    """One pass down a channel's threads, which has seen those from `reached` to `began`."""

    began: datetime = Field(default_factory=now)
    reached: datetime = Field(default_factory=now)
    token: str | None = None
    ended: bool = False


class Replies(BaseModel):
    thread: str
    video: str | None
    token: str | None = None


class Walk(BaseModel):
    channel: str | None = None
    back: Leg = Field(default_factory=Leg)  # into the past, as far as an interval has asked
    top: Leg | None = None  # over what has been written since `back.began`
    replies: list[Replies] = []  # of threads that had more than their page showed
    closed: tuple[datetime, str] | None = None  # until when, and why


class YouTube(RestrictedCollector):
    shared_cursor = True
    lookup_size = 50
    id_pattern = r"Ug[\w-]{10,}(\.[\w-]+)?"
    unconfirmed_days = 30

    def __init__(self, store: Store, credentials: Credentials | None) -> None:
        super().__init__(store, credentials)
        self._settings = settings = read_settings().youtube
        require_opt_in("youtube", settings)
        key = require_key("youtube", credentials, "a YouTube Data API key")
        if not settings.channels:
            raise NotSetUp("List some channels under `youtube` in your sources.yaml.")
        self._api = Api(store, settings, key)
        self._revisit = timedelta(days=settings.revisit_days)
        # As many comments a day as the other half of the quota can go on looking up.
        lookups = settings.daily_quota // 2 * self.lookup_size
        self._daily_intake = lookups // settings.rechecks if settings.rechecks else None
        self._intake = Allowance(
            store, "youtube-comments", self._daily_intake or 0, quota_reset, block=2_000
        )

    def targets(self) -> list[str]:
        return list(dict.fromkeys(channel.strip() for channel in self._settings.channels))

    def shelf(self, document: Document, interval: Interval) -> str:
        return str(document.published)

    def pages(self, target: str, interval: Interval, cursor: Any) -> Iterator[Page]:
        walk = Walk.model_validate(cursor or {})
        if walk.closed and now() < walk.closed[0]:
            raise Gone(walk.closed[1])
        try:
            for documents in self._walk(target, walk, interval):
                yield Page(documents, walk.model_dump(mode="json"))
        except Gone as error:
            # Remembered, or each day of a backfill would pay to hear it again.
            pause = timedelta(hours=1) if walk.channel else timedelta(days=7)
            walk.closed = (now() + pause, str(error))
            yield Page([], walk.model_dump(mode="json"))
            raise

    def _walk(self, target: str, walk: Walk, interval: Interval) -> Iterator[list[Document]]:
        if walk.channel is None:
            walk.channel, walk.back = self._channel_id(target), Leg()
            yield []
        # A reply does not move its thread up, so both legs go on for `revisit_days`.
        while True:
            if walk.replies:
                yield self._more_replies(walk)
            elif walk.top and (
                walk.top.ended or walk.top.reached < walk.back.began - self._revisit
            ):
                walk.back.began, walk.top = walk.top.began, None
                yield []
            elif walk.back.began < interval.end:
                walk.top = walk.top or Leg()
                yield self._more_threads(walk, walk.top, new_since=walk.back.began)
            elif not walk.back.ended and walk.back.reached >= interval.start - self._revisit:
                yield self._more_threads(walk, walk.back)
            else:
                return

    def _more_threads(
        self, walk: Walk, leg: Leg, new_since: datetime | None = None
    ) -> list[Document]:
        try:
            page = self._threads(walk.channel, 100, leg.token)
        except StaleToken:
            page = self._threads(walk.channel, 100, None)
        self._admit(
            sum(
                1 + thread.reply_count
                for thread in page.items
                if new_since is None or thread.first.published >= new_since
            )
        )
        documents = []
        for thread in page.items:
            documents += [_document(each, thread.video) for each in [thread.first, *thread.replies]]
            if thread.reply_count > len(thread.replies):
                walk.replies.append(Replies(thread=thread.first.id, video=thread.video))
        leg.token, leg.ended = page.next_token, page.next_token is None
        # A pinned comment may come first whatever its age.
        if len(page.items) > 1:
            leg.reached = min(leg.reached, page.items[-1].first.published)
        return documents

    def _threads(self, channel: str | None, count: int, token: str | None) -> Listing[Thread]:
        return self._api.list(
            "commentThreads",
            Thread,
            part="snippet,replies",
            allThreadsRelatedToChannelId=channel,
            order="time",
            textFormat="plainText",
            maxResults=count,
            pageToken=token,
        )

    def _more_replies(self, walk: Walk) -> list[Document]:
        replies = walk.replies[0]
        try:
            page = self._api.list(
                "comments",
                Comment,
                part="snippet",
                parentId=replies.thread,
                textFormat="plainText",
                maxResults=100,
                pageToken=replies.token,
            )
        except Gone:
            walk.replies.pop(0)
            return []
        except StaleToken:
            if replies.token is None:
                raise
            replies.token = None
            return []
        replies.token = page.next_token
        if page.next_token is None:
            walk.replies.pop(0)
        return [_document(comment, replies.video) for comment in page.items]

    def _admit(self, comments: int) -> None:
        limit = self._daily_intake
        if limit and not self._intake.take(min(comments, limit), COLLECTING):
            message = f"The quota can keep checking {limit:,} new comments a day, and has them."
            raise Spent(message, quota_reset())

    def _channel_id(self, target: str) -> str:
        if found := re.search(r"(?:^|/)(UC[\w-]{22})(?:$|[/?])", target):
            return found[1]
        if found := re.search(r"(?:^|/)(@[^\s/?]+)", unquote(target)):
            channels = self._api.list("channels", Channel, part="id", forHandle=found[1]).items
            if not channels:
                raise Gone("No channel has this handle.")
            return channels[0].id
        matches = self._api.list(
            "search", Match, part="snippet", type="channel", q=target, regionCode="PH"
        )
        for match in matches.items:
            if _letters(unescape(match.title)) == _letters(target):
                return match.id
        raise Gone("No channel has this title. Give its @handle or its id in your sources.yaml.")

    def probe(self, target: str) -> str:
        channel = self._channel_id(target)
        self._threads(channel, 1, None)
        used, quota = self._api.quota.used(), self._settings.daily_quota
        return f"channel {channel} answers; {used:,} of today's {quota:,} units are used"

    def standing(self, ids: Sequence[str]) -> dict[str, datetime | None]:
        try:
            page = self._api.list("comments", Comment, RECHECKING, part="snippet", id=",".join(ids))
        except Gone:
            # The answer does not say which id it means.
            half = len(ids) // 2
            return self.standing(ids[:half]) | self.standing(ids[half:]) if half else {}
        return {comment.id: comment.edited for comment in page.items}

    def close(self) -> None:
        self._intake.close()
        self._api.close()


def _document(comment: Comment, video: str | None) -> Document:
    url = video and f"https://www.youtube.com/watch?v={video}&lc={comment.id}"
    day = utc(comment.published).date()
    return Document(comment.text, "youtube", "social", comment.id, day, url)


def _letters(title: str) -> str:
    return "".join(filter(str.isalnum, title.casefold()))
