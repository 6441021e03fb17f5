import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from filwordnet.senses.recipe import LEFT_OUT, NO_SENSES, Evidence, recipe_named
from filwordnet.senses.update import known_senses, update_word
from filwordnet.settings import Settings
from tests.senses.planted import WIDTH, usages_of

RECIPE = recipe_named("default", Settings())


def induce(vectors, documents=None):
    documents = np.arange(len(vectors)) if documents is None else documents
    return RECIPE.append(NO_SENSES, Evidence.first(vectors, documents)).labels


class Word:
    """One word through several refreshes, with all its earlier usages carried."""

    def __init__(self, recipe=RECIPE):
        self.recipe, self.senses, self.usages, self.releases = recipe, [], {}, 0
        self.vectors = np.empty((0, WIDTH), np.float32)

    def refresh(self, sizes, document=None):
        vectors, _ = usages_of(sizes, seed=self.releases)
        for key in range(len(self.vectors), len(self.vectors) + len(vectors)):
            self.usages[key] = {"word": "kalat", "usage": key, "document": document or key}
            self.usages[key] |= {"sense": None, "is_new": True, "is_founding": False}
        self.vectors = np.concatenate([self.vectors, vectors])
        self.senses, changed = update_word(
            self.recipe.append,
            self.senses,
            list(self.usages.values()),
            self.vectors,
            str(self.releases),
        )
        for usage in changed:
            self.usages[usage["usage"]] = usage | {
                "is_new": False,
                "is_founding": not self.releases,
            }
        self.releases += 1
        return [sense["sense"] for sense in self.senses]


@pytest.mark.parametrize("size", [1, 2, 9, 20, 200, 3000])
def test_one_sense_stays_whole(size):
    assert not induce(usages_of([size])[0]).any()


@pytest.mark.parametrize("sizes", [[10, 10], [90, 10], [2700, 300], [50, 30, 20]])
def test_planted_senses_are_found_largest_first(sizes):
    vectors, senses = usages_of(sizes)
    labels = induce(vectors)
    assert adjusted_rand_score(senses, labels) > 0.97
    assert sorted(np.bincount(labels), reverse=True) == list(np.bincount(labels))


def test_the_order_of_usages_does_not_matter():
    vectors, _ = usages_of([300, 100], apart=0.6)
    order = np.random.default_rng(1).permutation(len(vectors))
    assert (induce(vectors)[order] == induce(vectors[order])).all()


def test_a_repeated_formula_is_no_sense():
    vectors, _ = usages_of([60, 1])
    assert not induce(np.concatenate([vectors, np.repeat(vectors[-1:], 40, 0)])).any()
    assert not induce(np.repeat(vectors[-1:], 40, 0)).any()


def test_one_document_makes_no_sense():
    vectors, senses = usages_of([60, 40])
    assert not induce(vectors, np.where(senses, -1, np.arange(100))).any()


def test_more_of_the_same_adds_no_sense():
    word = Word()
    first = word.refresh([30, 20])
    assert len(first) == 2
    assert all(word.refresh([20, 20]) == first for _ in range(5))


def test_a_new_sense_is_appended_and_needs_several_documents():
    word, other = Word(), Word()
    first = word.refresh([40])
    assert word.refresh([30, 10])[:-1] == first
    assert other.refresh([40]) == other.refresh([0, 30], document=-1)


def test_a_new_sense_is_still_found_after_many_refreshes():
    word = Word()
    assert {len(word.refresh([size])) for size in (20, 100, 100, 100)} == {1}
    assert len(word.refresh([20, 20])) == 2


def test_thin_evidence_adds_up():
    word = Word()
    word.refresh([40])
    assert [len(word.refresh([5, 3])) for _ in range(4)][::3] == [1, 2]


def test_tagging_declines_what_is_like_no_sense():
    word = Word()
    word.refresh([40, 30])
    known = known_senses(word.senses)
    assert RECIPE.tag(known, usages_of([2, 2], seed=9)[0]).tolist() == [0, 0, 1, 1]
    assert RECIPE.tag(known, np.eye(WIDTH, dtype=np.float32)[:1]).tolist() == [LEFT_OUT]


@settings(max_examples=30)
@given(st.lists(st.lists(st.integers(0, 25), min_size=3, max_size=3).filter(any), max_size=4))
def test_refreshes_keep_ids_and_centroids_match_their_usages(refreshes):
    word, ids = Word(), []
    for sizes in refreshes:
        before, ids = ids, word.refresh(sizes)
        assert ids[: len(before)] == before and len(set(ids)) == len(ids)
        for sense in word.senses:
            own = word.vectors[[u["sense"] == sense["sense"] for u in word.usages.values()]]
            assert sense["size"] == len(own) > 0
            assert np.allclose(sense["centroid"], own.mean(0), atol=1e-5)
