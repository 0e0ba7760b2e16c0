import numpy as np
import pandas as pd
import pytest
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.inter_rater import cohens_kappa

from evalkit.stats.agreement import cohen_kappa, slope_within


@pytest.mark.parametrize("table", [[[20, 5], [10, 15]], [[30, 4, 1], [9, 22, 3], [0, 12, 40]], [[1, 9], [8, 2]]])
def test_kappa_and_its_error_agree_with_statsmodels(table):
    pairs = [place for place, count in np.ndenumerate(table) for _ in range(count)]
    found, expected = cohen_kappa(*zip(*pairs, strict=True)), cohens_kappa(table)
    assert (found.value, found.error) == pytest.approx((expected.kappa, expected.std_kappa))


def test_kappa_at_its_edges():
    assert cohen_kappa(["a", "a"], ["a", "a"]) is None
    assert cohen_kappa(["a", "b"], ["a", "b"]).value == 1
    assert cohen_kappa(["a", "b", "b"], ["a", "a", "a"]).value == 0


def test_the_slope_agrees_with_statsmodels():
    draw = np.random.default_rng(0)
    strata, values = draw.choice(["a", "b", "c"], 90), draw.normal(size=90)
    outcomes = draw.random(90) < 0.4 + 0.1 * values + 0.3 * (strata == "a")
    expected = OLS(outcomes.astype(float), np.column_stack([values, pd.get_dummies(strata)])).fit(cov_type="HC3")
    found = slope_within(outcomes, values, strata)
    assert (found.value, found.error, found.p) == pytest.approx(
        (expected.params[0], expected.bse[0], expected.pvalues[0])
    )


def test_long_answers_that_are_better_are_no_bias():
    draw = np.random.default_rng(0)
    good = draw.random(600) < 0.5
    length, accepted = draw.normal(size=600) + 2 * good, good ^ (draw.random(600) < 0.1)
    assert slope_within(accepted, length, ["all"] * 600).p < 1e-9
    assert slope_within(accepted, length, good).p > 0.05


def test_there_is_no_slope_without_variety():
    assert slope_within([0, 1, 0, 1], [3, 3, 5, 5], ["a", "a", "b", "b"]) is None
