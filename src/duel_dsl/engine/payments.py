"""The ways to pay a price, solved over counts.

Each exchange in turn rewrites the bill: some tokens come off it, and what the exchange spends goes on. The payments are
the final bills that the player can meet.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from operator import gt
from typing import NamedTuple

from duel_dsl.engine.picks import check_offer
from duel_dsl.engine.tokens import Handful
from duel_dsl.limits import TOKEN_COUNT

REMEMBERED = 100_000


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


class Cashier:
    def __init__(self, rates: tuple[Rate, ...], kinds: int) -> None:
        self.rates = rates
        self.kinds = kinds
        self.spendable = sorted({kind for rate in rates for kind, count in enumerate(rate.spend) if count})
        self._plans: dict[tuple[int, ...], tuple[int, tuple[Stage, ...]]] = {}
        self._ways: dict[tuple[Handful, Handful], Sequence[Handful]] = {}

    def cover(self, held: Sequence[int]) -> int:
        """At most how many missing tokens the exchanges make up."""
        return self._plan(held)[0]

    def ways(self, price: Handful, held: Sequence[int]) -> Sequence[Handful]:
        # Tokens beyond the price change nothing unless an exchange spends them, so many hands share an answer.
        useful = list(map(min, price, held))
        for kind in self.spendable:
            useful[kind] = held[kind]
        key = (price, tuple(useful))
        ways = self._ways.get(key)
        if ways is None:
            if len(self._ways) > REMEMBERED:
                self._ways.clear()
            ways = self._ways[key] = self._solve(*key)
        return ways

    def without(self, last_resort: str) -> Cashier:
        """The same, if the exchanges that name this refusal could be used freely."""
        rates = (rate._replace(last_resort="") if rate.last_resort == last_resort else rate for rate in self.rates)
        return cashier(self.kinds, *rates)

    def _solve(self, price: Handful, held: Handful) -> list[Handful]:
        bills = {price}
        for stage in self._plan(held)[1]:
            bills = {rewritten for bill in bills for rewritten in _rewritten(bill, held, stage)}
            check_offer(len(bills))
        return sorted(bill for bill in bills if not any(map(gt, bill, held)))

    def _plan(self, held: Sequence[int]) -> tuple[int, tuple[Stage, ...]]:
        key = tuple([held[kind] for kind in self.spendable])
        if key not in self._plans:
            self._plans[key] = self._new_plan(held)
        return self._plans[key]

    def _new_plan(self, held: Sequence[int]) -> tuple[int, tuple[Stage, ...]]:
        stages: list[Stage] = []
        cover, within_reach = 0, list(held)
        covered: frozenset[int] = frozenset()
        for rate in reversed(self.rates):
            affordable = (within_reach[kind] // count for kind, count in enumerate(rate.spend) if count)
            uses = min(min(affordable, default=TOKEN_COUNT.most), rate.uses if rate.uses >= 0 else TOKEN_COUNT.most)
            if uses > 0 and rate.covers > 0:
                stages.append(Stage(rate, uses, cover, covered))
                cover += uses * rate.covers
                covered |= set(rate.kinds)
                for kind in rate.kinds:
                    within_reach[kind] += uses * rate.covers
        return cover, tuple(reversed(stages))


def _rewritten(bill: Handful, held: Handful, stage: Stage) -> list[Handful]:
    """The bills that one exchange can turn this one into, less those that later exchanges could not save."""
    rate, most_uses, cover_after, kinds_after = stage
    # Each is a bill, the uses spent on it, and how many tokens are still missing in the kinds dealt with.
    partial = [(bill, 0, 0)]
    for kind in rate.kinds:
        owed = bill[kind]
        if owed <= 0:
            continue
        missing = max(0, owed - held[kind])
        fewest = 0 if kind in kinds_after else missing
        partial = [
            ((*so_far[:kind], owed - covered, *so_far[kind + 1 :]), used + uses, still_missing)
            for so_far, used, short in partial
            for uses in range(min(most_uses - used, owed) + 1)
            for covered in range(max(uses, fewest), min(uses * rate.covers, missing if rate.last_resort else owed) + 1)
            if (still_missing := short + max(0, missing - covered)) <= cover_after
        ]
        check_offer(len(partial))
    return [
        tuple([owed + used * spent for owed, spent in zip(so_far, rate.spend, strict=True)]) if used else so_far
        for so_far, used, _ in partial
    ]


@lru_cache(maxsize=512)
def cashier(kinds: int, *rates: tuple[Handful, int, tuple[int, ...], int, str]) -> Cashier:
    tidy = (
        Rate(spend, covers, tuple(sorted({kind for kind in of if 0 <= kind < kinds})), uses, last_resort)
        for spend, covers, of, uses, last_resort in rates
    )
    return Cashier(tuple(tidy), kinds)


class Shortfalls(dict[int, int]):
    """By how many of one kind a player can count on: what every card still lacks in that kind, a byte for each card.

    Adding one entry for each kind prices all cards at once, so that only those within reach are solved.
    """

    def __init__(self, costs: Sequence[Handful], kind: int) -> None:
        self.costs = [cost[kind] for cost in costs]
        # Capping keeps the sum within a byte. It can only understate, which lets a card through to be solved.
        self.cap = 255 // len(costs[0])

    def __missing__(self, counted_on: int) -> int:
        lacking = bytes([min(cost - counted_on, self.cap) if cost > counted_on else 0 for cost in self.costs])
        self[counted_on] = int.from_bytes(lacking, "little")
        return self[counted_on]
