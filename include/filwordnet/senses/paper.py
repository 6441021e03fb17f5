"""The `paper` recipe: the embedding paper's method, kept faithful to serve as the baseline."""

from collections.abc import Sequence

import numpy as np

from filwordnet.corpus.sampling import Budgeted, PerSource
from filwordnet.encoder.identity import EncoderSpec, weights_id
from filwordnet.encoder.passages import Marked
from filwordnet.encoder.vectors import Vectors
from filwordnet.senses.centroids import centroids, nearest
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


class PaperRecipe:
    name: RecipeName = "paper"
    folds_forms = False
    rereads = False
    first_usages: int | None = None

    def __init__(self, settings: Settings) -> None:
        self._model = settings.encoder
        self._settings = settings.paper
        self.sampling: Budgeted | PerSource = PerSource(settings.paper.usages_per_source)
        self.synset_distance = settings.paper.synset_distance

    def encoder_spec(self) -> EncoderSpec:
        return EncoderSpec(
            model=self._model,
            weights=weights_id(self._model),
            precision="float32",
            reading=f"sentence embedding of ±{self._settings.window} words",
        )

    def load_encoder(self, spec: EncoderSpec) -> Encoder:
        from filwordnet.encoder.sentence import WindowEncoder

        return WindowEncoder(spec.source(), self._settings.window)

    def mark(self, text: str, words: Sequence[tuple[str, int, int]]) -> list[Marked]:
        return [Marked(text, start, end) for _, start, end in words]

    def is_settled(self, evidence: Evidence) -> bool:
        return False

    def append(self, known: KnownSenses, evidence: Evidence) -> Clustering:
        """Induce from the new text alone, then append each sense that is unlike the known ones."""
        from filwordnet.senses.nstep import nstep

        labels, core = evidence.earlier.copy(), np.zeros(len(evidence.earlier), bool)
        if not evidence.is_new.any():
            return Clustering(labels, core)
        vectors = evidence.vectors[evidence.is_new]
        induced = nstep(vectors, self._settings)
        means = centroids(vectors, np.where(induced.core, induced.labels, LEFT_OUT))
        targets = np.full(len(means), LEFT_OUT)
        if len(known) and len(means):
            above = np.nextafter(np.float32(self._settings.append_threshold), 1)
            targets = nearest(means, known.centroids, float(above))
        is_appended = targets == LEFT_OUT
        targets[is_appended] = len(known) + np.arange(is_appended.sum())
        # The last element serves the label LEFT_OUT.
        labels[evidence.is_new] = np.append(targets, LEFT_OUT)[induced.labels]
        core[evidence.is_new] = induced.core
        return Clustering(labels, core & (labels >= len(known)))

    def tag(self, known: KnownSenses, vectors: Vectors) -> Labels:
        return nearest(vectors, known.centroids, self._settings.tag_threshold)
