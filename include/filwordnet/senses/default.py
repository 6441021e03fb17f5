"""The `default` recipe: vectors of the target word, split only where they are well apart."""

import logging
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtr

from filwordnet.corpus.sampling import Budgeted, PerSource
from filwordnet.encoder.fitted import fitted_files
from filwordnet.encoder.identity import EncoderSpec, fastest_precision, file_digest, weights_id
from filwordnet.encoder.passages import Marked, passages
from filwordnet.encoder.vectors import Vectors
from filwordnet.senses.centroids import by_size, relative_distances, squared_distances
from filwordnet.senses.grouping import describe, group, independent, separation
from filwordnet.senses.recipe import (
    LEFT_OUT,
    Clustering,
    Encoder,
    Evidence,
    KnownSenses,
    Labels,
    RecipeName,
)
from filwordnet.settings import Settings

log = logging.getLogger(__name__)
# More voters would resolve finer topics, and frequent words would get more senses for it.
_MOST_VOTERS = 100
# Enough for every usage that a refresh samples or carries, as a new sense may be rare.
_MOST_VOTERS_IN_APPEND = 400
# A group with a larger share of older usages was there all along, and is not new.
_OLDER_SHARE = 0.25
_CHANCE = 0.06
# Among the first usages, a group with this share of the threshold, from so many documents, may
# turn out to be a sense.
_HINT, _HINT_DOCUMENTS = 0.55, 3
_FEWEST_TO_SETTLE = 25


class DefaultRecipe:
    name: RecipeName = "default"
    folds_forms = True
    rereads = True

    def __init__(self, settings: Settings) -> None:
        self._model = settings.encoder
        self._settings = own = settings.default
        self.sampling: Budgeted | PerSource = Budgeted(
            own.min_usages,
            own.max_usages,
            own.usage_budget,
            own.usages_per_document,
            own.context_words,
            own.first_usages,
        )
        self.first_usages: int | None = own.first_usages
        self.synset_distance = own.synset_distance

    def encoder_spec(self) -> EncoderSpec:
        precision, fitted = self._settings.precision, fitted_files(self._model)
        files = "".join(f", {part} {file_digest(path)}" for part, path in fitted.items())
        return EncoderSpec(
            model=self._model,
            weights=weights_id(self._model),
            precision=fastest_precision() if precision == "auto" else precision,
            reading=f"target in {self._settings.context_words} words, last layer but one{files}",
        )

    def load_encoder(self, spec: EncoderSpec) -> Encoder:
        return _target_encoder(spec)

    def mark(self, text: str, words: Sequence[tuple[str, int, int]]) -> list[Marked]:
        return passages(text, words, self._settings.context_words)

    def is_settled(self, evidence: Evidence) -> bool:
        voters = independent(evidence.vectors, evidence.documents, _MOST_VOTERS)
        if len(voters) < _FEWEST_TO_SETTLE:
            return False
        threshold = _HINT * self._settings.split_threshold
        support = min(_HINT_DOCUMENTS, self._settings.min_sense_documents)
        return not group(
            evidence.vectors[voters], evidence.documents[voters], threshold, support
        ).any()

    def append(self, known: KnownSenses, evidence: Evidence) -> Clustering:
        labels = self._extend(known, evidence) if len(known) else self._induce(evidence)
        return Clustering(labels, labels != LEFT_OUT)

    def tag(self, known: KnownSenses, vectors: Vectors) -> Labels:
        distances = relative_distances(vectors, known)
        is_near = distances.min(1) <= self._settings.tag_threshold
        return np.where(is_near, distances.argmin(1), LEFT_OUT)

    def _vote(self, evidence: Evidence, most: int, threshold: float) -> tuple[Labels, Labels]:
        """The independent usages, and the group of each."""
        voters = independent(evidence.vectors, evidence.documents, most)
        support = self._settings.min_sense_documents
        return voters, group(
            evidence.vectors[voters], evidence.documents[voters], threshold, support
        )

    def _induce(self, evidence: Evidence) -> Labels:
        voters, groups = self._vote(evidence, _MOST_VOTERS, self._settings.split_threshold)
        means = describe(evidence.vectors[voters], groups).centroids
        labels = squared_distances(evidence.vectors, means).argmin(1)
        labels[voters] = groups
        return by_size(labels)

    def _extend(self, known: KnownSenses, evidence: Evidence) -> Labels:
        """Group new and earlier usages together, and append the groups that are really new."""
        vectors, labels = evidence.vectors, evidence.earlier.copy()
        if not evidence.is_new.any():
            return labels
        threshold = self._settings.append_threshold
        voters, groups = self._vote(evidence, _MOST_VOTERS_IN_APPEND, threshold)
        found = describe(vectors[voters], groups)
        from_known = separation(found, known).min(1)
        # Late beside the word's first build, as thin evidence is, or beside all earlier text.
        older = evidence.is_founding, ~evidence.is_new
        appended: list[int] = []
        for index in np.flatnonzero(from_known >= threshold).tolist():
            members = voters[groups == index]
            later = members[~evidence.is_founding[members]]
            if (
                evidence.is_new[later].any()
                and len(set(evidence.documents[later])) >= self._settings.min_sense_documents
                and any(_came_later(old[members], old[voters]) for old in older)
                and _leaves_most(known, labels, later, evidence.earlier)
            ):
                # A stray founding usage would date the sense too early, so those stay.
                labels[later] = len(known) + len(appended)
                appended.append(index)
        senses = KnownSenses(
            np.concatenate([known.centroids, found.centroids[appended]]),
            np.concatenate([known.sizes, found.sizes[appended]]),
        )
        undecided = labels == LEFT_OUT
        labels[undecided] = self.tag(senses, vectors[undecided])
        return labels


@lru_cache(maxsize=1)
def _target_encoder(spec: EncoderSpec) -> Encoder:
    """Loaded once for all the shards that one process embeds."""
    from filwordnet.encoder.target import TargetEncoder

    source = spec.source()
    if "space" not in (fitted := fitted_files(source)):
        log.warning("%s has no fitted space. A refresh fits one; see docs/finetuning.md.", source)
    return TargetEncoder(source, spec.precision, fitted)


def _came_later(in_group: NDArray[np.bool_], in_all: NDArray[np.bool_]) -> bool:
    """Whether a group has few older usages, and fewer than chance would give it."""
    by_chance = bdtr(in_group.sum(), len(in_group), in_all.mean()) if in_all.any() else 0
    return bool(in_group.mean() <= _OLDER_SHARE and by_chance <= _CHANCE)


def _leaves_most(known: KnownSenses, labels: Labels, taken: Labels, earlier: Labels) -> bool:
    """Whether each known sense keeps most of its usages, and so its meaning, if these go too."""
    is_gone = labels != earlier
    is_gone[taken] = True
    lost = np.bincount(earlier[is_gone & (earlier != LEFT_OUT)], minlength=len(known))
    return bool((2 * lost < known.sizes).all())
