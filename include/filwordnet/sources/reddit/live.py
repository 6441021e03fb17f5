"""Reddit's own API, through praw. Its listings reach back 1,000 items at most."""

import io
import time
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import praw
import prawcore
from pydantic import AliasPath, BaseModel, Field

from filwordnet import limits
from filwordnet.sources.bodies import too_large
from filwordnet.sources.failures import Gone, Refused, Transient
from filwordnet.sources.http import connection_failure, retry_after, status_failure, user_agent
from filwordnet.sources.reddit.thing import Kind, Thing
from filwordnet.sources.restricted import parse
from filwordnet.sources.settings import RedditSettings


class Child(BaseModel):
    data: Thing


class Listing(BaseModel):
    children: list[Child] = Field(validation_alias=AliasPath("data", "children"))
    after: str | None = Field(None, validation_alias=AliasPath("data", "after"))

    @property
    def things(self) -> list[Thing]:
        return [child.data for child in self.children]


class _Requestor(prawcore.Requestor):
    """Hands failures to the runner, where praw would retry some and let a 429 escape."""

    allowance_back = 0.0

    def request(self, *args: Any, **kwargs: Any) -> Any:
        try:
            response = super().request(*args, hooks={"response": _read_within_limit}, **kwargs)
        except prawcore.RequestException as error:
            if isinstance(error.original_exception, Refused):
                raise error.original_exception from None
            raise connection_failure("Reddit", error.original_exception) from None
        headers = response.headers
        reset = float(headers.get("x-ratelimit-reset", 60))
        if float(headers.get("x-ratelimit-remaining", 1)) < 1:
            self.allowance_back = time.monotonic() + reset
        if response.status_code == 429:
            raise Transient("Reddit answered 429 (rate limit).", retry_after(headers) or reset)
        if response.status_code == 401:
            raise _bad_credentials("401")
        if response.status_code >= 500:
            raise status_failure("Reddit", response.status_code, headers)
        return response


def _read_within_limit(response: Any, **_: Any) -> None:
    """A hook runs before `requests` reads the body, which it would at any size."""
    body = io.BytesIO()
    with closing(response.raw) as sent:
        for piece in sent.stream(limits.MB, decode_content=True):
            if body.tell() + len(piece) > limits.ANSWER_BYTES:
                raise too_large("Reddit", limits.ANSWER_BYTES)
            body.write(piece)
    body.seek(0)
    response.raw = body


class Live:
    def __init__(self, settings: RedditSettings, client_id: str, secret: str) -> None:
        agent = user_agent()
        self._requestor = _Requestor(
            user_agent=agent, oauth_url=settings.url, reddit_url=settings.token_url
        )
        self._reddit = praw.Reddit(
            client_id=client_id,
            client_secret=secret,
            user_agent=agent,
            requestor_class=lambda *_, **__: self._requestor,  # type: ignore[arg-type]
            check_for_updates=False,
            check_for_async=False,
        )

    def newest(self, subreddit: str, kind: Kind, after: str | None, limit: int = 100) -> Listing:
        path = f"/r/{subreddit}/{'new' if kind == 'posts' else 'comments/'}"
        try:
            return self._get(path, limit=limit, after=after)
        except Refused as error:
            if isinstance(
                error.__context__, prawcore.Forbidden | prawcore.NotFound | prawcore.Redirect
            ):
                raise Gone(f"{error} The subreddit is private, banned or misspelt.") from None
            raise

    def look_up(self, fullnames: Sequence[str]) -> list[Thing]:
        return self._get("/api/info/", id=",".join(fullnames)).things

    def _get(self, path: str, **parameters: Any) -> Listing:
        # praw would sleep here, for up to ten minutes.
        if (wait := self._requestor.allowance_back - time.monotonic()) > 0:
            raise Transient("Reddit's rate limit allows no more requests for now.", wait)
        try:
            answer = self._reddit.request(method="GET", path=path, params=parameters)
        except prawcore.OAuthException as error:
            raise _bad_credentials(error.error) from None
        except (prawcore.BadJSON, ValueError, KeyError):
            raise Transient("Reddit sent an answer that praw cannot read.") from None
        except prawcore.ResponseException as error:
            raise status_failure("Reddit", error.response.status_code, {}) from None
        return parse("Reddit", Listing, answer)

    def close(self) -> None:
        self._requestor.close()


def _bad_credentials(answer: str) -> Refused:
    return Refused(
        f"Reddit answered {answer}. Check the client id and secret in the Connection 'reddit', "
        "or remove it to collect from Arctic Shift alone."
    )
