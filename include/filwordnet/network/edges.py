"""Counts the pairs of words that stand within the paper's window of each other."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from filwordnet.corpus.bundles import filipino, forms_of
from filwordnet.network.schema import EDGES
from filwordnet.network.tokens import node

WINDOW = 3
COLUMNS = ("source", "published", "language", "forms")
Indices = NDArray[np.int64]


def window_pairs(sentences: Indices) -> tuple[Indices, Indices]:
    """The places of each word and of the next three in its sentence, given each word's sentence."""
    steps = range(1, WINDOW + 1)
    firsts = [np.flatnonzero(sentences[:-step] == sentences[step:]) for step in steps]
    seconds = [first + step for first, step in zip(firsts, steps, strict=True)]
    return np.concatenate(firsts), np.concatenate(seconds)


def edges_of(sentences: pa.Table) -> pa.Table:
    """The edges of the Filipino sentences, with a layer for each source and year."""
    sentences = filipino(sentences)
    layers, layer_of = _layers(sentences)
    forms = forms_of(sentences)
    names = [node(form) for form in forms.distinct]
    words = pa.array(sorted({name for name in names if name}), pa.string())
    numbers = pc.index_in(pa.array(names, pa.string()), words).fill_null(-1).to_numpy()
    tokens, rows = numbers[forms.numbers], np.repeat(np.arange(len(forms)), forms.lengths)
    tokens, rows = tokens[tokens >= 0], rows[tokens >= 0]
    first, second = window_pairs(rows)
    ends = np.minimum(tokens[first], tokens[second]), np.maximum(tokens[first], tokens[second])
    shape = (len(layers) + 1, len(words) + 1, len(words) + 1)
    keys = np.ravel_multi_index((layer_of[rows[first]], *ends), shape)
    keys, weights = np.unique(keys[ends[0] != ends[1]], return_counts=True)
    layer, word, other = np.unravel_index(keys, shape)
    columns = [*layers.take(layer).columns, words.take(word), words.take(other), weights]
    return pa.table(columns, schema=EDGES)


def _layers(sentences: pa.Table) -> tuple[pa.Table, Indices]:
    """The distinct sources and years, and the row of each sentence among them."""
    years = pc.year(sentences["published"]).to_pylist()
    rows: dict[tuple[str, int | None], int] = {}
    pairs = zip(sentences["source"].to_pylist(), years, strict=True)
    layer_of = np.array([rows.setdefault(pair, len(rows)) for pair in pairs], np.int64)
    layers = [{"source": source, "year": year} for source, year in rows]
    return pa.Table.from_pylist(layers, pa.schema(list(EDGES)[:2])), layer_of
