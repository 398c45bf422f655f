"""The figures that papers print, from plain numbers."""

from collections.abc import Iterable, Sequence
from statistics import geometric_mean

SHIFT_SECONDS = 1.0
CONFIDENCE = 0.95
FEWEST_TO_RESAMPLE = 5


def shifted_geometric_mean(seconds: Iterable[float]) -> float:
    return geometric_mean(time + SHIFT_SECONDS for time in seconds) - SHIFT_SECONDS


def primal_integral(
    improvements: Sequence[tuple[float, float]], best: float, limit: float
) -> float:
    """Return Berthold's gap to the best length, averaged over the time limit.

    The gap is 1 until the first route, and then the difference as a share of the greater length.
    """
    total, since, gap = 0.0, 0.0, 1.0
    for seconds, length in sorted(improvements):
        until = min(seconds, limit)
        total += gap * (until - since)
        since, gap = until, min(gap, abs(length - best) / (max(length, best) or 1))
    return (total + gap * (limit - since)) / limit


def interval_of_the_mean(differences: Sequence[float]) -> tuple[float, float] | None:
    """Return a confidence interval by the bootstrap, or None if the differences are too few."""
    import numpy as np
    from scipy.stats import bootstrap

    if len(differences) < FEWEST_TO_RESAMPLE:
        return None
    rng = np.random.default_rng(0)
    found = bootstrap(
        (differences,), np.mean, confidence_level=CONFIDENCE, method="percentile", rng=rng
    )
    return float(found.confidence_interval.low), float(found.confidence_interval.high)
