"""Reads the sentence files in bundles of like size, so that daily files cost what large ones do."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from joblib import cpu_count

from filwordnet.corpus.parallel import in_order
from filwordnet.corpus.words import Words, as_list
from filwordnet.keys import hex_key
from filwordnet.progress import track
from filwordnet.storage import Store

Result = TypeVar("Result")
_BUNDLE_BYTES = 4_000_000  # about 30,000 sentences
# Arrow and NumPy let threads run side by side, but each bundle takes memory.
_MOST_THREADS = 4


class Bundle(NamedTuple):
    parts: list[str]
    keys: list[str]  # of its first part, its first two, and so on. A purge changes them

    def read(self, store: Store, columns: Sequence[str]) -> pa.Table:
        tables = store.each(lambda part: store.read_table(part, columns), self.parts)
        return pa.concat_tables(tables).combine_chunks()


def bundles_of(store: Store, parts: Sequence[str]) -> list[Bundle]:
    """Runs of the parts. Adding parts at the end changes no bundle but the last."""
    stored, bundles, size = store.entries("sentences"), list[Bundle](), _BUNDLE_BYTES
    for part in parts:
        if size >= _BUNDLE_BYTES:
            bundles.append(Bundle([], []))
            size = 0
        # A missing part is named when it is read.
        own = stored[part].size if part in stored else 0
        bundles[-1].parts.append(part)
        bundles[-1].keys.append(hex_key(bundles[-1].keys[-1:], part, own))
        size += own
    return bundles


def each_bundle(
    work: Callable[[Bundle], Result], bundles: Sequence[Bundle], description: str
) -> Iterator[Result]:
    """As `map`, on several cores."""
    threads = min(cpu_count(), _MOST_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        yield from track(in_order(pool, work, bundles, ahead=threads), description, len(bundles))


def filipino(sentences: pa.Table) -> pa.Table:
    return sentences.filter(pc.equal(sentences["language"], "fil"))


def forms_of(sentences: pa.Table) -> Words:
    lists = sentences["forms"].combine_chunks()
    forms, bounds = lists.flatten().dictionary_encode(), lists.offsets.to_numpy()
    return Words(as_list(forms.dictionary), forms.indices.to_numpy(), bounds - bounds[0])


def shapes_of(sentences: pa.Table) -> np.ndarray:
    """A byte for each of `forms_of`."""
    return np.frombuffer("".join(as_list(sentences["shapes"].combine_chunks())).encode(), "S1")
