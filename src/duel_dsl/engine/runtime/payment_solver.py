"""Finds the ways to pay a price, working on counts and never on single tokens.

The bill starts as the price. Each exchange in turn rewrites it: some tokens come off, and what the
exchange spends goes on. The payments are the final bills that the player can meet. A bill is
dropped as soon as it lacks more than the later exchanges could make up.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from operator import add, gt, mul
from typing import NamedTuple

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.picks import check_offer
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


def solve(
    rates: tuple[Rate, ...], price: Handful, held: Handful, to_spend: Handful
) -> list[Handful]:
    """Every payment. `held` need not go past the price, and `to_spend` is what exchanges spend."""
    bills, held = {price}, tuple(map(max, held, to_spend))
    for stage in _stages(rates, to_spend):
        bills = {rewritten for bill in bills for rewritten in _rewritten(bill, held, stage)}
        check_offer(len(bills), "fewer-payments")
    return [bill for bill in bills if not any(map(gt, bill, held))]


def most_covered(rates: tuple[Rate, ...], held: Sequence[int]) -> int:
    """At most how many missing tokens the exchanges make up."""
    stages = _stages(rates, tuple(held))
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


def most_covered_by_kind(rates: tuple[Rate, ...], held: Handful) -> tuple[Handful, int]:
    """A second bound, in two parts.

    The first has, for each kind, what the exchanges for that kind alone can make up, and is empty
    if there are none. The second is what the other exchanges can make up in all.
    """
    by_kind, others = [0] * len(held), 0
    for rate, uses, _, _ in _stages(rates, held):
        if len(rate.kinds) == 1:
            by_kind[rate.kinds[0]] += uses * rate.covers
        else:
            others += uses * rate.covers
    return tuple(by_kind) if any(by_kind) else (), others


@lru_cache(maxsize=4096)
def _stages(rates: tuple[Rate, ...], held: Handful) -> tuple[Stage, ...]:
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


def _rewritten(bill: Handful, held: Handful, stage: Stage) -> list[Handful]:
    """The bills that one exchange can make of this one, less those that could not be met."""
    rate, most_uses, cover_after, kinds_after = stage
    missing = [owed - have if owed > have else 0 for owed, have in zip(bill, held, strict=True)]
    if sum(missing) > cover_after + most_uses * rate.covers:
        return []
    missing_in_other_kinds = sum(missing) - sum([missing[kind] for kind in rate.kinds])
    # Each is a bill, the uses spent on it, and what is still missing in the kinds dealt with.
    drafts = [(bill, 0, missing_in_other_kinds)]
    last_resort = bool(rate.last_resort)
    for kind in rate.kinds:
        if (owed := bill[kind]) > 0:
            later = kind in kinds_after
            ways = _coverings(owed, missing[kind], most_uses, rate.covers, last_resort, later)
            check_offer(len(drafts) * len(ways), "fewer-payments")
            drafts = [
                ((*draft[:kind], left, *draft[kind + 1 :]), used + uses, short + still_missing)
                for draft, used, short in drafts
                for left, uses, still_missing in ways
                if used + uses <= most_uses and short + still_missing <= cover_after
            ]
    spent = _multiples(rate.spend, most_uses)
    return [tuple(map(add, draft, spent[used])) for draft, used, _ in drafts]


@lru_cache(maxsize=4096)
def _coverings(
    owed: int, missing: int, most_uses: int, covers: int, last_resort: bool, covered_later: bool
) -> list[tuple[int, int, int]]:
    """The ways to use an exchange on one kind: what is then owed, the uses, and what is missing."""
    fewest = 0 if covered_later else missing
    most = missing if last_resort else owed
    check_offer(min(most_uses, most) * min(covers, most), "fewer-payments")
    return [
        (owed - covered, uses, max(0, missing - covered))
        for uses in range(min(most_uses, most) + 1)
        for covered in range(max(uses, fewest), min(uses * covers, most) + 1)
    ]


@lru_cache(maxsize=4096)
def _multiples(spend: Handful, most: int) -> list[Handful]:
    return [tuple([count * times for count in spend]) for times in range(most + 1)]
