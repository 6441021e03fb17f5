"""Arctic Shift, a public archive of Reddit that can be searched by date."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from filwordnet.sources.failures import Transient
from filwordnet.sources.http import Http
from filwordnet.sources.reddit.thing import PREFIXES, Kind, Thing
from filwordnet.sources.restricted import parse
from filwordnet.sources.settings import RedditSettings

PAGE = 100


class Answer(BaseModel):
    data: list[Thing]


class Archive:
    def __init__(self, settings: RedditSettings) -> None:
        self._settings = settings
        self._http = Http("Arctic Shift")

    def search(
        self, kind: Kind, start: datetime, end: datetime, limit: int = PAGE, **filters: str
    ) -> list[Thing]:
        """Oldest first. Its docs do not say whether a bound is included, so each is widened."""
        after, before = int(start.timestamp()) - 1, int(end.timestamp())
        return self._get(
            f"{kind}/search", after=after, before=before, sort="asc", limit=limit, **filters
        )

    def look_up(self, fullnames: Sequence[str]) -> list[Thing]:
        things = []
        for kind, prefix in PREFIXES.items():
            if ids := [name for name in fullnames if name.startswith(prefix)]:
                things += self._get(f"{kind}/ids", ids=",".join(ids))
        return things

    def _get(self, path: str, **parameters: Any) -> list[Thing]:
        url = f"{self._settings.archive_url}/api/{path}"
        response = self._http.get(url, parameters, pause=self._settings.archive_pause)
        reset = response.headers.get("x-ratelimit-reset", "")
        if response.status_code == 429 and reset.isdecimal():
            raise Transient("Arctic Shift answered 429 (rate limit).", float(reset))
        if response.status_code == 422 and "timeout" in response.text.lower():
            raise Transient("Arctic Shift answered 422: it is overloaded, and the query timed out.")
        return parse("Arctic Shift", Answer, self._http.json(response)).data

    def close(self) -> None:
        self._http.close()
