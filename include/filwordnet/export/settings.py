"""The settings of `publishing.yaml`. They are no input of a release, so they change no id."""

from typing import Annotated, Any

from pydantic import Field, NonNegativeFloat, PositiveInt, StringConstraints

from filwordnet.config.section import Section, Share
from filwordnet.sources.settings import read_config


class Identity(Section):
    # WN-LMF begins every XML id with it.
    id: Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$")]
    title: str
    authors: Annotated[list[str], Field(min_length=1)]
    email: str
    url: str | None
    licence: str


class Limits(Section):
    lost_words: Share | None
    lost_senses: Share | None
    lost_synsets: Share | None
    more_senses_per_word: NonNegativeFloat | None
    fewer_synsets: Share | None
    fewer_links: Share | None
    fewer_sentences: Share | None
    lower_gold_score: Share | None


class Keep(Section):
    # With fewer than two there would be no rollback.
    releases: Annotated[int, Field(ge=2)] | None
    exports: PositiveInt | None
    editions: PositiveInt | None
    from_earlier_versions: bool
    leftover_hours: NonNegativeFloat


class Publishing(Section):
    wordnet: Identity
    gate: Limits
    keep: Keep
    sources: Any  # `credits.terms_of` checks these


def read_publishing() -> Publishing:
    return read_config("publishing.yaml", Publishing)
