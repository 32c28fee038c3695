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
"""With fewer, the normal approximation is not to be trusted, and nothing is ruled out."""
USUAL_PAIRS = 400
"""About what it takes to show that a card with no effect is fair."""


def effect_of(differences: Mapping[float, int], risk: float) -> Estimate:
    """The mean difference, given how often each came up, with an interval that misses at that risk."""
    pairs = sum(differences.values())
    mean = sum(value * count for value, count in differences.items()) / max(pairs, 1)
    if pairs < FEWEST_PAIRS:
        return Estimate(mean, -1, 1)
    # One made-up pair each way keeps a few pairs that agree from looking certain.
    squares = 2 + sum((value - mean) ** 2 * count for value, count in differences.items())
    margin = NormalDist().inv_cdf(1 - risk / 2) * sqrt(squares) / pairs
    return Estimate(mean, max(mean - margin, -1), min(mean + margin, 1))


def verdict_on(effect: Estimate) -> Verdict:
    if effect.low > -FAIR and effect.high < FAIR:
        return "fair"
    if effect.low > NOTABLE:
        return "strong"
    return "weak" if effect.high < -NOTABLE else "unclear"


def pairs_needed(effect: Estimate, pairs: int) -> int:
    """About how many pairs in all would settle it, if its effect is what it seems to be."""
    if pairs < FEWEST_PAIRS:
        return USUAL_PAIRS
    size = abs(effect.value)
    margin = max(effect.high - effect.value, effect.value - effect.low)
    wanted = max(FAIR - size, size - NOTABLE)
    # Aiming exactly at the edge would fall short half the time.
    return ceil(pairs * (margin / (0.8 * wanted)) ** 2)
