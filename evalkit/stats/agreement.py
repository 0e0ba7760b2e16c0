"""How well two raters agree, and whether one of them is swayed by something else."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, sqrt

import numpy as np
from numpy.typing import ArrayLike

from evalkit.stats.intervals import Z95


@dataclass(frozen=True)
class Statistic:
    value: float
    error: float

    @property
    def interval(self) -> tuple[float, float]:
        return self.value - Z95 * self.error, self.value + Z95 * self.error

    @property
    def p(self) -> float:
        """Two-sided, against a value of 0."""
        return erfc(abs(self.value) / self.error / sqrt(2)) if self.error else float(self.value == 0)


def cohen_kappa(first: ArrayLike, second: ArrayLike) -> Statistic | None:
    """Kappa with its large-sample error, or None where both raters only ever give one and the same label."""
    labels, codes = np.unique([np.asarray(first), np.asarray(second)], return_inverse=True)
    if len(labels) < 2:
        return None
    rows, columns = codes.reshape(2, -1)
    shares = np.zeros((len(labels), len(labels)))
    np.add.at(shares, (rows, columns), 1 / len(rows))
    by_first, by_second = shares.sum(axis=1), shares.sum(axis=0)
    chance = by_first @ by_second
    kappa = (np.mean(rows == columns) - chance) / (1 - chance)
    influence = np.eye(len(labels)) - (1 - kappa) * np.add.outer(by_second, by_first)
    variance = (shares * (influence - (shares * influence).sum()) ** 2).sum() / len(rows) / (1 - chance) ** 2
    return Statistic(round(float(kappa), 12), sqrt(variance))


def slope_within(outcomes: ArrayLike, values: ArrayLike, strata: Sequence[str]) -> Statistic | None:
    """The least-squares slope of outcomes on values with the stratum held fixed, and its robust (HC3) error.

    None where the values do not vary within the strata.
    """
    members = np.unique(strata, return_inverse=True)[1]
    sizes = np.bincount(members)[members]
    y, x = (np.asarray(column, float) for column in (outcomes, values))
    y, x = (column - np.bincount(members, column)[members] / sizes for column in (y, x))
    y, x, sizes = (column[sizes > 1] for column in (y, x, sizes))
    if (spread := x @ x) < 1e-12 or (leverage := 1 / sizes + x**2 / spread).max() > 1 - 1e-9:
        return None
    slope = x @ y / spread
    return Statistic(float(slope), float(np.linalg.norm(x * (y - slope * x) / (1 - leverage)) / spread))
