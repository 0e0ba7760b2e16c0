import json

import numpy as np
import pytest

from evalkit.stats.intervals import wilson
from evalkit.stats.ppi import ppi_share


def test_a_worked_example():
    # Covariance 0.4 - 0.4 × 0.6 = 0.16; all 50 verdicts have variance 0.24; weight 0.16 / (1.25 × 0.24) = 8/15.
    found = ppi_share([1] * 4 + [0] * 6, [1] * 6 + [0] * 4, [1] * 24 + [0] * 16)
    assert (found.weight, found.share) == pytest.approx((8 / 15, 0.4))
    # With 34 of the other 40 accepted, the variance is 0.16, the weight 0.8, and the share 0.4 + 0.8 × (0.85 - 0.6).
    found = ppi_share([1] * 4 + [0] * 6, [1] * 6 + [0] * 4, [1] * 34 + [0] * 6)
    assert (found.weight, found.share) == pytest.approx((0.8, 0.6))


@pytest.mark.parametrize(
    ("verdicts", "others"), [([1] * 10, [1] * 50), ([0] * 4 + [1] * 6, [0, 1] * 25), ([1] * 4 + [0] * 6, [])]
)
def test_a_useless_judge_or_no_other_reply_leaves_the_labels_alone(verdicts, others):
    found = ppi_share([1] * 4 + [0] * 6, verdicts, others)
    assert (found.weight, found.share, found.low, found.high) == (0, 0.4, *wilson(0.4, 10))


@pytest.mark.parametrize(
    ("truth", "too_kind", "too_harsh", "labelled"),
    [(0.6, 0.3, 0.02, 100), (0.85, 0.5, 0.02, 100), (0.5, 0.05, 0, 50), (0.3, 0.2, 0.1, 30)],
)
def test_the_interval_covers_the_truth_with_a_biased_judge(truth, too_kind, too_harsh, labelled):
    draw = np.random.default_rng(0)
    covered, widths = [], []
    for _ in range(1000):
        right, slips = draw.random(1757) < truth, draw.random(1757)
        verdicts = np.where(right, slips >= too_harsh, slips < too_kind)
        found = ppi_share(right[:labelled], verdicts[:labelled], verdicts[labelled:])
        covered.append(found.low <= truth <= found.high)
        widths.append((found.high - found.low) / np.ptp(wilson(right[:labelled].mean(), labelled)))
    print(f"coverage {np.mean(covered):.3f}, width against the labels alone {np.mean(widths):.2f}")
    assert 0.93 <= np.mean(covered) <= 0.98
    assert np.mean(widths) < 0.95


def test_peoples_labels_correct_a_judge_that_only_matches_text(shared):
    rows = [json.loads(line) for line in (shared / "data/answers/judge_human.jsonl").read_text("utf-8").splitlines()]
    people = np.array([row["expected"] for row in rows])
    judge = np.array([any(gold in row["response"] for gold in row["gold"].split("/") if gold) for row in rows])
    draw = np.random.default_rng(0)
    samples = [np.split(draw.permutation(len(rows)), [100]) for _ in range(500)]
    found = [ppi_share(people[some], judge[some], judge[rest]) for some, rest in samples]
    mean = np.mean([one.share for one in found])
    coverage = np.mean([one.low <= people.mean() <= one.high for one in found])
    worth = np.mean([one.worth for one in found])
    print(f"people {people.mean():.3f}, judge {judge.mean():.3f}, corrected {mean:.3f}, {coverage=:.3f}, {worth=:.0f}")
    assert abs(judge.mean() - people.mean()) > 0.05
    assert mean == pytest.approx(people.mean(), abs=0.01)
    assert coverage > 0.93
    assert worth > 110
