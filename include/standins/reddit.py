"""Reddit's API and Arctic Shift on one port, with one subreddit between them."""

import base64
from datetime import UTC, datetime
from typing import Any

from filwordnet.sources.interval import Interval, now
from standins.server import Request, Response, StandIn, json_response
from standins.text import sentence
from standins.timeline import AUTHOR, Timeline

CLIENT_ID, SECRET = "stand-in-client", "stand-in-reddit-secret"
ACCESS_TOKEN = "stand-in-access-token"
SUBREDDIT = "kwentuhan"
_PREFIXES = {"posts": "t3", "comments": "t1"}
_CEILING = 1_000


def allowance(remaining: int, reset: int) -> dict[str, str]:
    return {
        "x-ratelimit-remaining": f"{remaining}.0",
        "x-ratelimit-used": str(1_000 - remaining),
        "x-ratelimit-reset": str(reset),
    }


class Reddit(StandIn):
    """`volume` posts a day, and as many comments."""

    source = "reddit"

    def __init__(self, volume: int = 6) -> None:
        super().__init__(volume)
        self.timeline = Timeline(volume)
        self.deleted: set[str] = set()
        self.archived_until = datetime.max.replace(tzinfo=UTC)
        self.allowance = allowance(999, 590)

    def config(self) -> dict[str, dict[str, Any]]:
        urls = dict.fromkeys(["url", "token_url", "archive_url"], self.url)
        settings = {"enabled": True, "archive_pause": 0, "subreddits": [SUBREDDIT], **urls}
        return {"sources.yaml": {"reddit": settings}}

    def connection(self) -> dict[str, str]:
        return {"login": CLIENT_ID, "password": SECRET}

    def expected(self, interval: Interval) -> set[str]:
        numbers = self.timeline.within(interval)
        names = {f"{prefix}_{number:x}" for prefix in _PREFIXES.values() for number in numbers}
        return names - self.deleted

    def rate_limit(self) -> Response:
        return Response(b"Too Many Requests", 429, allowance(0, 1))

    def spent_quota(self) -> Response:
        return Response(b"Too Many Requests", 429, allowance(0, 600))

    def answer(self, request: Request) -> Response:
        query = request.query
        match request.path.strip("/").split("/"):
            case ["api", "v1", "access_token"]:
                return _grant(request)
            case ["api", "posts" | "comments" as kind, "search"]:
                return self._search(_PREFIXES[kind], query)
            case ["api", "posts" | "comments", "ids"]:
                return json_response({"data": self._things(query["ids"].split(","), True)})
            case _ if request.headers.get("Authorization") != f"bearer {ACCESS_TOKEN}":
                return Response(b"", 401, {"www-authenticate": 'Bearer error="invalid_token"'})
            case ["api", "info"]:
                return self._listing(query["id"].split(",")[:100])
            case ["r", name, "new" | "comments" as listing] if name.lower() == SUBREDDIT:
                return self._newest("t3" if listing == "new" else "t1", query)
        return json_response({"reason": "banned", "message": "Not Found", "error": 404}, 404)

    def _newest(self, prefix: str, query: dict[str, str]) -> Response:
        newest = self.timeline.first_at(now()) - 1
        first = int(query["after"][3:], 16) - 1 if "after" in query else newest
        numbers = range(first, max(newest - _CEILING, -1), -1)
        size = min(int(query.get("limit", 25)), 100)
        names = [f"{prefix}_{number:x}" for number in numbers[:size]]
        return self._listing(names, names[-1] if len(numbers) > size else None)

    def _listing(self, names: list[str], after: str | None = None) -> Response:
        children = [{"kind": each["name"][:2], "data": each} for each in self._things(names, False)]
        body = {"kind": "Listing", "data": {"after": after, "children": children}}
        return json_response(body, headers=self.allowance)

    def _search(self, prefix: str, query: dict[str, str]) -> Response:
        if not 1 <= (size := int(query.get("limit", 25))) <= 100:
            return json_response({"data": None, "error": "'limit' must be from 1 to 100"}, 400)
        start = datetime.fromtimestamp(int(query["after"]) + 1, UTC)
        end = min(datetime.fromtimestamp(int(query["before"]), UTC), self.archived_until)
        known = query.get("subreddit", SUBREDDIT).lower() == SUBREDDIT
        numbers = self.timeline.within(Interval(start, end)) if known else range(0)
        ordered = numbers if query.get("sort") == "asc" else numbers[::-1]
        names = [f"{prefix}_{number:x}" for number in ordered[:size]]
        return json_response({"data": self._things(names, True)})

    def _things(self, names: list[str], archived: bool) -> list[dict[str, Any]]:
        things = []
        for name in names:
            id, deleted = name[3:], name in self.deleted
            text = "[deleted]" if deleted and not archived else sentence(name)
            is_post = name.startswith("t3")
            things.append(
                {
                    "id": id,
                    "name": name,
                    "author": AUTHOR,
                    "subreddit": SUBREDDIT,
                    "created_utc": self.timeline.time(int(id, 16)).timestamp(),
                    "edited": False,
                    "permalink": f"/r/{SUBREDDIT}/comments/{id}/",
                    **({"title": sentence(id), "selftext": text} if is_post else {"body": text}),
                    **({"_meta": {"was_deleted_later": True}} if deleted and archived else {}),
                }
            )
        return things


def _grant(request: Request) -> Response:
    basic = base64.b64encode(f"{CLIENT_ID}:{SECRET}".encode()).decode()
    if request.headers.get("Authorization") != f"Basic {basic}":
        return json_response({"message": "Unauthorized", "error": 401}, 401)
    return json_response({"access_token": ACCESS_TOKEN, "expires_in": 86_400, "scope": "*"})
