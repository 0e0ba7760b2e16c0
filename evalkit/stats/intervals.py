"""Intervals that need no heavy import, since every run reports one."""

from math import sqrt
from statistics import NormalDist

Z95 = NormalDist().inv_cdf(0.975)


def wilson(share: float, n: float) -> tuple[float, float]:
    """Wilson's 95% interval for a share of `n` independent trials. It keeps its width at 0 and at 1."""
    centre = share + Z95**2 / (2 * n)
    spread = Z95 * sqrt(share * (1 - share) / n + Z95**2 / (4 * n**2))
    scale = 1 + Z95**2 / n
    return (0.0 if share == 0 else (centre - spread) / scale), (1.0 if share == 1 else (centre + spread) / scale)


def percent(hits: int, n: int, name: str, *, questions: int | None = None) -> dict[str, float | None]:
    """A share in percent under `name`, with its interval. `questions` is the interval's count, if not `n`."""
    if not n:
        return dict.fromkeys((name, "ci_low", "ci_high"))
    low, high = wilson(hits / n, questions or n)
    return {name: 100 * hits / n, "ci_low": 100 * low, "ci_high": 100 * high}
