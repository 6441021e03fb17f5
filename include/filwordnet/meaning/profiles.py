"""What is known of each sense: its own vector and, where the encoder is unsure, its company."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from filwordnet.encoder.vectors import Vectors, blocks, unit
from filwordnet.meaning.conjunctions import Conjunctions
from filwordnet.meaning.english import English
from filwordnet.network.graph import Graph, ones

# The encoder knows a sense that is this near to an English word, and not one that is this far.
_KNOWN, _UNKNOWN = 0.8, 0.5
_COMPANY = 0.7
_CONTRAST = 0.6
# In a small corpus two words may have the same few neighbours by chance, so those count for less.
_FEW_CONTEXTS = 30
# So many senses say as much of the mean of all as the English words do.
_PRIOR_SENSES = 20


@dataclass(frozen=True)
class Senses:
    """The senses that have a vector, a word's commonest first."""

    ids: list[str]
    words: list[str]
    pos: list[str]
    centroids: Vectors
    sizes: NDArray[np.int64]


@dataclass(frozen=True)
class Profiles:
    """A row for each sense."""

    own: Vectors  # its centroid, less the mean of all
    helped: Vectors  # with what its neighbours and the corpus add
    doubt: Vectors  # from 0, where the encoder knows it, to 1


class Company:
    """Which words keep company in the corpus. Rows are those of the senses."""

    def __init__(
        self, graph: Graph, conjunctions: Conjunctions, senses: Senses, english: English
    ) -> None:
        self.conjunctions = conjunctions
        words, of_sense = np.unique(senses.words, return_inverse=True)
        # Only the headwords' rows are read, as the graph may hold many times more.
        self._own = own = ones(list(enumerate(of_sense)), (len(of_sense), len(words)))
        nodes = graph.selection(words.tolist())
        weights = (nodes.astype(np.int32) @ graph.weights).astype(np.float32)
        self.frequencies = own @ (nodes @ graph.totals) + 1
        # An English word beside a Filipino one is often its translation, as in "paniki (bat)".
        headwords = set(senses.words)
        theirs = graph.selection([w if w not in headwords else "" for w in english.words])
        beside = (own @ (weights @ theirs.T)).tocoo()
        both = self.frequencies[beside.row] + (theirs @ graph.totals)[beside.col]
        beside.data = np.sqrt(2 * beside.data / both).astype(np.float32)
        self.english_beside = beside.tocsr()
        self._weights = weights @ nodes.T
        contexts = graph.positive_pmi(words.tolist(), smoothing=0.75)
        self._contexts = contexts @ nodes.T
        lengths = np.sqrt((contexts * contexts).sum(1) + _FEW_CONTEXTS)
        self._unit_contexts = diags_array(1 / lengths) @ contexts

    def around(self, vectors: Vectors) -> Vectors:
        """For each sense, the sum of the vectors of the senses that its word occurs with."""
        return self._own @ (self._contexts @ (self._own.T @ vectors))

    def together(self, left: NDArray[np.intp], right: NDArray[np.intp]) -> Vectors:
        """How much the two words of each pair occur side by side, from 0 to 1."""
        counts = self._pairwise(self._weights, None, left, right)
        return np.sqrt(2 * counts / (self.frequencies[left] + self.frequencies[right]))

    def alike(self, left: NDArray[np.intp], right: NDArray[np.intp]) -> Vectors:
        """How much they keep the same company, from 0 to 1."""
        return np.sqrt(self._pairwise(self._unit_contexts, self._unit_contexts, left, right))

    def _pairwise(
        self, rows: csr_array, others: csr_array | None, left: NDArray, right: NDArray
    ) -> Vectors:
        products = [np.empty(0)]
        for block in blocks(len(left), 2_000):
            second = self._own[right[block]]
            second = second if others is None else second @ others
            products.append(((self._own[left[block]] @ rows) * second).sum(1))
        return np.concatenate(products)


def profiles(
    senses: Senses, english: English, company: Company, derivations: Sequence[tuple[str, str]]
) -> Profiles:
    """For a rare word the encoder sees little but its letters: its family and company say more.

    And every sense of a word leans to the word's usual meaning, so it is moved away from that.
    """
    own = unit(senses.centroids)
    own = unit(own - (own.sum(0) + _PRIOR_SENSES * english.mean) / (len(own) + _PRIOR_SENSES))
    nearest = [(own[b] @ english.vectors.T).max(1) for b in blocks(len(own), len(english.words))]
    doubt = ((_KNOWN - np.concatenate(nearest)) / (_KNOWN - _UNKNOWN)).clip(0, 1)[:, None]
    commonest = {word: row for row, word in reversed(list(enumerate(senses.words)))}
    trust = np.zeros_like(doubt)
    trust[list(commonest.values())] = 1 - doubt[list(commonest.values())]
    family = _families(derivations, commonest, len(own))[[commonest[w] for w in senses.words]]
    from_family = family @ (own * trust) / (family @ trust + 0.5)
    around = unit(company.around(own * trust))
    from_company = unit(around - around.mean(0)) * around.any(1, keepdims=True)
    words = np.unique(senses.words, return_inverse=True)[1]
    sizes = csr_array((senses.sizes.clip(min=1), (words, np.arange(len(own)))))
    usual = (sizes @ own / sizes.sum(1)[:, None])[words]
    helped = own + _CONTRAST * (own - usual) + doubt * (from_family + _COMPANY * from_company)
    return Profiles(own, unit(helped).astype(np.float32), doubt[:, 0])


def _families(derivations: Sequence[tuple[str, str]], rows: dict[str, int], size: int) -> csr_array:
    """Joins the words that are one or two derivations apart."""
    steps = ones([(rows[derived], rows[base]) for derived, base in derivations], (size, size))
    steps = steps + steps.T
    kin = ((steps + steps @ steps) > 0).astype(np.float32)
    return kin - diags_array(kin.diagonal())
