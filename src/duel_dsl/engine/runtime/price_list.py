"""Prices every card at once, for the code that `compiler/affordability.py` writes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.card_payments import WAYS, Ways
from duel_dsl.engine.runtime.memo import ENTRY_BYTES, Memo, make_room
from duel_dsl.engine.runtime.payment_space import Digit, HandfulSet, space_for
from duel_dsl.engine.runtime.payments import ExchangeSet
from duel_dsl.engine.runtime.rates import Cover, most_covered, room_for
from duel_dsl.engine.runtime.shortfalls import Shortfalls

BYTES_IN_A_POINTER = 8
NO_DIGIT = Digit(0, 0, 0)

Entry = tuple[int, list[HandfulSet]]
"""What one kind gives a player who has some discount in it, and holds some tokens of it.

The number is that of `Shortfalls`, with one more byte that is not zero if the solver must be asked.
The list has, by card, the player's means in that kind.
"""
Entries = dict[int, list[Entry]]
"""By discount, and by tokens held."""

Prices = tuple[list[Entries], int, list[Ways | None], "Learner"]
"""What the cards cost a player who has some exchanges, and some tokens to spend on them:

- the entries of each kind;
- the largest shortfall of a card within reach;
- by card, its ways, if they are known;
- what works out the entries and the ways that are missing.

A named tuple would be slower to unpack.
"""


def prices_of(costs: Sequence[Handful], box: Handful) -> Memo[ExchangeSet, Memo[Any, Prices]]:
    """By a player's exchanges, and by what their `to_spend` picks out of the player's hand."""
    shortfalls = Shortfalls(costs)
    lists: Memo[Handful, PriceList] = Memo(partial(PriceList, costs, shortfalls, box))
    return Memo(lambda exchanges: lists[room_for(exchanges.rates, box)].prices_with(exchanges))


class PriceList:
    """The cards' costs, for every player whose exchanges need this much room."""

    def __init__(
        self, costs: Sequence[Handful], shortfalls: Shortfalls, box: Handful, room: Handful
    ) -> None:
        self._costs, self._shortfalls, self._box, self._room = costs, shortfalls, box, room
        make_room(BYTES_IN_A_POINTER * len(costs) * (len(box) + 1))
        self._spaces = spaces = [space_for(cost, room) for cost in costs]
        nowhere = [NO_DIGIT] * len(box)
        self._digits = [*zip(*[each.digits if each else nowhere for each in spaces], strict=True)]
        self._means = Memo(self._means_with)
        self._entries: defaultdict[tuple[int, Cover], Entries] = defaultdict(dict)

    def prices_with(self, exchanges: ExchangeSet) -> Memo[Any, Prices]:
        make_room(BYTES_IN_A_POINTER * len(self._costs))
        return Memo(partial(self._prices, exchanges, [None] * len(self._costs)))

    def ways(self, exchanges: ExchangeSet, card: int) -> Ways | None:
        space = self._spaces[card]
        return WAYS[space, exchanges.for_price(self._costs[card])] if space else None

    def entry(self, kind: int, cover: Cover, discount: int, held: int) -> Entry:
        entries = self._entries[kind, cover].setdefault(discount, [])
        while len(entries) <= held:
            entries.append(self._new_entry(kind, cover, discount, len(entries)))
        return entries[held]

    def _prices(self, exchanges: ExchangeSet, ways: list[Ways | None], to_spend: Any) -> Prices:
        make_room(ENTRY_BYTES * (2 + len(self._box) // 2))
        covers, shared_cover = most_covered(exchanges.rates, exchanges.as_handful(to_spend))
        entries = [*map(self._entries.__getitem__, enumerate(covers))]
        learner = Learner(self, exchanges, ways, covers)
        return entries, self._shortfalls.within_reach(shared_cover), ways, learner

    def _new_entry(self, kind: int, cover: Cover, discount: int, held: int) -> Entry:
        make_room(ENTRY_BYTES)
        shortfalls = self._shortfalls.of_kind(kind, cover, discount, held)
        if self._has_bits_for(kind, discount, held):
            return shortfalls, self._means[kind, discount, held]
        return shortfalls + (1 << 8 * len(self._costs)), []

    def _has_bits_for(self, kind: int, discount: int, held: int) -> bool:
        """A space has no bits for more than the cost, nor room for more than the box holds.

        Nor can it show a discount in a kind that exchanges spend: one could cover what was waived.
        """
        if self._room[kind]:
            return discount == 0 and held <= self._box[kind]
        return discount >= 0

    def _means_with(self, key: tuple[int, int, int]) -> list[HandfulSet]:
        kind, discount, held = key
        make_room(BYTES_IN_A_POINTER * len(self._costs))
        means = {digit: digit.means(discount, held) for digit in set(self._digits[kind])}
        return [*map(means.__getitem__, self._digits[kind])]


class Learner(NamedTuple):
    """Fills in what one player's `Prices` lack. Plain lists are faster to look into than memos."""

    price_list: PriceList
    exchanges: ExchangeSet
    known_ways: list[Ways | None]
    covers: Sequence[Cover]

    def entries(self, discounts: Iterable[int], held: Iterable[int]) -> list[Entry]:
        return [*map(self.price_list.entry, count(), self.covers, discounts, held)]

    def ways(self, card: int) -> Ways | None:
        """Or None, if the solver must be asked."""
        if self.exchanges.has_last_resort:
            return None
        found = self.known_ways[card] = self.price_list.ways(self.exchanges, card)
        return found
