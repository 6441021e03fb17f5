"""What may be done with a source's text, whether a collector or an import brought it."""

from dataclasses import dataclass

RESTRICTED = ("youtube", "x", "reddit")
_OTHER_NAMES = {"twitter": "x", "x/twitter": "x"}


@dataclass(frozen=True)
class Policy:
    quote: bool = True
    train: bool = True
    retention_days: int | None = None


def service_of(source_name: str) -> str | None:
    """The restricted service that a document's source names, if any."""
    name = source_name.strip().lower().removeprefix("www.").removesuffix(".com")
    name = _OTHER_NAMES.get(name, name)
    return name if name in RESTRICTED else None


def policy_for(source_name: str) -> Policy:
    """Reads the settings for a restricted source, so call it once a source, not once a row."""
    if (service := service_of(source_name)) is None:
        return Policy()
    from filwordnet.sources.settings import read_settings

    settings = getattr(read_settings(), service)
    return Policy(settings.quote, settings.train, settings.retention_days)
