"""A word's usages, as a concordance and as a map."""

from functools import lru_cache
from math import inf
from typing import Literal

import numpy as np
import pyarrow as pa

from filwordnet.corpus.tokens import fold, spellings
from filwordnet.encoder.identity import EncoderSpec
from filwordnet.encoder.vectors import VectorStore, unit, unpack
from filwordnet.lexicon import Lexicon
from filwordnet.review.quotes import with_text
from filwordnet.storage import Store
from filwordnet.web.search import plain
from filwordnet.wordnet.entries import Row, Wordnet

Order = Literal["typical", "doubtful", "left", "right", "date"]
_SHOWN = ("id", "sense", "source", "published", "text", "start")
_ORDERS = {
    # A usage that the encoder has not read has no fit, and goes last.
    "typical": lambda usage: inf if usage["fit"] is None else -usage["fit"],
    "doubtful": lambda usage: (inf,) if usage["fit"] is None else (usage["margin"], usage["fit"]),
    "left": lambda usage: spellings(usage["text"][: usage["start"]].lower())[::-1],
    "right": lambda usage: spellings(usage["text"][usage["stop"] :].lower()),
    "date": lambda usage: -usage["published"].toordinal() if usage["published"] else 0,
}


def concordance(
    wordnet: Wordnet, word: str, sense: str | None, containing: str, order: Order
) -> list[Row]:
    usages = [usage for usage in wordnet.usages(word) if not sense or usage["sense"] == sense]
    found = with_text(wordnet.release.store, usages)
    if containing:
        lexicon = wordnet.release.lexicon
        found = [usage for usage in found if _has(usage["text"], containing, lexicon)]
    return [
        {name: usage[name] for name in _SHOWN} | {"end": usage["stop"]}
        for usage in sorted(found, key=_ORDERS[order])
    ]


def _has(text: str, wanted: str, lexicon: Lexicon) -> bool:
    """As written, or as any form of that headword."""
    words = lexicon.usages(list(map(fold, spellings(text))))
    return plain(wanted) in plain(text) or any(word == wanted for word, _, _ in words)


def usage_map(wordnet: Wordnet, word: str) -> list[Row]:
    """Each usage that has a vector, on the first two principal components, from 0 to 1."""
    store, usages = wordnet.release.store, wordnet.usages(word)
    encoder = EncoderSpec(**wordnet.release.record["encoder"]).key
    keys = tuple(usage["usage"] for usage in usages)
    places = _places(store, encoder, keys, tuple(store.names("tombstones")))
    return [
        {"id": usage["id"], "sense": usage["sense"], "x": place[0], "y": place[1]}
        for usage in usages
        if (place := places.get(usage["usage"]))
    ]


@lru_cache(maxsize=256)
def _places(
    store: Store, encoder: str, usages: tuple[int, ...], purges: object
) -> dict[int, list[float]]:
    packed = VectorStore(store, encoder).read(pa.chunked_array([usages], pa.int64()))
    if len(packed) < 3:
        return {}
    vectors = unit(unpack([packed[usage] for usage in sorted(packed)]))
    left, lengths, _ = np.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
    points = (left[:, :2] * lengths[:2]).astype(float)
    points = (points - points.min(0)) / np.ptp(points, axis=0).clip(min=1e-9)
    return dict(zip(sorted(packed), points.round(3).tolist(), strict=True))
