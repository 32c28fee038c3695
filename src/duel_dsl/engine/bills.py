"""The ways to pay a price, solved over counts.

Each exchange in turn rewrites the bill: some tokens come off it, and what the exchange spends goes on. The payments are
the final bills that the player can meet.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from operator import add, gt
from typing import NamedTuple

from duel_dsl.engine.picks import check_offer
from duel_dsl.engine.tokens import Handful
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
    cover_after: int
    """At most how many missing tokens the later exchanges make up."""
    kinds_after: frozenset[int]
    """The kinds that they can."""


def solve(
    rates: tuple[Rate, ...], price: Handful, held: Handful, to_spend: Handful
) -> list[Handful]:
    """`held` need go no further than the price, and `to_spend` has the kinds that exchanges spend."""
    bills, held = {price}, tuple(map(max, held, to_spend))
    for stage in _stages(rates, to_spend):
        bills = {rewritten for bill in bills for rewritten in _rewritten(bill, held, stage)}
        check_offer(len(bills))
    return [bill for bill in bills if not any(map(gt, bill, held))]


def most_covered(rates: tuple[Rate, ...], held: Sequence[int]) -> int:
    """At most how many missing tokens the exchanges make up."""
    stages = _stages(rates, tuple(held))
    if not stages:
        return 0
    by_uses = stages[0].cover_after + stages[0].uses * stages[0].rate.covers
    # Each exchange may have counted on the same tokens, so also bound what each token can be worth.
    worth = [1.0] * len(held)
    for stage in stages:
        if not any(stage.rate.spend):
            return by_uses
        gain = (
            stage.rate.covers
            * max((worth[kind] for kind in stage.rate.kinds), default=0)
            / sum(stage.rate.spend)
        )
        worth = [
            max(value, gain) if spent else value
            for value, spent in zip(worth, stage.rate.spend, strict=True)
        ]
    return min(
        by_uses, int(sum(value * count for value, count in zip(worth, held, strict=True)) + 0.5)
    )


def most_covered_by_kind(rates: tuple[Rate, ...], held: Handful) -> tuple[Handful, int]:
    """Another bound: what the exchanges for one kind alone can make up in it, and what the others can in all."""
    by_kind, others = [0] * len(held), 0
    for rate, uses, _, _ in _stages(rates, held):
        if len(rate.kinds) == 1:
            by_kind[rate.kinds[0]] += uses * rate.covers
        else:
            others += uses * rate.covers
    return tuple(by_kind) if any(by_kind) else (), others


@lru_cache(maxsize=4096)
def _stages(rates: tuple[Rate, ...], held: Handful) -> tuple[Stage, ...]:
    stages: list[Stage] = []
    cover, within_reach = 0, list(held)
    covered: frozenset[int] = frozenset()
    for rate in reversed(rates):
        affordable = (
            within_reach[kind] // count for kind, count in enumerate(rate.spend) if count > 0
        )
        uses = min(
            min(affordable, default=TOKEN_COUNT.most),
            rate.uses if rate.uses >= 0 else TOKEN_COUNT.most,
        )
        if uses > 0 and rate.covers > 0:
            stages.append(Stage(rate, uses, cover, covered))
            cover += uses * rate.covers
            covered |= set(rate.kinds)
            for kind in rate.kinds:
                within_reach[kind] += uses * rate.covers
    return tuple(reversed(stages))


def _rewritten(bill: Handful, held: Handful, stage: Stage) -> list[Handful]:
    """The bills that one exchange can turn this one into, less those that later exchanges could not save."""
    rate, most_uses, cover_after, kinds_after = stage
    missing = [owed - have if owed > have else 0 for owed, have in zip(bill, held, strict=True)]
    if sum(missing) > cover_after + most_uses * rate.covers:
        return []
    # Each is a bill, the uses spent on it, and how many tokens are still missing in the kinds dealt with.
    partial = [(bill, 0, sum(missing) - sum([missing[kind] for kind in rate.kinds]))]
    for kind in rate.kinds:
        if (owed := bill[kind]) > 0:
            ways = _coverings(
                owed,
                missing[kind],
                most_uses,
                rate.covers,
                bool(rate.last_resort),
                kind in kinds_after,
            )
            check_offer(len(partial) * len(ways))
            partial = [
                ((*so_far[:kind], left, *so_far[kind + 1 :]), used + uses, short + still_missing)
                for so_far, used, short in partial
                for left, uses, still_missing in ways
                if used + uses <= most_uses and short + still_missing <= cover_after
            ]
    spent = _multiples(rate.spend, most_uses)
    return [tuple(map(add, so_far, spent[used])) for so_far, used, _ in partial]


@lru_cache(maxsize=4096)
def _coverings(
    owed: int, missing: int, most_uses: int, covers: int, last_resort: bool, covered_later: bool
) -> list[tuple[int, int, int]]:
    """The ways to use an exchange on one kind: what is then owed, the uses, and what is still missing."""
    fewest, most = 0 if covered_later else missing, missing if last_resort else owed
    check_offer(min(most_uses, most) * min(covers, most))
    return [
        (owed - covered, uses, max(0, missing - covered))
        for uses in range(min(most_uses, most) + 1)
        for covered in range(max(uses, fewest), min(uses * covers, most) + 1)
    ]


@lru_cache(maxsize=4096)
def _multiples(spend: Handful, most: int) -> list[Handful]:
    return [tuple([count * times for count in spend]) for times in range(most + 1)]
