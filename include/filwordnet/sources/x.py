"""Posts on X, through API v2 search: a sample of each day, under a monthly spending cap."""

import time
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

import httpx
from pydantic import AliasChoices, AliasPath, AwareDatetime, BaseModel, Field

from filwordnet.corpus.document import Document
from filwordnet.sources.collector import Page
from filwordnet.sources.credentials import Credentials
from filwordnet.sources.failures import NotSetUp, Refused, SourceError, Spent, Transient
from filwordnet.sources.http import Http, status_failure
from filwordnet.sources.interval import DAILY, MONTHLY, Interval, now, utc
from filwordnet.sources.ledger import Allowance
from filwordnet.sources.restricted import (
    COLLECTING,
    RECHECKING,
    RestrictedCollector,
    parse,
    require_key,
    require_opt_in,
)
from filwordnet.sources.settings import read_settings
from filwordnet.storage import Store

_RECENT, _ARCHIVE = "/2/tweets/search/recent", "/2/tweets/search/all"
_LARGEST_PAGE = {_RECENT: 100, _ARCHIVE: 500}
_SMALLEST_PAGE = 10
_RECENT_REACH = timedelta(days=7, hours=-1)
_INDEX_LAG = timedelta(seconds=15)
_DELETED = ("resource-not-found", "not-authorized-for-resource", "resource-unavailable")


class Post(BaseModel):
    id: str
    # A long post's `text` is cut short.
    text: str = Field(
        validation_alias=AliasChoices(
            AliasPath("note_tweet", "text"), AliasPath("note_post", "text"), "text"
        )
    )
    created_at: AwareDatetime


class Problem(BaseModel):
    type: str = ""
    title: str = ""
    detail: str = ""
    resource_id: str | None = None


class Answer(BaseModel):
    data: list[Post] = []
    errors: list[Problem] = []
    count: int | None = Field(default=None, validation_alias=AliasPath("meta", "result_count"))
    next_token: str | None = Field(default=None, validation_alias=AliasPath("meta", "next_token"))


class Position(BaseModel):
    reached: datetime  # the day's earlier windows are done
    taken: int = 0
    token: str | None = None
    search: list[str] = []  # what the token belongs to


