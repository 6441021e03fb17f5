import numpy as np
from scipy.sparse import csr_array

from filwordnet.encoder.vectors import unit
from filwordnet.network.change import context_shift, rise


def test_a_word_in_new_company_stands_out_though_every_word_has_drifted():
    random = np.random.default_rng(0)
    vectors = unit(random.normal(size=(300, 32))).astype(np.float32)
    company = random.dirichlet(np.full(300, 0.05), 200)
    documents = random.integers(10, 80, 200)
    later = 0.7 * company + 0.3 * random.dirichlet(np.full(300, 0.05))
    later[7] = 0.3 * later[7] + 0.7 * company[8]
    old, new = random.multinomial(5_000, company), random.multinomial(6 * documents, later)
    assert context_shift(csr_array(old), csr_array(new), vectors, documents).argmax() == 7


def test_a_rise_is_measured_against_the_growth_of_all_words():
    scores = rise(np.array([100, 1_000, 10, 100]), np.array([10, 100, 1, 40]))
    assert scores[3] > 5 and (scores[:3] < 0).all()
