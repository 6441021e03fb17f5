"""Errors whose message is written for the user."""


class FilWordNetError(Exception):
    """Something the user can mend. Commands print the message without a traceback."""


class BadInput(FilWordNetError):
    """A file or an option cannot be used as given."""


class Conflict(FilWordNetError):
    """Another writer moved a pointer first."""
