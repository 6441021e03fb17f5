"""What a recipe must supply, and the values that pass through it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol, Self, get_args

import numpy as np
from numpy.typing import NDArray

from filwordnet.corpus.sampling import Budgeted, PerSource
from filwordnet.encoder.identity import EncoderSpec
from filwordnet.encoder.passages import Marked
from filwordnet.encoder.scales import Scales
from filwordnet.encoder.vectors import Vectors
from filwordnet.errors import BadInput
from filwordnet.settings import Settings

if TYPE_CHECKING:
    from filwordnet.network.recipe import NetworkRecipe

RecipeName = Literal["default", "paper", "network"]
Labels = NDArray[np.intp]
Encoder = Callable[[Sequence[Marked]], Vectors]
LEFT_OUT = -1


@dataclass(frozen=True)
class KnownSenses:
    """One word's published senses: the mean of each one's unit vectors, and their number."""

    centroids: Vectors
    sizes: NDArray[np.intp]

    def __len__(self) -> int:
        return len(self.sizes)


NO_SENSES = KnownSenses(np.empty((0, 0), np.float32), np.empty(0, np.intp))


@dataclass(frozen=True)
class Evidence:
    """One word's usages: those new to the wordnet, and earlier ones that are looked at again."""

    vectors: Vectors
    documents: NDArray[np.int64]
    is_new: NDArray[np.bool_]
    is_founding: NDArray[np.bool_]  # among those from which the word was first induced
    earlier: Labels  # the known sense that each had, or LEFT_OUT

    @classmethod
    def first(cls, vectors: Vectors, documents: NDArray[np.int64]) -> Self:
        """The evidence for a word that has no sense yet."""
        everything = np.ones(len(vectors), bool)
        return cls(vectors, documents, everything, ~everything, np.full(len(vectors), LEFT_OUT))


@dataclass(frozen=True)
class Clustering:
    """A sense for each usage. Labels past the known senses are new ones."""

    labels: Labels
    core: NDArray[np.bool_]  # the usages that count towards their sense's centroid


class Recipe(Protocol):
    """A recipe that works on an encoder's vectors, as all but `network` do."""

    name: RecipeName
    sampling: Budgeted | PerSource
    folds_forms: bool  # whether spellings and inflections share an entry
    rereads: bool  # whether a refresh looks at earlier usages again
    first_usages: int | None  # how many are read before `is_settled` is asked; None for all
    synset_distance: float

    def encoder_spec(self) -> EncoderSpec: ...

    def load_encoder(self, spec: EncoderSpec) -> Encoder: ...

    def mark(self, text: str, words: Sequence[tuple[str, int, int]]) -> list[Marked]:
        """What the encoder is given for each (headword, start, end) of a sentence, in order."""

    def is_settled(self, evidence: Evidence) -> bool:
        """Whether these first usages show one sense so plainly that the rest need not be read."""

    def append(self, known: KnownSenses, evidence: Evidence) -> Clustering:
        """Append with Threshold. With no known senses, this is plain induction."""

    def tag(self, known: KnownSenses, vectors: Vectors) -> Labels:
        """The known sense of each usage, or LEFT_OUT on weak evidence."""


def any_recipe(name: str, settings: Settings) -> "Recipe | NetworkRecipe":
    if name != "network":
        return recipe_named(name, settings)
    from filwordnet.network.recipe import NetworkRecipe

    return NetworkRecipe(settings)


def recipe_named(name: str, settings: Settings, scales: Scales | None = None) -> Recipe:
    from filwordnet.senses.default import DefaultRecipe
    from filwordnet.senses.paper import PaperRecipe

    if name not in get_args(RecipeName):
        raise BadInput(f"There is no recipe '{name}'. Choose {' or '.join(get_args(RecipeName))}.")
    if name == "network":
        raise BadInput("The network recipe has no encoder and no vectors.")
    settings = (scales or Scales.of(settings.encoder)).applied_to(settings)
    return PaperRecipe(settings) if name == "paper" else DefaultRecipe(settings)
