"""The record that fixes a refresh's inputs, and the names of its work files."""

from functools import lru_cache
from typing import Self

import pyarrow as pa
from pydantic import BaseModel

from filwordnet.base.stored import Base
from filwordnet.corpus.prepare import read_segments, sentence_parts
from filwordnet.encoder.identity import EncoderSpec
from filwordnet.errors import FilWordNetError
from filwordnet.lexicon import Lexicon
from filwordnet.senses.recipe import Recipe, recipe_named
from filwordnet.settings import Settings
from filwordnet.storage import Store
from filwordnet.wordnet.release import Release, record_name, table_name
from filwordnet.wordnet.schema import EXAMPLES, QUOTES

PASSAGES = pa.schema(
    [
        ("usage", pa.int64()),
        ("document", pa.int64()),
        ("text", pa.string()),
        ("start", pa.int32()),
        ("stop", pa.int32()),
    ]
)
NEW_EXAMPLES = pa.unify_schemas([EXAMPLES, QUOTES])


class Plan(BaseModel):
    """Its id is a hash of its inputs, and becomes the id of the release."""

    id: str
    parent: str | None
    generation: int
    recipe: str
    settings: Settings
    encoder: EncoderSpec
    encoder_changed: bool
    word_list: list[str] | None
    choices: str  # a hash of the settings, word list and config files
    segments: list[str]  # all that are consumed once this is published
    manifests: list[str]  # those that this release is the first to consume
    new_sentences: int
    english: str | None = None  # the English wordnet that is linked to
    review_position: int = 0  # how many decisions it includes
    base: Base | None = None
    notes: list[str] = []  # what the release lacks, and why
    skipped_words: dict[str, int] = {}
    resting_words: int = 0  # known words whose new text was counted, but not examined
    embed_shards: int = 0
    sense_shards: int = 0

    @classmethod
    def read(cls, store: Store, plan_id: str) -> Self:
        name = work_file(plan_id, "plan.json")
        if not store.exists(name):
            # Publishing clears the work files; a task that is run again then finds its work done.
            name = record_name(plan_id)
        if not store.exists(name):
            raise FilWordNetError(
                f"Refresh {plan_id} was overtaken by another, which published first. Refresh again."
            )
        plan = cls.model_validate(store.read_json(name))
        plan.encoder = plan.encoder.kept_in(store)
        return plan

    def load_recipe(self) -> Recipe:
        return recipe_named(self.recipe, self.settings, self.encoder.scales)

    def load_lexicon(self, store: Store) -> Lexicon:
        return _lexicon(store, self.id)

    def parts(self, store: Store) -> list[str]:
        """The files of the sentences that it consumes, old and new."""
        consumed = set(self.segments)
        return sentence_parts(s for s in read_segments(store) if s.id in consumed)

    def load_parent(self, store: Store) -> Release | None:
        return Release.read(store, self.parent) if self.parent else None

    def parent_table(self, store: Store, name: str, schema: pa.Schema) -> pa.Table:
        """Empty if there is no parent, or it lacks the table."""
        parent = self.load_parent(store)
        return parent.optional_table(name, schema) if parent else schema.empty_table()

    def assignment_files(self, store: Store) -> list[str]:
        """A release writes only its own assignments, and refers to those of its ancestors."""
        own = [shard_file(self.id, "assignments", shard) for shard in range(self.sense_shards)]
        own += [moves_file(self.id)] if store.exists(moves_file(self.id)) else []
        parent = self.load_parent(store)
        return (parent.record["assignments"] if parent else []) + own


@lru_cache(maxsize=1)
def _lexicon(store: Store, plan_id: str) -> Lexicon:
    return Lexicon.from_table(store.read_table(table_name(plan_id, "forms")))


def work_file(plan_id: str, name: str) -> str:
    return f"builds/{plan_id}/{name}"


def moves_file(plan_id: str) -> str:
    """The assignments that reviewers changed."""
    return f"releases/{plan_id}/assignments/moves.parquet"


def shard_file(plan_id: str, table: str, shard: int) -> str:
    folder = "releases" if table == "assignments" else "builds"
    return f"{folder}/{plan_id}/{table}/{shard:04}.parquet"
