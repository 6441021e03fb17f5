"""What can go wrong with one request, short of a failure of the whole site."""

from filwordnet.sources.failures import SourceError


class Skipped(SourceError):
    """A page that is not to be had: gone, off the site, barred by robots.txt or too large."""


class Unanswered(SourceError):
    """A server error or a failed connection that outlasted the retries."""
