"""Reads `sources.yaml`. A lab's own file needs only the settings that it changes."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from filwordnet import config
from filwordnet.errors import BadInput

Url = Annotated[str, Field(pattern=r"^https?://\S+$"), AfterValidator(lambda url: url.rstrip("/"))]


def _subreddit(written: str) -> str:
    if found := re.fullmatch(r"(?:(?:.*/)?r/)?(\w+)/?", written.strip().lower(), re.ASCII):
        return found[1]
    raise ValueError(f"'{written}' is not a subreddit's name")


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Retries(Section):
    attempts: int = Field(ge=1)
    first_wait: float = Field(ge=0)
    longest_wait: float = Field(ge=0)


class Restricted(Section):
    """A service whose terms restrict what may be done with its text."""

    enabled: bool
    quote: bool
    train: bool
    retention_days: int | None = Field(ge=1)
    recheck_days: int | None = Field(ge=1)
    url: Url

    @property
    def rechecks(self) -> int:
        """How often a document is looked up again while it is kept, or else in a year."""
        return (self.retention_days or 365) // self.recheck_days if self.recheck_days else 0


class YouTubeSettings(Restricted):
    recheck_days: int | None = Field(ge=1, le=28)  # or comments would lapse before their check
    daily_quota: int = Field(ge=1)
    revisit_days: int = Field(ge=0)
    channels: list[str]


class XSettings(Restricted):
    monthly_cap_usd: float | None = Field(gt=0, allow_inf_nan=False)
    usd_per_post: float = Field(gt=0)
    posts_per_day: int | None = Field(ge=10)
    query: str = Field(min_length=1, max_length=512)
    archive_pause: float = Field(ge=0)


class RedditSettings(Restricted):
    token_url: Url
    archive_url: Url
    archive_pause: float = Field(ge=0)
    archive_delay_hours: float = Field(ge=0)
    subreddits: list[Annotated[str, AfterValidator(_subreddit)]]


class WikipediaSettings(Section):
    url: str
    dumps_url: str
    pause: float | None = Field(ge=0)


class GutenbergSettings(Section):
    url: str
    pause: float = Field(ge=0)


class Settings(Section):
    contact: str | None = Field(pattern="^[ -~]*[!-~]$")  # goes in a header
    retries: Retries
    youtube: YouTubeSettings
    x: XSettings
    reddit: RedditSettings
    wikipedia: WikipediaSettings
    gutenberg: GutenbergSettings


Model = TypeVar("Model", bound=BaseModel)


def read_settings() -> Settings:
    return read_config("sources.yaml", Settings)


def read_config(name: str, model: type[Model]) -> Model:
    """The packaged YAML file of this name, with the lab's own laid over it."""
    own = config.config_file(name)
    try:
        packaged = Path(config.__file__).with_name(name)
        return model.model_validate(
            overlay(_parse(packaged.read_bytes()), _parse(own.read_bytes()))
        )
    except (yaml.YAMLError, UnicodeError) as error:
        raise BadInput(f"{own} is not valid YAML: {error}") from error
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise BadInput(f"{own}: {'; '.join(faults)}.") from None


def overlay(base: Any, changes: Any) -> Any:
    """Mappings merge key by key. Anything else, a list included, is replaced."""
    if isinstance(base, dict) and changes is None:  # a heading with nothing under it
        return base
    if not isinstance(base, dict) or not isinstance(changes, dict):
        return changes
    return base | {key: overlay(base.get(key), value) for key, value in changes.items()}


@lru_cache(maxsize=16)
def _parse(content: bytes) -> Any:
    """Each interval of a backfill reads the settings several times, and YAML is slow."""
    return yaml.safe_load(content) or {}
