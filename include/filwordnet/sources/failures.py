"""What a collector raises. Each message names the cause, and says how to mend it if one can."""

from datetime import datetime

from filwordnet.errors import FilWordNetError


class SourceError(FilWordNetError):
    pass


class NotSetUp(SourceError):
    """The source lacks a Connection or a setting, so it is skipped."""


class Transient(SourceError):
    """Worth another try: a server error, a cut connection, or a rate limit with its `wait`."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class Refused(SourceError):
    """Trying again will not help: a wrong key, a block, an answer that makes no sense."""


class Gone(SourceError):
    """This channel, subreddit or site is closed. It is noted; the interval fails if all are."""


class Deferred(SourceError):
    """This target can go on at a known time."""

    def __init__(self, message: str, until: datetime) -> None:
        super().__init__(message)
        self.until = until


class Spent(Deferred):
    """The quota or the spending cap is used up, for every target."""
