"""X's API v2: recent and full-archive search, and lookups by id. It counts the posts it bills."""

import time
from datetime import datetime, timedelta
from typing import Any

from filwordnet.sources.interval import Interval, now
from standins.server import Request, Response, StandIn, json_response
from standins.text import sentence
from standins.timeline import AUTHOR, Timeline

TOKEN = "stand-in-x-bearer-token"
_FIRST_ID = 10**18
_PROBLEMS = "https://api.x.com/2/problems/"


def problem(status: int, title: str, kind: str, headers: dict[str, str] | None = None) -> Response:
    body = {"title": title, "detail": f"{title}.", "type": _PROBLEMS + kind}
    return json_response(body, status, headers)


def too_many(remaining: int, seconds: int) -> Response:
    reset = str(int(time.time()) + seconds)
    headers = {"x-rate-limit-remaining": str(remaining), "x-rate-limit-reset": reset}
    return problem(429, "Too Many Requests", "rate-limit-exceeded", headers)


class X(StandIn):
    """`volume` posts a day, of which every seventh is a long one."""

    source = "x"

    def __init__(self, volume: int = 6) -> None:
        super().__init__(volume)
        self.timeline = Timeline(volume)
        self.archive_pause = 0.0  # the real service's is a second
        self.deleted: set[str] = set()
        self.billed = 0
        self._last_archive_search = float("-inf")

    def config(self) -> dict[str, dict[str, Any]]:
        settings = {
            "enabled": True,
            "url": self.url,
            "monthly_cap_usd": 1_000_000,
            "posts_per_day": 2 * self.volume + 10,
            "archive_pause": self.archive_pause,
        }
        return {"sources.yaml": {"x": settings}}

    def connection(self) -> dict[str, str]:
        return {"password": TOKEN}

    def expected(self, interval: Interval) -> set[str]:
        return {str(_FIRST_ID + number) for number in self.timeline.within(interval)}

    def rate_limit(self) -> Response:
        return too_many(0, 1)

    def spent_quota(self) -> Response:
        return too_many(0, 900)

    def answer(self, request: Request) -> Response:
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            return problem(401, "Unauthorized", "unauthorized")
        match request.path:
            case "/2/tweets/search/recent":
                return self._search(request.query, 100, now() - timedelta(days=7))
            case "/2/tweets/search/all":
                if request.time - self._last_archive_search < self.archive_pause:
                    return too_many(299, 900)
                self._last_archive_search = request.time
                return self._search(request.query, 500, None)
            case "/2/tweets" if len(ids := request.query["ids"].split(",")) <= 100:
                errors = [
                    {"resource_id": id, "type": _PROBLEMS + "resource-not-found"}
                    for id in self.deleted.intersection(ids)
                ]
                found = [int(id) - _FIRST_ID for id in ids if id not in self.deleted]
                return self._posts(found, request.query, **({"errors": errors} if errors else {}))
        return problem(400, "Invalid Request", "invalid-request")

    def _search(self, query: dict[str, str], largest: int, reach: datetime | None) -> Response:
        end = _time(query.get("end_time")) or now() - timedelta(seconds=30)
        start = _time(query.get("start_time")) or reach or end - timedelta(days=30)
        size = int(query.get("max_results", 10))
        too_soon = end > now() - timedelta(seconds=10)
        if not 10 <= size <= largest or too_soon or start < (reach or start):
            return problem(400, "Invalid Request", "invalid-request")
        numbers = self.timeline.within(Interval(start, end))[::-1]
        offset = int(query.get("next_token", 0))
        page = list(numbers[offset : offset + size])
        more = {"next_token": str(offset + size)} if offset + size < len(numbers) else {}
        return self._posts(page, query, meta={"result_count": len(page), **more})

    def _posts(self, numbers: list[int], query: dict[str, str], **rest: Any) -> Response:
        self.billed += len(numbers)
        fields = ["id", "text", "author_id", *query.get("tweet.fields", "").split(",")]
        posts = [self._post(number) for number in numbers]
        data = [{name: post[name] for name in fields if name in post} for post in posts]
        return json_response({"data": data, **rest} if data else rest)

    def _post(self, number: int) -> dict[str, Any]:
        text = sentence("x", number)
        long = {"text": f"{text[:30]}…", "note_tweet": {"text": text}} if number % 7 == 0 else {}
        return {
            "id": str(_FIRST_ID + number),
            "text": text,
            "author_id": AUTHOR,
            "created_at": f"{self.timeline.time(number):%FT%T}.000Z",
            **long,
        }


def _time(value: str | None) -> datetime | None:
    return datetime.fromisoformat(value) if value else None
