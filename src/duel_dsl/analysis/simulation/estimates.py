"""Rates and means with their 95 % confidence intervals."""

from __future__ import annotations

from collections.abc import Mapping
from math import hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


def rate(hits: int, trials: int) -> Estimate | None:
    """A rate with Wilson's score interval, which holds up near 0 and 1. None with no trials."""
    if not trials:
        return None
    centre = (hits + Z**2 / 2) / (trials + Z**2)
    margin = Z * sqrt(hits * (trials - hits) / trials + Z**2 / 4) / (trials + Z**2)
    low = centre - margin if hits else 0.0
    high = centre + margin if hits < trials else 1.0
    return Estimate(hits / trials, low, high)


def mean(counts: Mapping[int, int]) -> Estimate | None:
    """The mean of values, given how often each came up, by the normal approximation."""
    trials = sum(counts.values())
    if trials < 2:
        return None
    total = sum(value * count for value, count in counts.items())
    squares = sum(value**2 * count for value, count in counts.items())
    margin = Z * sqrt((trials * squares - total**2) / (trials**2 * (trials - 1)))
    return Estimate(total / trials, total / trials - margin, total / trials + margin)


def difference(first: Estimate | None, second: Estimate | None) -> Estimate | None:
    """The first less the second. For two rates this is Newcombe's interval."""
    if first is None or second is None:
        return None
    value = first.value - second.value
    below = hypot(first.value - first.low, second.high - second.value)
    above = hypot(first.high - first.value, second.value - second.low)
    return Estimate(value, value - below, value + above)
