"""An aggregated network in memory, as a sparse matrix, and the ego networks cut out of it."""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property
from typing import Self

import igraph
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array, vstack

from filwordnet.network.edges import Indices, window_pairs
from filwordnet.network.settings import NetworkSettings

_ROWS_AT_A_TIME = 5_000


class Graph:
    def __init__(self, words: list[str], batches: Iterable[Sequence[Indices]]) -> None:
        """`words` are sorted. A batch of edges has the places of both ends, and the weights."""
        self.words = words
        self.index = {word: number for number, word in enumerate(words)}
        shape = len(words), len(words)
        sums = [csr_array(shape, dtype=np.int32)]
        for word, other, weights in batches:
            sums.append(coo_array((weights, (word, other)), shape=shape).tocsr())
            # Adding each batch to the whole would take the square of the time.
            while len(sums) > 1 and sums[-2].nnz <= 2 * sums[-1].nnz:
                sums.append(sums.pop() + sums.pop())
        while len(sums) > 1:
            sums.append(sums.pop() + sums.pop())
        self.weights = sums[0] + sums[0].T

    @classmethod
    def of_sentences(cls, sentences: Sequence[Sequence[str]]) -> Self:
        words, tokens = np.unique([w for words in sentences for w in words], return_inverse=True)
        rows = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
        first, second = (tokens[places] for places in window_pairs(rows))
        apart = first != second
        return cls(words.tolist(), [(first[apart], second[apart], np.ones(apart.sum(), np.int64))])

    @classmethod
    def from_table(cls, table: pa.Table) -> Self:
        graph, others = cls(table["word"].to_pylist(), []), table["others"].combine_chunks()
        cells = pc.list_flatten(table["weights"]), others.flatten(), others.offsets
        graph.weights = csr_array(tuple(np.array(each) for each in cells), graph.weights.shape)
        return graph

    def to_table(self) -> pa.Table:
        others, weights = (
            pa.ListArray.from_arrays(self.weights.indptr, values)
            for values in (self.weights.indices, self.weights.data)
        )
        return pa.table({"others": others, "weights": weights, "word": pa.array(self.words, "str")})

    def among(self, words: Container[str]) -> "Graph":
        kept = [number for number, word in enumerate(self.words) if word in words]
        graph = Graph([self.words[number] for number in kept], [])
        graph.weights = self.weights[kept][:, kept] if kept else graph.weights
        return graph

    def heaviest(self, most: int) -> "Graph":
        """With at most so many edges: all of the least weight go first, and so on."""
        if self.weights.nnz <= 2 * most:
            return self
        graph, weights = Graph(self.words, []), self.weights.data
        too_light = np.partition(weights, -2 * most - 1)[-2 * most - 1]
        graph.weights = self.weights.copy()
        graph.weights.data[weights <= too_light] = 0
        graph.weights.eliminate_zeros()
        return graph

    @cached_property
    def totals(self) -> NDArray[np.int64]:
        """Each word's total weight, which stands for its frequency."""
        return self.weights.sum(1)

    def selection(self, words: Sequence[str]) -> csr_array:
        """A row for each word, with a 1 at its node if it has one."""
        found = [(row, self.index[word]) for row, word in enumerate(words) if word in self.index]
        return ones(found, (len(words), len(self.words)))

    def log_dice(self, word: str) -> tuple[Indices, Indices, NDArray[np.float32]]:
        """The word's neighbours, with the weight and logDice of each edge. 14 is the most."""
        others, weights = self._row(word)
        both = self.totals[self.index[word]] + self.totals[others]
        return others, weights, (14 + np.log2(2 * weights / both)).astype(np.float32)

    def positive_pmi(self, words: Sequence[str] | None = None, smoothing: float = 1) -> csr_array:
        """Pointwise mutual information: a row for each of these words, or else for every one.

        The columns' totals are raised to `smoothing`.
        """
        words, smoothed = self.words if words is None else words, self.totals ** float(smoothing)
        blocks = []
        for start in range(0, len(words), _ROWS_AT_A_TIME):
            rows = self.selection(words[start : start + _ROWS_AT_A_TIME]).astype(np.int32)
            edges = (rows @ self.weights).tocoo()
            ratios = edges.data * smoothed.sum() / (rows @ self.totals)[edges.row]
            edges.data = np.log(ratios / smoothed[edges.col]).clip(min=0).astype(np.float32)
            edges.eliminate_zeros()
            blocks.append(edges.tocsr())
        return vstack(blocks, "csr")

    def ego(self, word: str, settings: NetworkSettings) -> igraph.Graph:
        """The word's strongest alters and every edge among them, without the word itself."""
        alters, ties = self._alters(word, settings)
        among = np.triu(self._among(alters))
        first, second = among.nonzero()
        # igraph reads an array several times more slowly than pairs.
        ego = igraph.Graph(len(alters), zip(first.tolist(), second.tolist(), strict=True))
        ego.vs["name"] = [self.words[alter] for alter in alters.tolist()]
        ego.vs["weight"] = ties.tolist()
        ego.es["weight"] = among[first, second].tolist()
        return ego

    def _row(self, word: str) -> tuple[Indices, Indices]:
        number = self.index.get(word)
        row = slice(0) if number is None else slice(*self.weights.indptr[number : number + 2])
        return self.weights.indices[row], self.weights.data[row]

    def _alters(self, word: str, settings: NetworkSettings) -> tuple[Indices, Indices]:
        alters, ties = self._row(word)
        if not len(alters):
            return alters, ties
        strong = np.flatnonzero(ties > np.percentile(ties, settings.percentile))
        kept = np.sort(strong[np.argsort(-ties[strong], kind="stable")[: settings.max_alters]])
        return alters[kept], ties[kept]

    def _among(self, alters: Indices) -> NDArray[np.int64]:
        """SciPy's indexing would read the whole row of each alter, and those are the longest."""
        columns = self.weights.indices
        starts, stops = self.weights.indptr[alters, None], self.weights.indptr[alters + 1, None]
        rows = zip(starts.ravel().tolist(), stops.ravel().tolist(), strict=True)
        offsets = [columns[start:stop].searchsorted(alters) for start, stop in rows]
        places = np.minimum(starts + np.array(offsets, np.int64), stops - 1)
        return np.where(columns[places] == alters, self.weights.data[places], 0)


def ones(cells: list[tuple[int, int]], shape: tuple[int, int]) -> csr_array:
    places = np.array(cells, np.int32).reshape(-1, 2).T
    return csr_array((np.ones(len(cells), np.float32), tuple(places)), shape=shape)
