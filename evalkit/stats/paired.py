"""The difference between two runs on the same questions, and the correction for testing many."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from evalkit.stats.intervals import Z95

_FINEST = 20  # steps per unit, on the grid of the permutation test


@dataclass(frozen=True)
class Difference:
    mean: float
    low: float
    high: float
    p: float
    clusters: int
    test: str


def paired_difference(gains: ArrayLike, clusters: Sequence[Hashable], *, repeated: bool = False) -> Difference:
    """The mean of per-question gains in [-1, 1], its 95% interval, and a two-sided p-value against no difference.

    Questions of one cluster may depend on one another. `repeated` says that a gain is a mean over repeats.
    """
    numbers: dict[Hashable, int] = {}
    members = [numbers.setdefault(cluster, len(numbers)) for cluster in clusters]
    sums, sizes = np.bincount(members, np.asarray(gains, float)), np.bincount(members)
    independent = len(sums) == len(members) and not repeated
    quantile = Z95 if independent else stdtrit(len(sums) - 1, 0.975) if len(sums) > 1 else np.inf
    mean = float(sums.sum() / sizes.sum())
    centre, error = _adjusted_mean(sums, sizes)
    return Difference(
        mean=mean,
        low=float(np.clip(centre - quantile * error, -1, mean)),
        high=float(np.clip(centre + quantile * error, mean, 1)),
        p=sign_flip_test(sums),
        clusters=len(sums),
        test="McNemar exact" if independent else "cluster permutation",
    )


def _adjusted_mean(sums: ArrayLike, sizes: ArrayLike) -> tuple[float, float]:
    """The mean and its cluster-robust error, with one cluster added in each run's favour so that it is never 0.

    For independent questions this is Bonett and Price's adjustment.
    """
    typical = float(np.mean(np.asarray(sizes)))
    sums, sizes = np.append(sums, [typical, -typical]), np.append(sizes, [typical, typical])
    mean = float(sums.sum() / sizes.sum())
    return mean, sqrt(((sums - mean * sizes) ** 2).sum()) / float(sizes.sum())


def sign_flip_test(sums: ArrayLike) -> float:
    """The exact share of all ways to swap the runs within clusters that give as large a difference.

    With sums of -1, 0 and 1 this is McNemar's exact test. Fractions finer than 1/20 are rounded.
    """
    values = np.asarray(sums, float)
    steps = next((k for k in range(1, _FINEST) if np.allclose(values * k, np.rint(values * k))), _FINEST)
    whole = np.rint(values[values != 0] * steps).astype(int)
    smaller_side = min(whole[whole > 0].sum(), -whole[whole < 0].sum())
    chances = np.zeros(smaller_side + 1)  # of each total that one side can reach, up to the one observed
    chances[0] = 1
    for size in np.abs(whole[whole != 0]):
        chances[size:] += chances[:-size].copy()
        chances /= 2
    return min(1.0, 2 * float(chances.sum()))


def holm(p_values: ArrayLike) -> list[float]:
    """Holm's adjusted p-values. A missing one (NaN) is no test, and stays missing."""
    adjusted = np.array(p_values, float)
    tests = np.count_nonzero(~np.isnan(adjusted))
    order = np.argsort(adjusted)[:tests]
    adjusted[order] = np.minimum(1, np.maximum.accumulate(adjusted[order] * np.arange(tests, 0, -1)))
    return list(map(float, adjusted))
