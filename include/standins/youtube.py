"""The YouTube Data API: one channel, whose threads come newest first with no date filter."""

from datetime import UTC, datetime
from typing import Any

from filwordnet.sources.interval import Interval, now
from standins.server import Request, Response, StandIn, json_response
from standins.text import sentence
from standins.timeline import AUTHOR, Timeline

KEY = "stand-in-youtube-key"
CHANNEL, HANDLE, TITLE = "UC" + "kusina".ljust(22, "0"), "@kusinangbayan", "Kusina ng Bayan"
_EMBEDDED_REPLIES = 5


def error(status: int, reason: str, **more: Any) -> Response:
    errors = [{"domain": "youtube", "reason": reason, "message": reason}]
    body = {"code": status, "message": "The request failed.", "errors": errors, **more}
    return json_response({"error": body}, status)


class YouTube(StandIn):
    """`volume` threads a day. `replies` gives the times of a thread's replies, by its number."""

    source = "youtube"

    def __init__(self, volume: int = 6) -> None:
        super().__init__(volume)
        self.timeline = Timeline(volume)
        self.opened = datetime(2006, 1, 1, tzinfo=UTC)
        self.replies: dict[int, list[datetime]] = {}
        self.pinned: int | None = None
        self.deleted: set[str] = set()
        self.edited: dict[str, datetime] = {}

    def config(self) -> dict[str, dict[str, Any]]:
        settings = {"enabled": True, "url": self.url, "channels": [TITLE]}
        return {"sources.yaml": {"youtube": settings}}

    def connection(self) -> dict[str, str]:
        return {"password": KEY}

    def expected(self, interval: Interval) -> set[str]:
        threads = {comment_id(number) for number in self.timeline.within(interval)}
        return threads | {
            comment_id(number, reply)
            for number, times in self.replies.items()
            for reply, time in enumerate(times)
            if time in interval
        }

    def rate_limit(self) -> Response:
        return error(403, "rateLimitExceeded")

    def spent_quota(self) -> Response:
        return error(403, "quotaExceeded")

    def server_error(self) -> Response:
        return error(503, "backendError")

    def answer(self, request: Request) -> Response:
        query = request.query
        if request.headers.get("x-goog-api-key", query.get("key")) != KEY:
            return error(400, "badRequest", details=[{"reason": "API_KEY_INVALID"}])
        size = min(int(query.get("maxResults", 20)), 100)
        match request.path.removeprefix("/youtube/v3/"):
            case "search":
                titles = {"UC" + "x" * 22: f"{TITLE} Fans", CHANNEL: TITLE}
                return _listing(
                    [{"id": {"channelId": id}, "snippet": {"title": titles[id]}} for id in titles]
                )
            case "channels":
                return _listing([{"id": CHANNEL}] if query["forHandle"] == HANDLE else [])
            case "commentThreads" if query["allThreadsRelatedToChannelId"] != CHANNEL:
                return error(404, "channelNotFound")
            case "commentThreads":
                return self._threads(query.get("pageToken"), size)
            case "comments" if "parentId" in query:
                start = int(query.get("pageToken", 0))
                replies = self._replies(_numbers(query["parentId"])[0])
                more = start + size < len(replies)
                return _listing(replies[start : start + size], start + size if more else None)
            case "comments" if len(ids := query["id"].split(",")) <= 50:
                return _listing(
                    [self._comment(*_numbers(id)) for id in ids if id not in self.deleted]
                )
        return error(400, "badRequest")

    def _threads(self, token: str | None, size: int) -> Response:
        written = self.timeline.within(Interval(self.opened, now()))
        numbers = range(int(token) if token else written.stop - 1, written.start - 1, -1)
        pinned = [] if token or self.pinned is None else [self.pinned]
        size -= len(pinned)
        page = [self._thread(number) for number in [*pinned, *numbers[:size]]]
        return _listing(page, numbers[size] if len(numbers) > size else None)

    def _thread(self, number: int) -> dict[str, Any]:
        replies = self._replies(number)
        snippet = {
            "videoId": f"video{number // 500:06}",
            "topLevelComment": self._comment(number),
            "totalReplyCount": len(replies),
        }
        embedded = {"replies": {"comments": replies[:_EMBEDDED_REPLIES]}} if replies else {}
        return {"id": comment_id(number), "snippet": snippet, **embedded}

    def _replies(self, number: int) -> list[dict[str, Any]]:
        return [self._comment(number, reply) for reply in range(len(self.replies.get(number, [])))]

    def _comment(self, number: int, reply: int | None = None) -> dict[str, Any]:
        id = comment_id(number, reply)
        time = self.timeline.time(number) if reply is None else self.replies[number][reply]
        snippet = {
            "authorDisplayName": f"@{AUTHOR}",
            "textDisplay": sentence(id),
            "publishedAt": f"{time:%FT%TZ}",
            "updatedAt": f"{self.edited.get(id, time):%FT%TZ}",
        }
        return {"id": id, "snippet": snippet}


def comment_id(number: int, reply: int | None = None) -> str:
    return f"Ugx{number:023}" + ("" if reply is None else f".{reply:022}")


def _numbers(id: str) -> list[int]:
    return [int(part) for part in id.removeprefix("Ugx").split(".")]


def _listing(items: list[dict[str, Any]], token: int | None = None) -> Response:
    more = {} if token is None else {"nextPageToken": str(token)}
    return json_response({"kind": "youtube#listResponse", "items": items, **more})
