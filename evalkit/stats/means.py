"""Student's 95% intervals, for the few values that repeats or problems give."""

from collections.abc import Sequence
from math import nan, sqrt
from statistics import fmean, variance

from scipy.special import stdtrit


def interval_over_repeats(scores: Sequence[float], baseline: Sequence[float] | None = None) -> tuple[float, float]:
    """Student's 95% interval of a mean, or Welch's of its lead over a baseline. It needs two repeats of each."""
    samples = [scores] if baseline is None else [scores, baseline]
    if min(map(len, samples)) < 2:
        return nan, nan
    centre = fmean(scores) - (fmean(baseline) if baseline else 0)
    errors = [variance(sample) / len(sample) for sample in samples]
    if not any(errors):
        return centre, centre
    freedom = sum(errors) ** 2 / sum(error**2 / (len(own) - 1) for error, own in zip(errors, samples, strict=True))
    return _around(centre, sqrt(sum(errors)), freedom)


def interval_over_problems(changes: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """The 95% interval of a total gain, had the exam drawn other problems like these: a ratio estimate's, paired.

    Each change is a problem's gain, and its share of the exam's points.
    """
    gain, n = sum(change for change, _ in changes), len(changes)
    squares = sum((change - gain * share) ** 2 for change, share in changes)
    return _around(gain, sqrt(squares * n / (n - 1)), n - 1) if n > 1 and squares > 1e-9 else (nan, nan)


def _around(centre: float, error: float, freedom: float) -> tuple[float, float]:
    half = float(stdtrit(freedom, 0.975)) * error
    return centre - half, centre + half
