"""From the differences between paired games to an effect and a verdict."""

from __future__ import annotations

from collections.abc import Mapping
from math import ceil, sqrt
from statistics import NormalDist
from typing import Literal

from duel_dsl.analysis.simulation.estimates import Estimate

Verdict = Literal["strong", "weak", "fair", "unclear"]

FAIR = 0.12
"""A card is fair if its effect is surely smaller than this. Ordinary cards are not all equal."""
NOTABLE = 0.06
"""Failing that, it is strong or weak if its effect is surely greater than this.

The two overlap, so that enough games settle any card."""
RISK = 0.05
"""That any one of a study's intervals misses its card's true effect."""
FEWEST_PAIRS = 30


def effect_of(differences: Mapping[float, int], risk: float) -> Estimate:
    """The mean difference, given how often each came up, with an interval that misses at that risk."""
    pairs = sum(differences.values())
    if not pairs:
        return Estimate(0, -1, 1)
    mean = sum(value * count for value, count in differences.items()) / pairs
    # One made-up pair each way keeps a few pairs that agree from looking certain.
    squares = 2 + sum((value - mean) ** 2 * count for value, count in differences.items())
    margin = NormalDist().inv_cdf(1 - risk / 2) * sqrt(squares) / pairs
    return Estimate(mean, max(mean - margin, -1), min(mean + margin, 1))


def verdict_on(effect: Estimate, pairs: int) -> Verdict:
    if pairs < FEWEST_PAIRS:
        return "unclear"
    if effect.low > -FAIR and effect.high < FAIR:
        return "fair"
    if effect.low > NOTABLE:
        return "strong"
    return "weak" if effect.high < -NOTABLE else "unclear"


def pairs_needed(effect: Estimate, pairs: int) -> int:
    """About how many pairs in all would settle it, if its effect is what it seems to be."""
    size = abs(effect.value)
    margin = max(effect.high - effect.value, effect.value - effect.low)
    wanted = max(FAIR - size, size - NOTABLE)
    # Aiming exactly at the edge would fall short half the time.
    needed = ceil(max(pairs, 1) * (margin / (0.8 * wanted)) ** 2)
    return max(needed, 2 * FEWEST_PAIRS, pairs + 1)
