import csv
from collections import Counter
from itertools import pairwise

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filwordnet.errors import BadInput
from filwordnet.keys import int_key
from filwordnet.network.layers import corpus_graph, edge_database
from filwordnet.network.tokens import nodes
from filwordnet.purge import purge_documents
from filwordnet.storage import Store

WORDS = ["aso", "pusa", "ibon", "isda", "daga", "niño", "ang", "2019", "x", "hahaha"]
SENTENCES = st.tuples(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=9).map(" ".join),
    st.sampled_from(["news", "books"]),
    st.sampled_from([2019, 2020, None]),
)


def layers(store):
    with edge_database(store) as db:
        rows = db.sql("select source, year, word, other, sum(weight) from edges group by all")
        return {tuple(key): weight for *key, weight in rows.fetchall()}


def counted_plainly(sentences):
    edges = Counter()
    for text, source, year in sentences:
        words = nodes(text)
        for place, word in enumerate(words):
            for other in words[place + 1 : place + 4]:
                edges[source, year, *sorted((word, other))] += word != other
    return +edges


def test_the_token_filters():
    text = "Ang GANDAAAAA ng bituin, hahaha! XX_URL 2nd b ihi ni Niño's, the sala't araw-araw"
    assert nodes(text) == ["gandaa", "bituin", "ihi", "niño", "sala", "araw-araw"]


@settings(max_examples=10, deadline=None)
@given(st.lists(SENTENCES, max_size=25), st.lists(st.integers(0, 25), max_size=3))
def test_several_refreshes_give_the_network_of_one(tmp_path_factory, add, sentences, cuts):
    at_once, stepwise = (Store(tmp_path_factory.mktemp("data")) for _ in range(2))
    add(at_once, sentences)
    for start, stop in pairwise([0, *sorted(cuts), 25]):
        earlier = stepwise.names("network")
        add(stepwise, sentences[start:stop])
        found = layers(stepwise)
        assert len(set(stepwise.names("network")) - set(earlier)) == 1
    assert found == layers(at_once) == counted_plainly(sentences)


@pytest.fixture
def store(tmp_path, add):
    store = Store(tmp_path / "data")
    add(store, [("aso ang pusa ibon isda daga", "news", 2019), ("pusa aso", "news", 2020)])
    add(store, [("aso pusa", "books", None), ("aso lihim", "books", 2020)])
    return store


def test_the_aggregate_sums_the_layers_within_the_window(store):
    graph = corpus_graph(store)
    assert graph.words == ["aso", "daga", "ibon", "isda", "lihim", "pusa"]
    assert graph.weights.toarray()[0].tolist() == [0, 0, 1, 1, 1, 3]


def test_a_slice_is_exported(store, run, tmp_path):
    run(store, "network", "edges", "--year", 2020, "--out", tmp_path / "edges.CSV")
    with (tmp_path / "edges.CSV").open(encoding="utf-8-sig") as file:
        rows = list(csv.reader(file))
    assert rows == [["word", "other", "weight"], ["aso", "lihim", "1"], ["aso", "pusa", "1"]]
    out = tmp_path / "edges.parquet"
    run(store, "network", "edges", "--source", "news", "--year", 2020, "--out", out)
    assert pq.read_table(out).to_pylist() == [{"word": "aso", "other": "pusa", "weight": 1}]
    assert "undated" in run(store, "network", "layers")
    with pytest.raises(BadInput, match="no source 'radio'"):
        run(store, "network", "edges", "--source", "news", "--source", "radio", "--out", out)
    with pytest.raises(BadInput, match=r"\.csv or \.parquet"):
        run(store, "network", "edges", "--out", tmp_path / "edges.txt")


def test_a_purge_takes_a_documents_edges(store):
    before = layers(store)
    purge_documents(store, [int_key("aso lihim")])
    assert not any("lihim" in str(store.read_table(name)) for name in store.names("network"))
    del before["books", 2020, "aso", "lihim"]
    assert layers(store) == before
