"""What a player lacks for every card at once, as one long number with a byte for each card.

There is such a number for each kind of token, and their sum rules out most cards. In a byte, each
token that is lacking counts a whole `unit`. Less than a unit is added for the kinds that make paying
more than handing over the price. So a card is within reach up to some number, and at zero its only
payment is its price.
"""

from __future__ import annotations

from collections.abc import Sequence

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.memo import Memo, make_room
from duel_dsl.engine.runtime.rates import Cover

LARGEST_BYTE = 255


class Shortfalls:
    def __init__(self, costs: Sequence[Handful]) -> None:
        self._costs_by_kind = [*zip(*costs, strict=True)]
        self._dearest = [*map(max, self._costs_by_kind)]
        most_kinds = max(1, *(len(cost) - cost.count(0) for cost in costs))
        # A unit is more than a one for each of a card's kinds.
        self._unit = most_kinds + 1
        # The cap keeps the sum within a byte. It can only understate, which lets a card through.
        self._cap = (LARGEST_BYTE // most_kinds - 1) // self._unit
        self._numbers = Memo(self._number)

    def within_reach(self, shared_cover: int) -> int:
        """The largest byte of a card that lacks no more than so many tokens."""
        return (shared_cover + 1) * self._unit - 1

    def of_kind(self, kind: int, cover: Cover, discount: int, held: int) -> int:
        """It may understate for a discount below zero, which `PriceList` leaves to the solver."""
        counted_on = min(discount + held + cover.alone, self._dearest[kind])
        plain_up_to = min(discount if cover.is_optional else discount + held, counted_on)
        return self._numbers[kind, counted_on, plain_up_to, cover.is_shared]

    def _number(self, key: tuple[int, int, int, bool]) -> int:
        kind, counted_on, plain_up_to, is_shared = key
        costs, by_cost = self._costs_by_kind[kind], {0: 0}
        make_room(len(costs))
        for cost in set(costs) - {0}:
            lacking = max(0, cost - counted_on)
            # What no exchange is left to make up counts as much as it can.
            tokens = min(lacking, self._cap) if is_shared or not lacking else self._cap
            by_cost[cost] = tokens * self._unit + (cost > plain_up_to)
        return int.from_bytes(map(by_cost.__getitem__, costs), "little")
