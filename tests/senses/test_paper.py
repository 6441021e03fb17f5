import numpy as np
import pytest
from sklearn.cluster import AffinityPropagation
from sklearn.metrics import adjusted_rand_score

from filwordnet.senses import nstep as nstep_module
from filwordnet.senses.grouping import describe
from filwordnet.senses.nstep import nstep
from filwordnet.senses.recipe import LEFT_OUT, Evidence, recipe_named
from filwordnet.settings import PaperSettings, Settings
from tests.senses.planted import usages_of


def test_further_steps_merge_clusters():
    vectors, _ = usages_of([60, 60, 60], apart=1.5)
    counts = [nstep(vectors, PaperSettings(steps=n)).labels.max() + 1 for n in (1, 2, 3)]
    assert counts[0] > counts[1] >= counts[2]


def test_the_dynamic_variant_stops_at_the_planted_senses():
    vectors, senses = usages_of([150, 150, 150], apart=1.0)
    labels = nstep(vectors, PaperSettings(steps="dynamic")).labels
    kept = labels != LEFT_OUT
    assert adjusted_rand_score(senses[kept], labels[kept]) > 0.95


def test_purge_leaves_out_and_trim_keeps_the_nearest():
    vectors, senses = usages_of([40, 40, 2], apart=4)
    found = nstep(vectors, PaperSettings(steps=1, trim_first=7))
    assert ((found.labels == LEFT_OUT) == (senses == 2)).all()
    assert np.bincount(found.labels[found.core]).tolist() == [7, 7]


@pytest.mark.parametrize("size", [1, 2])
def test_too_few_usages_are_all_purged(size):
    assert (nstep(usages_of([size])[0], PaperSettings()).labels == LEFT_OUT).all()


def test_unconverged_propagation_is_reported_and_gives_one_sense(monkeypatch, caplog):
    def cut_short(**options):
        return AffinityPropagation(**options | {"max_iter": 30})

    monkeypatch.setattr(nstep_module, "AffinityPropagation", cut_short)
    assert not nstep(usages_of([30, 30], apart=4)[0], PaperSettings()).labels.any()
    assert "did not converge" in caplog.text


def test_only_a_sense_under_the_threshold_is_appended():
    recipe = recipe_named("paper", Settings(paper=PaperSettings(steps=1)))
    known = describe(*usages_of([30], apart=4))
    vectors, senses = usages_of([30, 30], seed=1, apart=4)
    found = recipe.append(known, Evidence.first(vectors, np.arange(60)))
    assert (found.labels == senses).all()
    assert not found.core[senses == 0].any()