class X(RestrictedCollector):
    id_pattern = r"\d{15,19}"

    def __init__(self, store: Store, credentials: Credentials | None) -> None:
        super().__init__(store, credentials)
        self._settings = settings = read_settings().x
        require_opt_in("x", settings)
        token = require_key("x", credentials, "the app's bearer token")
        if settings.monthly_cap_usd is None:
            raise NotSetUp(
                "X charges for each post. Set `monthly_cap_usd` under `x` in your sources.yaml."
            )
        posts = int(Decimal(str(settings.monthly_cap_usd)) / Decimal(str(settings.usd_per_post)))
        # A post is paid for again each time it is checked for deletion.
        new_posts = posts // (1 + settings.rechecks)
        if new_posts < _SMALLEST_PAGE:
            least = _SMALLEST_PAGE * (1 + settings.rechecks) * settings.usd_per_post
            raise NotSetUp(
                f"The smallest page of posts and its deletion checks cost ${least:.2f}. "
                "Raise `monthly_cap_usd` under `x` in your sources.yaml."
            )
        self._daily = settings.posts_per_day or max(_SMALLEST_PAGE, new_posts // 31)
        self._cap = Allowance(
            store, "x", posts, lambda: MONTHLY.around(now()).end, shares={COLLECTING: new_posts}
        )
        self._http = Http("X", {"Authorization": f"Bearer {token}"})

    def targets(self) -> list[str]:
        return ["search"]

    def pages(self, target: str, interval: Interval, cursor: Any) -> Iterator[Page]:
        if (lag := interval.end + _INDEX_LAG - now()) > timedelta():
            raise Transient("X has not indexed the day's last seconds.", lag.total_seconds())
        at = Position.model_validate(cursor or {"reached": interval.start})
        # Results come newest first, so a sample of the whole day would be its last minute.
        windows = next(n for n in (24, 12, 8, 6, 4, 3, 2, 1) if n * _SMALLEST_PAGE <= self._daily)
        step = (interval.end - interval.start) / windows
        while at.reached < interval.end:
            window = Interval(at.reached, min(at.reached + step, interval.end))
            wanted = self._daily * (window.end - interval.start) // (interval.end - interval.start)
            path = _RECENT if window.start > now() - _RECENT_REACH else _ARCHIVE
            search = [path, self._settings.query, str(window.end)]
            token = at.token if at.search == search else None
            affordable = max(self._cap.left(COLLECTING), _SMALLEST_PAGE)
            size = min(wanted - at.taken, affordable, _LARGEST_PAGE[path])
            answer = self._search(path, window, size, token) if size >= _SMALLEST_PAGE else Answer()
            at.taken, at.token, at.search = at.taken + len(answer.data), answer.next_token, search
            if at.token is None:
                at.reached = window.end
            documents = [_document(post) for post in answer.data if post.created_at in interval]
            yield Page(documents, at.model_dump(mode="json"))

    def _search(self, path: str, window: Interval, size: int, token: str | None = None) -> Answer:
        parameters = {
            "query": self._settings.query,
            # Without both, the archive silently searches the last 30 days.
            "start_time": f"{window.start:%FT%TZ}",
            "end_time": f"{window.end:%FT%TZ}",
            "max_results": size,
            **({"next_token": token} if token else {}),
        }
        answer = self._buy(path, parameters, size, COLLECTING)
        if answer.count is None:
            causes = "; ".join(problem.title for problem in answer.errors) or "no reason given"
            raise Transient(f"X answered a search without results or a count: {causes}.")
        return answer

    def _buy(self, path: str, parameters: dict[str, Any], most: int, purpose: str) -> Answer:
        if not self._cap.take(most, purpose):
            raise Spent(
                f"This month's spending cap of ${self._settings.monthly_cap_usd:,.2f} leaves "
                f"nothing for {purpose}. Wait for next month, or raise `monthly_cap_usd`.",
                DAILY.around(now()).end,  # asking again costs nothing, and finds a raised cap
            )
        try:
            response = self._http.get(
                self._settings.url + path,
                {**parameters, "tweet.fields": "created_at,note_tweet"},
                pause=self._settings.archive_pause if path == _ARCHIVE else 0,
            )
        except Transient as error:
            # An answer that was lost on its way may have been billed, and stays counted.
            if isinstance(error.__context__, httpx.ConnectError | httpx.ConnectTimeout):
                self._cap.give_back(most, purpose)
            raise
        if not response.is_success:
            self._cap.give_back(most, purpose)
            raise _failure(response)
        answer = parse("X", Answer, self._http.json(response))
        self._cap.give_back(most - len(answer.data), purpose)
        return answer

    def probe(self, target: str) -> str:
        end = now() - _INDEX_LAG
        self._search(_RECENT, Interval(end - timedelta(days=1), end), _SMALLEST_PAGE)
        spent = self._cap.used() * self._settings.usd_per_post
        return (
            f"recent search answers; up to {self._daily:,} posts a day; "
            f"${spent:,.2f} of this month's ${self._settings.monthly_cap_usd:,.2f} is spent"
        )

    def standing(self, ids: Sequence[str]) -> dict[str, datetime | None]:
        answer = self._buy("/2/tweets", {"ids": ",".join(ids)}, len(ids), RECHECKING)
        deleted = {each.resource_id for each in answer.errors if each.type.endswith(_DELETED)}
        return {id: None for id in ids if id not in deleted}

    def close(self) -> None:
        self._cap.close()
        self._http.close()


def _document(post: Post) -> Document:
    day = utc(post.created_at).date()
    return Document(post.text, "x", "social", post.id, day, f"https://x.com/i/status/{post.id}")


def _failure(response: httpx.Response) -> SourceError:
    try:
        problem = Problem.model_validate_json(response.content)
    except ValueError:
        problem = Problem()
    status, headers = response.status_code, response.headers
    if status == 402 or problem.type.endswith("usage-capped"):
        return Refused(
            f"X answered {status} {problem.title}: the account's credits or its own cap are "
            "spent. Add credits in X's developer console, then run the interval again."
        )
    if status == 429 and (reset := headers.get("x-rate-limit-reset", "")).isdecimal():
        # With requests left in the quarter hour, it was the archive's one request a second.
        wait = int(reset) - time.time() if headers.get("x-rate-limit-remaining") == "0" else 1
        return Transient("X answered 429 (rate limit).", max(wait, 1))
    hint = " Check the bearer token in the Connection 'x'." if status in (401, 403) else ""
    return status_failure("X", status, headers, f"{problem.detail}{hint}")
