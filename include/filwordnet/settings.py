"""Every setting, with its default. `settings.yaml` in the config folder overrides them."""

from typing import Annotated, Literal

import yaml
from pydantic import Field, PositiveFloat, PositiveInt, ValidationError

from filwordnet.config import config_file
from filwordnet.config.section import Cosine, Section, Share
from filwordnet.errors import BadInput
from filwordnet.finetune.settings import FinetuneSettings
from filwordnet.network.settings import NetworkSettings


class WordSettings(Section):
    min_sentences: PositiveInt = 20
    min_documents: PositiveInt = 5
    name_share: Share = 0.75


class DefaultSettings(Section):
    context_words: Annotated[int, Field(ge=4, le=64)] = 24
    precision: Literal["auto", "int8", "bfloat16", "float32"] = "auto"
    min_usages: PositiveInt = 20
    max_usages: Annotated[int, Field(ge=1, le=2_000)] = 120
    first_usages: PositiveInt = 40
    usage_budget: PositiveInt = 150_000
    examined_share: PositiveFloat = 0.1
    usages_per_document: PositiveInt = 20
    split_threshold: PositiveFloat = 0.24
    append_threshold: PositiveFloat = 0.18
    min_sense_documents: Annotated[int, Field(ge=2)] = 5
    tag_threshold: PositiveFloat = 3.0
    synset_distance: Share = 0.12


class PaperSettings(Section):
    usages_per_source: PositiveInt = 1_000
    window: PositiveInt = 4
    steps: PositiveInt | Literal["dynamic"] = 3
    damping: Annotated[float, Field(ge=0.5, lt=1)] = 0.5
    purge_below: PositiveInt = 3
    trim_first: PositiveInt = 5
    trim_last: PositiveInt = 10
    append_threshold: Cosine = 0.4
    tag_threshold: Cosine = 0.63
    synset_distance: Share = 0.12


class Settings(Section):
    encoder: str = "sentence-transformers/LaBSE"
    obscene_examples: bool = False
    usages_per_shard: PositiveInt = 80_000
    words: WordSettings = WordSettings()
    default: DefaultSettings = DefaultSettings()
    paper: PaperSettings = PaperSettings()
    network: NetworkSettings = NetworkSettings()
    finetune: FinetuneSettings = FinetuneSettings()


def load_settings() -> Settings:
    path = config_file("settings.yaml")
    try:
        return Settings.model_validate(yaml.safe_load(path.read_bytes()) or {})
    except yaml.YAMLError as error:
        raise BadInput(f"{path} is not valid YAML: {error}") from error
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise BadInput(f"{path}: {'; '.join(faults)}") from error
