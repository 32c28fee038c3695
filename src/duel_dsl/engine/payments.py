"""Remembered answers in front of the payment solver, which is too slow to run for every card on every turn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple

from duel_dsl.engine.bills import Rate, most_covered, most_covered_by_kind, solve
from duel_dsl.engine.tokens import Handful

Question = tuple[int, ...]
"""By kind the price, then by kind how much of it the player holds, then 0."""
Payments = tuple[Handful, ...]

REMEMBERED = 300_000
_answers_given = count(1)


class Narrowed(NamedTuple):
    """A payment seen without the kinds and exchanges that play no part, so that many questions share one answer."""

    rates: tuple[Rate, ...]
    narrow: Callable[[Question], Question]
    """It takes a question followed by the tokens to spend, and keeps of each of the three parts what matters."""
    widen: Callable[[Handful], Handful]
    answers: dict[Question, Payments]


class Cashier:
    """The exchanges open to a player."""

    def __init__(self, rates: tuple[Rate, ...], kinds: int) -> None:
        self.rates, self.kinds = rates, kinds
        self.spendable = sorted(
            {kind for rate in rates for kind, spent in enumerate(rate.spend) if spent}
        )
        self._spendable_of: Callable[[Sequence[int]], Any] = (
            itemgetter(*self.spendable) if self.spendable else len
        )
        self._wallets: dict[Any, Wallet] = {}
        self._narrowed: dict[tuple[bool, ...], Narrowed] = {}

    def wallet(self, held: Sequence[int]) -> Wallet:
        try:
            return self._wallets[self._spendable_of(held)]
        except KeyError:
            to_spend = tuple(
                [held[kind] if kind in self.spendable else 0 for kind in range(self.kinds)]
            )
            return self._wallets.setdefault(self._spendable_of(held), Wallet(self, to_spend))

    def ways(self, price: Handful, held: Sequence[int]) -> Payments:
        return self.wallet(held)[(*price, *map(min, price, held), 0)]

    def without(self, last_resort: str) -> Cashier:
        """The same, if the exchanges that name this refusal could be used freely."""
        rates = (
            rate._replace(last_resort="") if rate.last_resort == last_resort else rate
            for rate in self.rates
        )
        return cashier(self.kinds, *rates)

    def answer(self, question: Question, to_spend: Handful) -> Payments:
        if not next(_answers_given) % REMEMBERED:
            self._forget()
        priced = tuple(map(bool, question[: self.kinds]))
        rates, narrow, widen, answers = self._narrowed.get(priced) or self._narrow(priced)
        narrow_question = narrow(question + to_spend)
        payments = answers.get(narrow_question)
        if payments is None:
            payments = answers[narrow_question] = _solved(rates, narrow_question)
        return tuple(map(widen, payments)) if payments else ()

    def _narrow(self, priced: tuple[bool, ...]) -> Narrowed:
        involved, rates = {kind for kind in range(self.kinds) if priced[kind]}, []
        for rate in self.rates:
            if not involved.isdisjoint(rate.kinds):
                rates.append(rate)
                involved |= {kind for kind, spent in enumerate(rate.spend) if spent}
        self._narrowed[priced] = narrowed = _narrowed(tuple(rates), frozenset(involved), self.kinds)
        return narrowed

    def _forget(self) -> None:
        self._wallets.clear()
        self._narrowed.clear()
        for memory in (cashier, _narrowed, _answers_with):
            memory.cache_clear()


class Wallet(dict[Question, Payments]):
    """The payments open to a player who has given tokens to spend on exchanges."""

    __slots__ = ("answer", "cover", "cover_by_kind", "other_cover", "to_spend")

    def __init__(self, cashier: Cashier, to_spend: Handful) -> None:
        self.answer, self.to_spend = cashier.answer, to_spend
        self.cover = most_covered(cashier.rates, to_spend)
        self.cover_by_kind, self.other_cover = most_covered_by_kind(cashier.rates, to_spend)

    def __missing__(self, question: Question) -> Payments:
        payments = self[question] = self.answer(question, self.to_spend)
        return payments


@lru_cache(maxsize=16_384)
def _narrowed(rates: tuple[Rate, ...], involved: frozenset[int], size: int) -> Narrowed:
    kinds = sorted(
        sorted(involved),
        key=lambda kind: [(rate.spend[kind], kind in rate.kinds) for rate in rates],
    )
    # Each part ends with the question's 0, which stands for every kind that is left out.
    narrow = itemgetter(
        *(
            at
            for first in (0, size, 2 * size + 1)
            for at in (*(first + kind for kind in kinds), 2 * size)
        )
    )
    places = [kinds.index(kind) if kind in involved else -1 for kind in range(size)]
    widen = (
        itemgetter(*places) if size > 1 else lambda payment: tuple([payment[at] for at in places])
    )
    narrow_rates = tuple(
        rate._replace(
            spend=(*(rate.spend[kind] for kind in kinds), 0),
            kinds=tuple(at for at, kind in enumerate(kinds) if kind in rate.kinds),
        )
        for rate in rates
    )
    return Narrowed(narrow_rates, narrow, widen, _answers_with(narrow_rates))


@lru_cache(maxsize=4096)
def _answers_with(rates: tuple[Rate, ...]) -> dict[Question, Payments]:
    return {}


def _solved(rates: tuple[Rate, ...], parts: Question) -> Payments:
    size = len(parts) // 3
    return tuple(sorted(solve(rates, parts[:size], parts[size:-size], parts[-size:])))


@lru_cache(maxsize=512)
def cashier(kinds: int, *rates: tuple[Handful, int, tuple[int, ...], int, str]) -> Cashier:
    tidy = (
        Rate(
            spend,
            covers,
            tuple(sorted({kind for kind in of if 0 <= kind < kinds})),
            uses,
            last_resort,
        )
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
        lacking = bytes(
            [min(cost - counted_on, self.cap) if cost > counted_on else 0 for cost in self.costs]
        )
        self[counted_on] = int.from_bytes(lacking, "little")
        return self[counted_on]
