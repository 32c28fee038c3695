"""What a hand of tokens is worth, in the light of the cards that it could go toward.

This is the search's inner loop. All the cards are priced at once, a kind at a time, and what a card
lacks is one number so that the kinds add up: its tokens times `COUNT`, plus their effort.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import exp
from operator import getitem, mul
from typing import NamedTuple

from duel_dsl.bots.weights import Weights
from duel_dsl.engine.probe import Counts, Substitute

COUNT = 1 << 20
PARTS = 8
"""Effort is in such parts of an ordinary token."""
ENTRIES_KEPT = 20_000
ERRAND = 200.0
"""What a player gains by buying the card that an experiment has sent them for.

It outweighs whatever the card may do to them, short of losing the game."""
ERRAND_A_TOKEN = 1.2


class Tables:
    """What follows from the weights alone, and so can serve every decision."""

    def __init__(self, rarity: Sequence[float], weights: Weights) -> None:
        self.weights = weights
        self.effort: list[float] = [each**weights.scarcity for each in rarity]
        """By kind, how hard a token is to come by."""
        self.shares = (1, weights.runner_up, weights.runner_up**2)
        """What the best prospects count for."""
        self._columns: dict[tuple[int, Counts], _Lacking] = {}
        self._nearness: dict[int, _Nearness] = {}

    def lacking(self, kind: int, prices: Counts) -> _Lacking:
        if (column := self._columns.get((kind, prices))) is None:
            if len(self._columns) > ENTRIES_KEPT // 10:
                self._columns.clear()
            column = _Lacking(prices, self.effort[kind], self.weights.alike)
            self._columns[kind, prices] = column
        return column

    def nearness(self, wild: int) -> _Nearness:
        if wild not in self._nearness or len(self._nearness[wild]) > ENTRIES_KEPT:
            self._nearness[wild] = _Nearness(wild, self.weights.reach)
        return self._nearness[wild]


class _Lacking(dict[int, list[int]]):
    """By how many of one kind a player holds, what each card lacks in that kind."""

    def __init__(self, prices: Counts, effort: float, alike: float) -> None:
        self._prices, self._effort, self._alike = prices, effort * PARTS, alike / 2

    def __missing__(self, held: int) -> list[int]:
        effort, alike = self._effort, self._alike
        column = self[held] = [
            (n := price - held) * COUNT + min(int(effort * n * (1 + alike * (n - 1))), COUNT // 64)
            if price > held
            else 0
            for price in self._prices
        ]
        return column


class _Nearness(dict[int, float]):
    """By what a card lacks, from 1 if it can be paid for down to 0."""

    def __init__(self, wild: int, reach: float) -> None:
        self._wild, self._reach = wild, reach

    def __missing__(self, lacking: int) -> float:
        self[lacking] = exp(-self._reach * _effort(lacking, self._wild))
        return self[lacking]


def _effort(lacking: int, wild: int) -> float:
    """In ordinary tokens, when so many of those that are lacking can be paid by any means."""
    count, effort = divmod(lacking, COUNT)
    return effort / PARTS * (1 - wild / count) if count > wild else 0


class Purse(NamedTuple):
    """What a player's tokens are good for."""

    values: list[float]
    """By kind, what one is worth with no card in mind."""
    substitutes: list[tuple[int, int, int, int, int | None]]
    """Each is the kind spent, how many, the tokens covered, the uses, and the one kind covered."""

    @classmethod
    def of(cls, values: list[float], substitutes: Iterable[Substitute]) -> Purse:
        """It is an estimate: an exchange needs only the kind that it spends most of."""
        simple = []
        for spend, covers, kinds, uses in substitutes:
            only = kinds[0] if len(kinds) == 1 else None
            if any(spend):
                most = max(spend)
                simple.append((spend.index(most), most, covers, COUNT if uses < 0 else uses, only))
        return cls(values, simple)


class Market:
    def __init__(
        self,
        tables: Tables,
        purse: Purse,
        offers: Sequence[tuple[int, Counts, float]],
        fixed: float,
        errand: int | None,
    ) -> None:
        """Each offer is a card, its price, and what it is worth to be able to pay that."""
        self._tables, self._purse, self._fixed = tables, purse, fixed
        self._cards = [card for card, _, _ in offers]
        self._profits = [profit for _, _, profit in offers]
        prices = [price for _, price, _ in offers]
        self._errand = self._cards.index(errand) if errand in self._cards else None
        kinds = range(len(tables.effort))
        self._columns = list(map(tables.lacking, kinds, zip(*prices, strict=True)))
        self._values: dict[Counts, float] = {}

    def value(self, hand: Counts) -> float:
        if (value := self._values.get(hand)) is None:
            value = self._fixed + sum(map(mul, hand, self._purse.values))
            prospects = sorted(self._prospects(hand), reverse=True)
            value += sum(map(mul, prospects, self._tables.shares))
            if self._errand is not None:
                lacking, wild = self._lacking(hand)
                value -= ERRAND + ERRAND_A_TOKEN * _effort(list(lacking)[self._errand], wild)
            self._values[hand] = value
        return value

    def prospects(self, hand: Counts) -> dict[int, float]:
        """What each card is worth to a player with this hand."""
        return dict(zip(self._cards, self._prospects(hand), strict=False))

    def _prospects(self, hand: Counts) -> Iterator[float]:
        lacking, wild = self._lacking(hand)
        return map(mul, self._profits, map(self._tables.nearness(wild).__getitem__, lacking))

    def _lacking(self, hand: Counts) -> tuple[Iterator[int], int]:
        """What each card lacks, and how many tokens of any kind the exchanges make up."""
        held, wild = hand, 0
        for spent, count, covers, uses, kind in self._purse.substitutes:
            if hand[spent] >= count:
                made = covers * min(hand[spent] // count, uses)
                if kind is None:
                    wild += made
                else:
                    held = (*held[:kind], held[kind] + made, *held[kind + 1 :])
        return map(sum, zip(*map(getitem, self._columns, held))), wild  # noqa: B905 - it is faster
