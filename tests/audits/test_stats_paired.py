import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import permutation_test
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from evalkit.stats.paired import holm, paired_difference, sign_flip_test


def independent(gained, lost, same):
    gains = [1] * gained + [-1] * lost + [0] * same
    return paired_difference(gains, range(len(gains)))


@given(st.integers(0, 400), st.integers(0, 400), st.integers(1, 50))
def test_independent_questions_get_mcnemars_exact_test(gained, lost, same):
    found = independent(gained, lost, same)
    assert found.test == "McNemar exact"
    assert found.p == pytest.approx(mcnemar([[same, gained], [lost, 0]], exact=True).pvalue)
    assert -1 <= found.low <= found.mean <= found.high <= 1


def test_the_interval_for_independent_questions_is_bonett_and_prices():
    gained, lost = 16 / 102, 6 / 102
    spread = 1.959964 * np.sqrt((gained + lost - (gained - lost) ** 2) / 102)
    found = independent(15, 5, 80)
    assert (found.low, found.mean, found.high) == pytest.approx((gained - lost - spread, 0.1, gained - lost + spread))


@pytest.mark.parametrize("sums", [[3, -1, 2, 2, 0, 5, -2], [1 / 3, 2 / 3, -1 / 3, 1, 1, 1 / 2], [-4, -4, -1], [2, -2]])
def test_the_permutation_test_agrees_with_scipys_enumeration(sums):
    assert sign_flip_test(sums) == pytest.approx(permutation_test([sums], np.sum, permutation_type="samples").pvalue)


def test_copies_of_a_question_from_one_paper_add_no_evidence():
    gains = [1] * 7 + [-1] * 3 + [0] * 10
    once, tenfold = paired_difference(gains, range(20)), paired_difference(gains * 10, [*range(20)] * 10)
    assert tenfold.test == "cluster permutation"
    assert tenfold.p == pytest.approx(once.p)
    assert tenfold.high - tenfold.low >= once.high - once.low


def test_a_single_paper_allows_any_difference():
    found = paired_difference([1] * 50, ["paper"] * 50)
    assert (found.low, found.high, found.p) == (-1, 1, 1)


def test_clustered_questions_keep_the_error_rates():
    draw, papers = np.random.default_rng(0), np.repeat(np.arange(40), 5)
    found, naive = [], []
    for _ in range(400):
        first, second = (draw.random(200) < draw.beta(0.5, 0.5, 40)[papers] for _ in range(2))
        found.append(paired_difference(second.astype(int) - first, papers))
        naive.append(paired_difference(second.astype(int) - first, range(200)))
    assert np.mean([one.p < 0.05 for one in found]) < 0.07
    assert 0.93 < np.mean([one.low <= 0 <= one.high for one in found]) < 0.98
    assert np.mean([one.p < 0.05 for one in naive]) > 0.15


@pytest.mark.parametrize("p_values", [[0.2], [0.01, 0.04, 0.03, 0.005], [0.5, 0.02, 0.02, 0, 1, 0.3]])
def test_holm_agrees_with_statsmodels(p_values):
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_a_missing_p_value_is_no_test():
    assert holm([0.04, np.nan, 0.01]) == pytest.approx([0.04, np.nan, 0.02], nan_ok=True)
    assert holm([]) == []
