"""Remembers the payment solver's answers, since it is too slow to run for every card every turn.

There are two levels. A `PaymentTable` answers a price with one look-up in a dictionary. Behind it,
the price is reduced to the kinds and exchanges that play a part, in a standard order, so that many
prices share one solution. All that is remembered follows from counts alone, and from no ruleset.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.payment_solver import Rate, most_covered, most_covered_by_kind, solve

PriceKey = tuple[int, ...]
"""By kind the price, then by kind how much of it the player holds, then a 0.

The 0 is there for `Reduction.reduce` to stand in for the kinds that it leaves out."""

Payments = tuple[Handful, ...]

MISSES_REMEMBERED = 300_000
"""After so many prices that were not in their table, all is forgotten, to keep memory flat."""
KINDS_IN_A_MISS = 10
"""A price of many kinds takes more room, so fewer of those are remembered."""

_misses = count(1)


class Reduction(NamedTuple):
    """How to see a price without the kinds and the exchanges that play no part in it."""

    rates: tuple[Rate, ...]
    reduce: Callable[[tuple[int, ...]], tuple[int, ...]]
    """From a `PriceKey` and the tokens to spend, it keeps what matters of those three parts."""
    restore: Callable[[Handful], Handful]
    """From a payment of the reduced price, it gives the real one."""
    solutions: dict[tuple[int, ...], Payments]


class ExchangeSet:
    """The exchanges that are open to a player. `exchange_set` gives the one for some rates."""

    def __init__(self, rates: tuple[Rate, ...], kinds: int) -> None:
        self.rates, self._kinds = rates, kinds
        spent = {kind for rate in rates for kind, amount in enumerate(rate.spend) if amount}
        self._spent_kinds = sorted(spent)
        # An itemgetter needs an item. With none to get, any function with one value will do.
        self._table_key: Callable[[Sequence[int]], Any] = (
            itemgetter(*sorted(spent)) if spent else len
        )
        self._tables: dict[Any, PaymentTable] = {}
        self._reductions: dict[tuple[bool, ...], Reduction] = {}

    def table(self, held: Sequence[int]) -> PaymentTable:
        """The table for all who hold as many as this of the kinds that the exchanges spend."""
        try:
            return self._tables[self._table_key(held)]
        except KeyError:
            to_spend = [
                held[kind] if kind in self._spent_kinds else 0 for kind in range(self._kinds)
            ]
            table = self._tables[self._table_key(held)] = PaymentTable(self, tuple(to_spend))
            return table

    def payments(self, price: Handful, held: Sequence[int]) -> Payments:
        return self.table(held)[(*price, *map(min, price, held), 0)]

    def without_last_resort(self, refusal: str) -> ExchangeSet:
        """The same, if the exchanges that name this refusal could be used freely."""
        rates = [
            rate._replace(last_resort="") if rate.last_resort == refusal else rate
            for rate in self.rates
        ]
        return exchange_set(self._kinds, *rates)

    def look_up(self, key: PriceKey, to_spend: Handful) -> Payments:
        """The payments for a price that is not in its table yet."""
        if not next(_misses) % (MISSES_REMEMBERED // (1 + self._kinds // KINDS_IN_A_MISS)):
            self._forget()
        priced = tuple(map(bool, key[: self._kinds]))
        rates, reduce, restore, solutions = self._reductions.get(priced) or self._reduction(priced)
        reduced = reduce(key + to_spend)
        payments = solutions.get(reduced)
        if payments is None:
            payments = solutions[reduced] = _solved(rates, reduced)
        return tuple(map(restore, payments)) if payments else ()

    def _reduction(self, priced: tuple[bool, ...]) -> Reduction:
        """An exchange plays a part if it covers a kind in the price, or one that another spends."""
        involved = {kind for kind in range(self._kinds) if priced[kind]}
        rates = []
        for rate in self.rates:
            if not involved.isdisjoint(rate.kinds):
                rates.append(rate)
                involved |= {kind for kind, spent in enumerate(rate.spend) if spent}
        self._reductions[priced] = _reduction_to(tuple(rates), frozenset(involved), self._kinds)
        return self._reductions[priced]

    def _forget(self) -> None:
        self._tables.clear()
        self._reductions.clear()
        for memory in (exchange_set, _reduction_to, _solutions_with):
            memory.cache_clear()


class PaymentTable(dict[PriceKey, Payments]):
    """The payments for each price, for a player who has given tokens to spend on exchanges.

    Its bounds on what exchanges make up are those of `most_covered` and `most_covered_by_kind`.
    """

    __slots__ = ("_look_up", "_to_spend", "cover", "cover_by_kind", "other_cover")

    def __init__(self, exchanges: ExchangeSet, to_spend: Handful) -> None:
        self._look_up, self._to_spend = exchanges.look_up, to_spend
        self.cover = most_covered(exchanges.rates, to_spend)
        self.cover_by_kind, self.other_cover = most_covered_by_kind(exchanges.rates, to_spend)

    def __missing__(self, key: PriceKey) -> Payments:
        payments = self[key] = self._look_up(key, self._to_spend)
        return payments


@lru_cache(maxsize=512)
def exchange_set(kinds: int, *rates: tuple[Handful, int, tuple[int, ...], int, str]) -> ExchangeSet:
    """The set with these rates, each given as the fields of a `Rate`."""
    tidy = []
    for spend, covers, covered_kinds, uses, last_resort in rates:
        of_tokens = sorted({kind for kind in covered_kinds if 0 <= kind < kinds})
        tidy.append(Rate(spend, covers, tuple(of_tokens), uses, last_resort))
    return ExchangeSet(tuple(tidy), kinds)


@lru_cache(maxsize=16_384)
def _reduction_to(rates: tuple[Rate, ...], involved: frozenset[int], size: int) -> Reduction:
    # Kinds are put in the order of their parts in the exchanges, so that a price in one colour
    # comes to the same as that price in another.
    def role(kind: int) -> list[tuple[int, bool]]:
        return [(rate.spend[kind], kind in rate.kinds) for rate in rates]

    kinds = sorted(sorted(involved), key=role)
    # Each reduced part ends with the key's 0, which stands for every kind that is left out.
    zero, starts = 2 * size, (0, size, 2 * size + 1)
    parts = [[*(start + kind for kind in kinds), zero] for start in starts]
    reduce = itemgetter(*(position for part in parts for position in part))
    positions = [kinds.index(kind) if kind in involved else -1 for kind in range(size)]
    reduced_rates = tuple(
        rate._replace(
            spend=(*(rate.spend[kind] for kind in kinds), 0),
            kinds=tuple(position for position, kind in enumerate(kinds) if kind in rate.kinds),
        )
        for rate in rates
    )
    return Reduction(reduced_rates, reduce, _picker(positions), _solutions_with(reduced_rates))


def _picker(positions: list[int]) -> Callable[[Handful], Handful]:
    """An itemgetter, except that it also gives a tuple for fewer than two positions."""
    if len(positions) > 1:
        return itemgetter(*positions)
    return lambda payment: tuple([payment[position] for position in positions])


@lru_cache(maxsize=4096)
def _solutions_with(rates: tuple[Rate, ...]) -> dict[tuple[int, ...], Payments]:
    """The one dictionary that all reductions to these rates share."""
    return {}


def _solved(rates: tuple[Rate, ...], reduced: tuple[int, ...]) -> Payments:
    size = len(reduced) // 3
    price, held, to_spend = reduced[:size], reduced[size:-size], reduced[-size:]
    return tuple(sorted(solve(rates, price, held, to_spend)))


class ShortfallTable(dict[int, int]):
    """By how many of one kind a player can count on, what every card still lacks in that kind.

    An entry is one long number with a byte for each card. So adding an entry for each kind prices
    all the cards at once, and only those that come out within reach need be looked up.
    """

    def __init__(self, costs: Sequence[Handful], kind: int) -> None:
        self._costs = [cost[kind] for cost in costs]
        # The cap keeps the sum within a byte. It can only understate, which lets a card through.
        self._cap = 255 // len(costs[0])

    def __missing__(self, counted_on: int) -> int:
        lacking = [
            min(cost - counted_on, self._cap) if cost > counted_on else 0 for cost in self._costs
        ]
        self[counted_on] = int.from_bytes(lacking, "little")
        return self[counted_on]
