import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from filwordnet.network import graph as module
from filwordnet.network.graph import Graph

WORDS = list("abcdefg")
PLACES = st.integers(0, len(WORDS) - 1)
EDGES = st.tuples(PLACES, PLACES, st.integers(1, 9)).filter(lambda edge: edge[0] != edge[1])
BATCHES = st.lists(st.lists(EDGES, max_size=8), max_size=9)


def graph_of(batches):
    return Graph(WORDS, (np.array(batch, np.int32).reshape(-1, 3).T for batch in batches))


@given(BATCHES)
def test_batches_of_any_size_add_up(batches):
    plain = np.zeros((len(WORDS),) * 2)
    for word, other, weight in (edge for batch in batches for edge in batch):
        plain[[word, other], [other, word]] += weight
    assert (graph_of(batches).weights.toarray() == plain).all()


@given(BATCHES, st.integers(1, 20))
def test_the_heaviest_edges_are_those_above_the_least_weight_that_fits(batches, most):
    plain = (graph := graph_of(batches)).weights.toarray()
    least = next(least for least in range(1_000) if (plain > least).sum() <= 2 * most)
    assert (graph.heaviest(most).weights.toarray() == plain * (plain > least)).all()


@given(BATCHES, st.lists(st.sampled_from([*WORDS, "z"]), min_size=1))
def test_mutual_information_of_some_rows_in_blocks(batches, words):
    plain = np.vstack([(graph := graph_of(batches)).weights.toarray(), np.zeros(len(WORDS))])
    columns = plain.sum(0) ** 0.75
    with np.errstate(all="ignore"):
        ratios = np.nan_to_num(plain * columns.sum() / plain.sum(1)[:, None] / columns)
    expected = np.log(ratios.clip(min=1))[[[*WORDS, "z"].index(word) for word in words]]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "_ROWS_AT_A_TIME", 2)
        assert np.allclose(graph.positive_pmi(words, 0.75).toarray(), expected, atol=1e-5)
