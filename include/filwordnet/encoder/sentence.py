"""The papers' encoder: a sentence embedding of the words around the target."""

from collections.abc import Sequence

from sentence_transformers import SentenceTransformer

from filwordnet.encoder.passages import Marked, window
from filwordnet.encoder.vectors import Vectors


class WindowEncoder:
    def __init__(self, model: str, radius: int) -> None:
        self._model = SentenceTransformer(model)
        self._radius = radius

    def __call__(self, usages: Sequence[Marked]) -> Vectors:
        windows = [window(usage, self._radius) for usage in usages]
        return self._model.encode(windows, normalize_embeddings=True, show_progress_bar=False)
