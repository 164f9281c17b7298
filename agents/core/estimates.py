"""Means of game results, with their 95% confidence intervals."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

# The 97.5% quantile of t by degrees of freedom, and its Cornish-Fisher series for more of them.
_T_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182}
_T_SERIES = (1.95996, 2.3723, 2.8225, 2.5558, 1.5895)
_Z = 1.96


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean with the half-width of its 95% confidence interval; None for a single value."""

    mean: float
    margin: float | None
    count: int

    def __format__(self, spec: str) -> str:
        margin = "" if self.margin is None else f" ± {self.margin:{spec.lstrip('+')}}"
        return f"{self.mean:{spec}}{margin}"


def estimate(values: Sequence[float]) -> Estimate:
    count = len(values)
    margin = margin_of_mean(statistics.variance(values), count) if count > 1 else None
    return Estimate(statistics.fmean(values), margin, count)


def estimate_share(values: Sequence[float], least: float = 0, most: float = 1) -> Estimate:
    """For results within known bounds, such as 0 for a loss and 1 for a win.

    A clean sweep has no variance, yet it proves little. So the margin is at least what results
    at the far bound could cost, if they are as common as Wilson's interval allows for a result
    that was never seen.
    """
    found = estimate(values)
    if found.margin is None:
        return found
    _, unseen = wilson_interval(0, found.count)
    at_least = unseen * max(found.mean - least, most - found.mean)
    return Estimate(found.mean, max(found.margin, at_least), found.count)


def estimate_lead(leads: Sequence[float]) -> Estimate:
    """For points won, or lost if negative. What was always won could also have been lost."""
    stake = max(1, abs(leads[0])) if min(leads) == max(leads) else 1
    is_bounded = all(abs(lead) <= stake for lead in leads)
    return estimate_share(leads, -stake, stake) if is_bounded else estimate(leads)


def wilson_interval(share: float, count: int) -> tuple[float, float]:
    """The 95% interval of a share of `count` trials, which holds near 0 and 1 too."""
    spread = _Z * math.sqrt(share * (1 - share) * count + _Z**2 / 4)
    low, high = ((share * count + _Z**2 / 2 + side * spread) / (count + _Z**2) for side in (-1, 1))
    return max(low, 0), min(high, 1)


def margin_of_mean(variance: float, count: int) -> float:
    """Half the 95% interval, by Student's t: few games say less than the normal curve claims."""
    freedom = count - 1
    series = sum(term / freedom**power for power, term in enumerate(_T_SERIES))
    return _T_FOR_FEW.get(freedom, series) * math.sqrt(variance / count)
