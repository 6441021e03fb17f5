"""Errors whose message is written for the user."""


class FilWordNetError(Exception):
    """Something the user can mend. Commands print the message without a traceback."""


class BadInput(FilWordNetError):
    """A file or an option cannot be used as given."""


class Conflict(FilWordNetError):
    """Another writer moved a pointer first."""


_ASK_VERIFY = "`filwordnet verify` says what to do."


class Damaged(FilWordNetError):
    """A stored file is not as it was written."""

    def __init__(self, address: str, cause: str) -> None:
        super().__init__(address, cause)
        self.cause = " ".join(cause.split()).rstrip(".")

    def __str__(self) -> str:
        return f"{self.args[0]} is damaged: {self.cause}. {_ASK_VERIFY}"


class Missing(FilWordNetError, FileNotFoundError):
    """A stored file is not there. Another run may have removed it, so a retry can help."""

    @classmethod
    def named(cls, address: str) -> "Missing":
        return cls(f"{address} is missing. If another run has not just removed it, {_ASK_VERIFY}")


class Unavailable(OSError):
    """The storage is full, out of reach or refuses. The same call may work later."""
