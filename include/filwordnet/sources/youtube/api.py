"""Calls to the YouTube Data API, counted against its daily quotas."""

import json
from datetime import datetime, time, timedelta
from functools import cache
from typing import Any, Generic, TypeVar
from zoneinfo import ZoneInfo

import httplib2
from googleapiclient.discovery import build
from googleapiclient.errors import HttpError
from pydantic import AliasPath, AwareDatetime, BaseModel, Field

from filwordnet.sources.failures import Deferred, Gone, Refused, SourceError, Spent, Transient
from filwordnet.sources.http import Http, connection_failure, status_failure
from filwordnet.sources.interval import now, utc
from filwordnet.sources.ledger import Allowance
from filwordnet.sources.restricted import COLLECTING, parse
from filwordnet.sources.settings import YouTubeSettings
from filwordnet.storage import Store

_PACIFIC = ZoneInfo("America/Los_Angeles")
_DAILY_SEARCHES = 100
_GONE = {"channelNotFound", "commentNotFound", "commentsDisabled", "forbidden", "videoNotFound"}
Item = TypeVar("Item", bound=BaseModel)


class Comment(BaseModel):
    id: str
    text: str = Field(validation_alias=AliasPath("snippet", "textDisplay"))
    published: AwareDatetime = Field(validation_alias=AliasPath("snippet", "publishedAt"))
    edited: AwareDatetime | None = Field(None, validation_alias=AliasPath("snippet", "updatedAt"))


class Thread(BaseModel):
    video: str | None = Field(None, validation_alias=AliasPath("snippet", "videoId"))
    first: Comment = Field(validation_alias=AliasPath("snippet", "topLevelComment"))
    reply_count: int = Field(validation_alias=AliasPath("snippet", "totalReplyCount"))
    replies: list[Comment] = Field([], validation_alias=AliasPath("replies", "comments"))


class Channel(BaseModel):
    id: str


class Match(BaseModel):
    id: str = Field(validation_alias=AliasPath("id", "channelId"))
    title: str = Field(validation_alias=AliasPath("snippet", "title"))


class Listing(BaseModel, Generic[Item]):
    kind: str = Field(pattern="^youtube#")
    items: list[Item] = []
    next_token: str | None = Field(None, alias="nextPageToken")


class StaleToken(Refused):
    """A page token from an earlier run is no longer accepted."""


def quota_reset() -> datetime:
    tomorrow = now().astimezone(_PACIFIC).date() + timedelta(days=1)
    return utc(datetime.combine(tomorrow, time(), _PACIFIC))


class _Transport:
    """In the place of `httplib2.Http`, which reads an answer of any size."""

    def __init__(self, http: Http) -> None:
        self._http = http

    def request(
        self, uri: str, method: str, body: str | None, headers: dict[str, str]
    ) -> tuple[httplib2.Response, bytes]:
        with self._http.stream(uri, method=method, content=body, headers=headers) as answer:
            head = httplib2.Response({**answer.headers, "status": answer.status_code})
            return head, answer.read()


class Api:
    def __init__(self, store: Store, settings: YouTubeSettings, key: str) -> None:
        self._key, self._limit = key, settings.daily_quota
        # A backfill would take every unit, and text that is not looked up again has to go.
        shares = {COLLECTING: (self._limit + 1) // 2} if settings.recheck_days else {}
        self.quota = Allowance(store, "youtube", self._limit, quota_reset, shares=shares, block=25)
        self._searches = Allowance(store, "youtube-searches", _DAILY_SEARCHES, quota_reset)
        self._url, self._http = settings.url, Http("YouTube")

    def list(
        self, resource: str, item: type[Item], purpose: str = COLLECTING, **parameters: Any
    ) -> Listing[Item]:
        if resource == "search":
            if not self._searches.take(1, purpose):
                raise Deferred("Today's quota of channel searches is spent.", quota_reset())
        elif not self.quota.take(1, purpose):
            message = f"Today's quota for {purpose} is spent (daily_quota is {self._limit:,})."
            raise Spent(message, quota_reset())
        request = _resource(self._url, resource).list(**parameters)
        # `developerKey` would put the key in the URL, which errors and log lines quote.
        request.headers["x-goog-api-key"] = self._key
        try:
            answer = request.execute(http=_Transport(self._http))
        except HttpError as error:
            raise _failure(error) from None
        except ValueError as error:
            raise connection_failure("YouTube", error) from None
        return parse("YouTube", Listing[item], answer)  # type: ignore[valid-type]

    def close(self) -> None:
        self.quota.close()
        self._http.close()


@cache
def _resource(url: str, name: str) -> Any:
    """Slow to build from the discovery document, and the same for every interval."""
    options = {"api_endpoint": url}
    # Given no `http`, the client would look for Google Cloud credentials.
    service = build(
        "youtube", "v3", http=httplib2.Http(), static_discovery=True, client_options=options
    )
    return getattr(service, name)()


def _failure(error: HttpError) -> SourceError:
    try:
        body = json.loads(error.content)["error"]
        # `details` is the more exact: a blocked key is "forbidden" in `errors`.
        entries = body.get("details", []) + body.get("errors", [])
        reason = next(entry["reason"] for entry in entries if "reason" in entry)
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration):
        return status_failure("YouTube", error.status_code, error.resp)
    message = f"YouTube answered {error.status_code} {reason}."
    if reason in ("quotaExceeded", "dailyLimitExceeded"):
        return Spent(f"{message} The daily quota is spent.", quota_reset())
    if reason in ("rateLimitExceeded", "userRateLimitExceeded", "RATE_LIMIT_EXCEEDED"):
        return Transient(f"{message} That is its rate limit.")
    if reason == "processingFailure":
        return Transient(f"{message} It does so in an outage.")
    if reason == "invalidPageToken":
        return StaleToken(message)
    if reason in _GONE:
        return Gone(message)
    if reason.startswith("API_KEY") or reason in ("SERVICE_DISABLED", "accessNotConfigured"):
        return Refused(
            f"{message} Check the key in the Connection 'youtube', and that its Google Cloud "
            "project has the YouTube Data API switched on."
        )
    return status_failure("YouTube", error.status_code, error.resp, reason)
