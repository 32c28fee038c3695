"""What a hand of tokens is worth, in the light of the cards that it could go toward.

This is the search's inner loop. All the cards are priced at once, a kind at a time, and what a card
lacks is one number so that the kinds add up: its tokens times `COUNT`, plus their effort.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import exp
from operator import getitem, mul
from typing import NamedTuple

from duel_dsl.bots.economy import Economy
from duel_dsl.bots.weights import Weights
from duel_dsl.engine.probe import Counts, Substitute

COUNT = 1 << 20
PARTS = 8
"""Effort is in such parts of an ordinary token."""
ENTRIES_KEPT = 20_000
ERRAND = 200.0
"""What a player gains by buying the card that an experiment has sent them for.

It outweighs whatever the card may do to them, short of losing the game."""
ERRAND_A_TOKEN = 2.5


class Tables:
    """What follows from the weights alone, and so can serve every decision."""

    def __init__(self, economy: Economy, weights: Weights) -> None:
        self.weights, self.usual_price = weights, economy.usual_price
        self.effort: list[float] = [each**weights.scarcity for each in economy.rarity]
        """By kind, how hard a token is to come by."""
        self._columns: dict[tuple[int, Counts], _Lacking] = {}
        self._nearness: dict[float, _Nearness] = {}

    def lacking(self, kind: int, prices: Counts) -> _Lacking:
        if (column := self._columns.get((kind, prices))) is None:
            if len(self._columns) > ENTRIES_KEPT // 10:
                self._columns.clear()
            column = _Lacking(prices, self.effort[kind], self.weights.alike)
            self._columns[kind, prices] = column
        return column

    def nearness(self, wild: float) -> _Nearness:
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

    def __init__(self, wild: float, reach: float) -> None:
        self._wild, self._reach = wild, reach

    def __missing__(self, lacking: int) -> float:
        self[lacking] = exp(-self._reach * _effort(lacking, self._wild))
        return self[lacking]


def _effort(lacking: int, wild: float) -> float:
    """In ordinary tokens, when so many of those that are lacking can be paid by any means."""
    count, effort = divmod(lacking, COUNT)
    return effort / PARTS * (1 - wild / count) if count > wild else 0


class Purse(NamedTuple):
    """What a player's tokens are good for."""

    values: list[float]
    """By kind, what one is worth with no card in mind."""
    substitutes: list[tuple[int, int, int, int, int | None]]
    """Each is the kind spent, how many, the tokens covered, the uses, and the one kind covered."""
    markers: Sequence[int]
    """The kinds of marker that some move needs."""

    @classmethod
    def of(
        cls, values: list[float], substitutes: Iterable[Substitute], markers: Sequence[int]
    ) -> Purse:
        """It is an estimate: an exchange needs only the kind that it spends most of."""
        simple = []
        for spend, covers, kinds, uses in substitutes:
            only = kinds[0] if len(kinds) == 1 else None
            if any(spend):
                most = max(spend)
                simple.append((spend.index(most), most, covers, COUNT if uses < 0 else uses, only))
        return cls(values, simple, markers)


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
            weights = self._tables.weights
            excess = sum(hand[: len(self._tables.effort)]) - self._tables.usual_price
            value -= weights.crowding * excess * excess if excess > 0 else 0
            *others, second, best = sorted([0, 0, *self._prospects(hand)])
            value += best + weights.runner_up * second + weights.others * sum(others)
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

    def _lacking(self, hand: Counts) -> tuple[Iterator[int], float]:
        """What each card lacks, and how many tokens of any kind the exchanges make up."""
        held, wild = hand, 0.0
        for marker in self._purse.markers:
            wild += self._tables.weights.fetch * hand[marker]
        for spent, count, covers, uses, kind in self._purse.substitutes:
            if hand[spent] >= count:
                made = covers * min(hand[spent] // count, uses)
                if kind is None:
                    wild += made
                else:
                    held = (*held[:kind], held[kind] + made, *held[kind + 1 :])
        return map(sum, zip(*map(getitem, self._columns, held))), wild  # noqa: B905 - it is faster
