"""Exchanges as they stand for one player, and bounds on what they can make up."""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.limits import TOKEN_COUNT


class Rate(NamedTuple):
    """An exchange, as it stands for one player now."""

    spend: Handful
    covers: int
    kinds: tuple[int, ...]
    uses: int
    """Negative for any number."""
    last_resort: str


class Stage(NamedTuple):
    """An exchange, for a player who holds given tokens to spend on it."""

    rate: Rate
    uses: int
    """At most how often the player can use it."""
    cover_after: int
    """At most how many missing tokens the later exchanges make up."""
    kinds_after: frozenset[int]
    """The kinds that they can make up."""


def most_covered(stages: Sequence[Stage], held: Handful) -> int:
    """At most how many missing tokens the exchanges make up."""
    if not stages:
        return 0
    first = stages[0]
    by_uses = first.cover_after + first.uses * first.rate.covers
    # Each exchange may have counted on the same tokens, so also bound what a token can be worth.
    worth = [1.0] * len(held)
    for rate, _, _, _ in stages:
        if not any(rate.spend):
            return by_uses
        best_covered = max((worth[kind] for kind in rate.kinds), default=0)
        gain = rate.covers * best_covered / sum(rate.spend)
        for kind, spent in enumerate(rate.spend):
            if spent:
                worth[kind] = max(worth[kind], gain)
    # The half keeps an error of rounding from making the bound too tight.
    by_worth = int(sum(map(mul, worth, held)) + 0.5)
    return min(by_uses, by_worth)


def most_covered_by_kind(stages: Sequence[Stage], held: Handful) -> tuple[Handful, int]:
    """A second bound, in two parts.

    The first has, for each kind, what the exchanges for that kind alone can make up, and is empty
    if there are none. The second is what the other exchanges can make up in all.
    """
    by_kind, others = [0] * len(held), 0
    for rate, uses, _, _ in stages:
        if len(rate.kinds) == 1:
            by_kind[rate.kinds[0]] += uses * rate.covers
        else:
            others += uses * rate.covers
    return tuple(by_kind) if any(by_kind) else (), others


def stages_of(rates: tuple[Rate, ...], held: Handful) -> tuple[Stage, ...]:
    """The exchanges that can be used at all.

    They are gone through from the last, since a later one can supply what an earlier one spends.
    """
    stages: list[Stage] = []
    cover, within_reach = 0, list(held)
    covered: frozenset[int] = frozenset()
    for rate in reversed(rates):
        bounds = [within_reach[kind] // count for kind, count in enumerate(rate.spend) if count > 0]
        affordable = min(bounds, default=TOKEN_COUNT.most)
        uses = min(affordable, rate.uses if rate.uses >= 0 else TOKEN_COUNT.most)
        if uses > 0 and rate.covers > 0:
            stages.append(Stage(rate, uses, cover, covered))
            cover += uses * rate.covers
            covered |= set(rate.kinds)
            for kind in rate.kinds:
                within_reach[kind] += uses * rate.covers
    return tuple(reversed(stages))
