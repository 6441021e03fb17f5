"""The words around each word of the corpus, and the sense that they point to.

The encoder tags about a hundred usages of a word, too few to show its collocates. The network
gives every word a vector, so those usages can teach a cheap classifier to tag all the others.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from filwordnet.corpus.bundles import filipino, forms_of, shapes_of
from filwordnet.corpus.words import as_list
from filwordnet.encoder.vectors import Vectors, unit
from filwordnet.lexicon import Lexicon
from filwordnet.lexicon.finding import find, neighbours
from filwordnet.network.edges import Indices
from filwordnet.network.graph import Graph
from filwordnet.network.tokens import node

NONE = -1
_DIMENSIONS = 128
# Ten million words of text give fewer. The lightest edges are mostly chance.
_MOST_EDGES = 5_000_000
_OFFSETS = np.array([offset for offset in range(-10, 11) if offset])
_CUES = ["before", "form", "after"]
_CUE_WEIGHT = np.float32(0.25)
# High, so that one wrongly tagged usage does not draw a whole phrase to its sense.
_RIDGE = 1.5
_LEAST_LEAD = 0.3


def word_vectors(graph: Graph) -> Vectors:
    """The network's positive pointwise mutual information, reduced by SVD."""
    from sklearn.utils.extmath import randomized_svd

    if not graph.weights.nnz:
        return np.zeros((len(graph.words), 1), np.float32)
    rank = min(_DIMENSIONS, len(graph.words))
    scores = graph.heaviest(_MOST_EDGES).positive_pmi()
    axes, strengths, _ = randomized_svd(scores, rank, n_iter=3, random_state=0)
    return unit(axes * np.sqrt(strengths)).astype(np.float32)


def tokens_of(sentences: pa.Table, lexicon: Lexicon, numbers: dict[str, int]) -> pa.Table:
    """A row for each word or phrase of the Filipino sentences but the stop words.

    `word` is its headword's number, or NONE. The cues are hashes of the forms at and beside it.
    """
    sentences = filipino(sentences)
    forms = forms_of(sentences)
    found = find(lexicon, forms)
    entries = as_list(found.entries)
    is_kept = np.array([word in numbers or bool(node(word)) for word in entries], bool)
    words, rows, firsts, lasts = (column[is_kept[found.numbers]] for column in found[1:])
    hashes = np.array([*(crc32(form.encode()) for form in forms.distinct), 0], np.uint32)
    before, after = neighbours(forms)
    return pa.table(
        {
            "sentence": sentences["id"].take(rows),
            "document": sentences["document"].take(rows),
            "source": sentences["source"].take(rows),
            "year": pc.year(sentences["published"]).take(rows),
            "word": np.array([numbers.get(word, NONE) for word in entries], np.int32)[words],
            "capitalised": shapes_of(sentences)[firsts] == b"C",
            "before": hashes[before[firsts]],
            "form": hashes[forms.numbers[firsts]],
            "after": hashes[after[lasts]],
        }
    )


def condensed(tokens: pa.Table, centres: Sequence[int]) -> pa.Table:
    """The sentences that have one of these words. Of the others, each word's `count` is left."""
    sentences = tokens["sentence"].to_numpy()
    rows = np.cumsum(sentences != np.roll(sentences, 1))
    is_kept = np.isin(rows, rows[np.isin(tokens["word"].to_numpy(), centres)])
    kept = tokens.filter(is_kept).append_column("count", [np.ones(is_kept.sum(), np.int64)])
    sums = tokens.filter(~is_kept).group_by(["word", "source", "year"], use_threads=False)
    rest = sums.aggregate([([], "count_all")]).rename_columns({"count_all": "count"})
    columns = [
        rest[field.name] if field.name in rest.schema.names else np.zeros(len(rest), np.int8)
        for field in kept.schema
    ]
    return pa.concat_tables([kept, pa.table(columns, kept.schema.names).cast(kept.schema)])


class Contexts(NamedTuple):
    vectors: Vectors
    cues: NDArray[np.uint32]

    @classmethod
    def at(cls, tokens: pa.Table, places: Indices, vectors: Vectors) -> Self:
        """The sum of the vectors around each place, in which nearer words weigh more."""
        sentences, words = tokens["sentence"].to_numpy(), tokens["word"].to_numpy()
        around = (places[:, None] + _OFFSETS).clip(0, len(words) - 1)
        others = words[around]
        counts = (sentences[around] == sentences[places, None]) & (others != words[places, None])
        counts &= (others != NONE) & (around == places[:, None] + _OFFSETS)
        weights = (counts / np.sqrt(abs(_OFFSETS), dtype=np.float32))[counts]
        ends = np.append(0, counts.sum(1).cumsum())
        bags = csr_array((weights, others[counts], ends), shape=(len(places), len(vectors)))
        cues = np.column_stack([tokens[cue].to_numpy()[places] for cue in _CUES])
        return cls(unit(bags @ vectors), cues)

    def take(self, rows: Indices) -> "Contexts":
        return Contexts(self.vectors[rows], self.cues[rows])

    def likeness(self, other: "Contexts") -> Vectors:
        kernel = self.vectors @ other.vectors.T
        for mine, theirs in zip(self.cues.T, other.cues.T, strict=True):
            kernel += _CUE_WEIGHT * (mine[:, None] == theirs)
        return kernel


class Tagger:
    """Kernel ridge regression from one word's contexts to its senses."""

    def __init__(self, contexts: Contexts, senses: Indices) -> None:
        self._senses = np.unique(senses)
        targets = senses[:, None] == self._senses
        self._shares = targets.mean(0)
        kernel = contexts.likeness(contexts) + _RIDGE * np.eye(len(senses))
        inverse = np.linalg.inv(kernel)
        # What the other usages say of each. One that they clearly overrule would teach an error.
        left_out = targets - inverse @ (targets - self._shares) / inverse.diagonal()[:, None]
        self.second_opinions = self._decide(left_out)
        kept = np.flatnonzero((self.second_opinions == NONE) | (self.second_opinions == senses))
        weights = np.linalg.solve(kernel[np.ix_(kept, kept)], targets[kept] - self._shares)
        self._contexts, self._weights = contexts.take(kept), weights.astype(np.float32)

    def tag(self, contexts: Contexts) -> Indices:
        """The sense of each context, or NONE where no sense has a clear lead."""
        return self._decide(contexts.likeness(self._contexts) @ self._weights + self._shares)

    def _decide(self, scores: NDArray[np.floating]) -> Indices:
        if len(self._senses) < 2:
            return np.full(len(scores), NONE)
        second, best = np.sort(scores)[:, -2:].T
        return np.where(best - second >= _LEAST_LEAD, self._senses[scores.argmax(1)], NONE)
