"""Reads `sources.yaml`. A lab's own file needs only the settings that it changes."""

from datetime import timedelta
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from filwordnet import config
from filwordnet.errors import BadInput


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
    url: str


class YouTubeSettings(Restricted):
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
    token_url: str
    archive_url: str
    archive_pause: float = Field(ge=0)
    archive_delay_hours: float = Field(ge=0)
    subreddits: list[str]

    @property
    def archive_delay(self) -> timedelta:
        return timedelta(hours=self.archive_delay_hours)


class Settings(Section):
    contact: str | None
    retries: Retries
    youtube: YouTubeSettings
    x: XSettings
    reddit: RedditSettings


Model = TypeVar("Model", bound=BaseModel)


def read_settings() -> Settings:
    return read_config("sources.yaml", Settings)


def read_config(name: str, model: type[Model]) -> Model:
    """The packaged YAML file of this name, with the lab's own laid over it."""
    own = config.config_file(name)
    try:
        layers = [_read_yaml(path) for path in {Path(config.__file__).with_name(name): 0, own: 0}]
        return model.model_validate(overlay(layers[0], layers[-1]))
    except (yaml.YAMLError, UnicodeError) as error:
        raise BadInput(f"{own} is not valid YAML: {error}") from error
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise BadInput(f"{own}: {'; '.join(faults)}.") from None


def overlay(base: Any, changes: Any) -> Any:
    """Mappings merge key by key. Anything else, a list included, is replaced."""
    if not isinstance(base, dict) or not isinstance(changes, dict):
        return changes
    return base | {key: overlay(base.get(key), value) for key, value in changes.items()}


def _read_yaml(path: Path) -> Any:
    return yaml.safe_load(path.read_bytes()) or {}
