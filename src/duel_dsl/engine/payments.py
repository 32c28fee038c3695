"""Remembered answers in front of the payment solver, which is too slow to run for every card on every turn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from duel_dsl.engine.bills import Rate, most_covered, solve
from duel_dsl.engine.tokens import Handful

REMEMBERED = 200_000


class Narrowed(NamedTuple):
    """A payment seen without the kinds and exchanges that play no part, so that many prices share one solution."""

    rates: tuple[Rate, ...]
    narrow: Callable[[Sequence[int]], Handful]
    widen: Callable[[Sequence[int]], Handful]
    solved: dict[tuple[Handful, Handful], list[Handful]]


class Cashier:
    """The exchanges open to a player."""

    remembered = 0

    def __init__(self, rates: tuple[Rate, ...], kinds: int) -> None:
        self.rates, self.kinds = rates, kinds
        self.spendable = sorted({kind for rate in rates for kind, count in enumerate(rate.spend) if count})
        self._spendable_of: Callable[[Sequence[int]], Any] = itemgetter(*self.spendable) if self.spendable else len
        self._wallets: dict[Any, Wallet] = {}
        self._narrowed: dict[tuple[bool, ...], Narrowed] = {}

    def wallet(self, held: Sequence[int]) -> Wallet:
        try:
            return self._wallets[self._spendable_of(held)]
        except KeyError:
            spendable = tuple([held[kind] if kind in self.spendable else 0 for kind in range(self.kinds)])
            return self._wallets.setdefault(self._spendable_of(held), Wallet(self, spendable))

    def ways(self, price: Handful, held: Sequence[int]) -> tuple[Handful, ...]:
        return self.wallet(held)[price, tuple(map(min, price, held))]

    def without(self, last_resort: str) -> Cashier:
        """The same, if the exchanges that name this refusal could be used freely."""
        rates = (rate._replace(last_resort="") if rate.last_resort == last_resort else rate for rate in self.rates)
        return cashier(self.kinds, *rates)

    def solve(self, price: Handful, held: Handful) -> tuple[Handful, ...]:
        Cashier.remembered += 1
        if Cashier.remembered > REMEMBERED:
            self._forget()
        priced = tuple(map(bool, price))
        rates, narrow, widen, solved = self._narrowed.get(priced) or self._narrowed.setdefault(
            priced, self._narrow(priced)
        )
        problem = (narrow((*price, 0)), narrow((*held, 0)))
        if problem not in solved:
            solved[problem] = solve(rates, *problem)
        return tuple(sorted(map(widen, solved[problem])))

    def _narrow(self, priced: tuple[bool, ...]) -> Narrowed:
        involved, rates = {kind for kind in range(self.kinds) if priced[kind]}, []
        for rate in self.rates:
            if not involved.isdisjoint(rate.kinds):
                rates.append(rate)
                involved |= {kind for kind, count in enumerate(rate.spend) if count}
        kinds = sorted(involved, key=lambda kind: [(rate.spend[kind], kind in rate.kinds) for rate in rates])
        # The last entry is always 0, and stands for every kind that is left out.
        narrow = _taking([*kinds, self.kinds])
        widen = _taking([kinds.index(kind) if kind in involved else -1 for kind in range(self.kinds)])
        narrow_rates = tuple(
            rate._replace(
                spend=narrow((*rate.spend, 0)), kinds=tuple(at for at, kind in enumerate(kinds) if kind in rate.kinds)
            )
            for rate in rates
        )
        return Narrowed(narrow_rates, narrow, widen, _solved_with(narrow_rates))

    def _forget(self) -> None:
        Cashier.remembered = 0
        self._wallets.clear()
        self._narrowed.clear()
        _solved_with.cache_clear()
        cashier.cache_clear()


class Wallet(dict[tuple[Handful, Handful], tuple[Handful, ...]]):
    """For a player with given tokens to spend on exchanges: the payments, by price and the part of it that is held."""

    def __init__(self, cashier: Cashier, spendable: Handful) -> None:
        self.cashier, self.spendable = cashier, spendable
        self.cover = most_covered(cashier.rates, spendable)

    def __missing__(self, key: tuple[Handful, Handful]) -> tuple[Handful, ...]:
        ways = self[key] = self.cashier.solve(key[0], tuple(map(max, key[1], self.spendable)))
        return ways


def _taking(positions: list[int]) -> Callable[[Sequence[int]], Handful]:
    return itemgetter(*positions) if len(positions) > 1 else lambda counts: tuple([counts[at] for at in positions])


@lru_cache(maxsize=4096)
def _solved_with(rates: tuple[Rate, ...]) -> dict[tuple[Handful, Handful], list[Handful]]:
    return {}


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
