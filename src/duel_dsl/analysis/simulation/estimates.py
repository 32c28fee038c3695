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
    """By Wilson's score interval, which holds up near 0 and 1. None with nothing to go on."""
    if not trials:
        return None
    centre = (hits + Z**2 / 2) / (trials + Z**2)
    margin = Z * sqrt(hits * (trials - hits) / trials + Z**2 / 4) / (trials + Z**2)
    return Estimate(
        hits / trials, centre - margin if hits else 0.0, centre + margin if hits < trials else 1.0
    )


def mean(counts: Mapping[int, int]) -> Estimate | None:
    """Of values, each with how often it came up, by the normal approximation."""
    trials = sum(counts.values())
    if trials < 2:
        return None
    total, squares = (
        sum(value**power * count for value, count in counts.items()) for power in (1, 2)
    )
    margin = Z * sqrt((trials * squares - total**2) / (trials**2 * (trials - 1)))
    return Estimate(total / trials, total / trials - margin, total / trials + margin)


def difference(first: Estimate | None, second: Estimate | None) -> Estimate | None:
    """First less second. For two rates this is Newcombe's interval."""
    if first is None or second is None:
        return None
    value = first.value - second.value
    below = hypot(first.value - first.low, second.high - second.value)
    above = hypot(first.high - first.value, second.value - second.low)
    return Estimate(value, value - below, value + above)
