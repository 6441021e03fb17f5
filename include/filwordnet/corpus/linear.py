"""What the letter model and the tagger share: sums of the weights of each word's features."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array


class Weights:
    """A row of weights for each named feature."""

    def __init__(self, features: np.ndarray, rows: np.ndarray) -> None:
        self._features, self._rows = pa.array(features, pa.string()), rows

    def sums(self, words: pa.ListArray) -> np.ndarray:
        """A row for each word, given as the names of its features. Unknown ones weigh nothing."""
        numbers = pc.index_in(words.values, self._features)
        known = numbers.is_valid().to_numpy(zero_copy_only=False).astype(self._rows.dtype)
        cells = known, numbers.fill_null(0).to_numpy(), words.offsets.to_numpy()
        return csr_array(cells, (len(words), len(self._rows))) @ self._rows
