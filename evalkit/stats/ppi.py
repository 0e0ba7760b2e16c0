"""Prediction-powered inference (PPI++) for a share: a judge's many verdicts, corrected by a few true labels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from evalkit.stats.intervals import wilson


@dataclass(frozen=True)
class Corrected:
    share: float
    low: float
    high: float
    weight: float  # the trust put in the judge: 0 uses the labels alone
    worth: float  # the number of labels that would give as narrow an interval without a judge


def ppi_share(labels: ArrayLike, verdicts: ArrayLike, other_verdicts: ArrayLike) -> Corrected:
    """The true share and its 95% interval, from a random sample with `labels` and `verdicts`, and the rest's verdicts.

    All hold 0 or 1. The interval is Wilson's, for the sample size that has the estimate's variance.
    """
    truth, judged, others = (np.asarray(column, float) for column in (labels, verdicts, other_verdicts))
    n, rest = len(truth), len(others)
    spread = np.append(judged, others).var()
    covariance = np.mean(truth * judged) - truth.mean() * judged.mean()
    weight = float(np.clip(covariance / ((1 + n / rest) * spread), 0, 1)) if rest and spread else 0.0
    if not weight:
        return Corrected(float(truth.mean()), *wilson(float(truth.mean()), n), weight=0.0, worth=n)
    residuals = truth - weight * judged
    share = float(np.clip(weight * others.mean() + residuals.mean(), 0, 1))
    # A small sample may show no error of the judge's by luck, so one error is assumed beyond those seen.
    variance = (residuals.var(ddof=1) + weight**2 / n) / n + weight**2 * others.var() / rest
    worth = float(np.clip(share * (1 - share) / variance, n, n + rest))
    return Corrected(share, *wilson(share, worth), weight=weight, worth=worth)
