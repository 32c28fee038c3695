"""Finds all the ways to pay a printed cost at once, by arithmetic on sets of bits.

Each handful that might pay the cost has a bit, whose number is the handful's counts read as digits.
For a cost of 2 apples, with room for 1 coin:

    bit     0  1  2  3  4  5
    apples  0  1  2  0  1  2
    coins   0  0  0  1  1  1

Taking one apple off every handful of a set is then a shift. What the exchanges make of the cost does
not depend on what a player holds, so it is worked out once: bits 2 and 4, if a coin pays an apple.
What a player has the means to spend is a set too, and the payments are the bits that both have.

A discount moves no bit. It counts as tokens that the player holds, and has to spend.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.memo import ENTRY_BYTES, Memo, make_room
from duel_dsl.engine.runtime.rates import Rate

HandfulSet = int

MOST_HANDFULS = 1 << 15
"""Every set takes a bit for each, so a cost that needs more is left to the solver."""


class Digit(NamedTuple):
    """Where one kind's count lies in the number of a bit."""

    step: int
    most: int
    printed: int

    def between(self, least: int, most: int) -> HandfulSet:
        """The handfuls of this kind alone. Multiplying those of all the kinds combines them."""
        return _EVENLY_SPACED[self.step, least, most]

    def means(self, discount: int, held: int) -> HandfulSet:
        waived = min(discount, self.printed)
        return self.between(waived, min(waived + held, self.most))


def _evenly_spaced(key: tuple[int, int, int]) -> HandfulSet:
    step, least, most = key
    make_room(step * max(most, 0) // 8)
    return sum([1 << step * count for count in range(least, most + 1)])


_EVENLY_SPACED = Memo(_evenly_spaced)


Covering = list[tuple[HandfulSet, int, range]]
"""For each kind that an exchange covers: the drafts that owe any, the shift down that takes one off,
and a round for each token that one use can cover."""


class PaymentSpace:
    """The handfuls that might pay one cost. `space_for` gives it."""

    def __init__(self, cost: Handful, most: Handful) -> None:
        make_room(ENTRY_BYTES * (4 + len(cost) // 2))
        self.digits: list[Digit] = []
        self._size = 1
        for printed, count in zip(cost, most, strict=True):
            self.digits.append(Digit(self._size, count, printed))
            self._size *= count + 1
        self.cost_bit = self._bit_of(cost)
        self.handfuls = Memo(self._handful_at)
        """By their bits."""
        self._covering, self._spending = Memo(self._covering_by), Memo(self._spending_of)

    def ways_to_pay(self, rates: Iterable[Rate]) -> HandfulSet:
        """All that the exchanges can make of the cost. They rewrite drafts, as in the solver."""
        make_room(self._size // 8)
        found = 1 << self.cost_bit
        for rate in rates:
            drafts, covering = found, self._covering[rate]
            for uses in range(1, rate.most_uses + 1):
                with_room, shift = self._spending[rate.spend, uses]
                if not (with_room and (drafts := _after_one_use(drafts, covering))):
                    break
                found |= (drafts & with_room) << shift
        return found

    def _covering_by(self, rate: Rate) -> Covering:
        covering, most = [], [digit.most for digit in self.digits]
        for kind in rate.kinds:
            if most[kind]:
                owing = self._between([at == kind for at in range(len(most))], most)
                covering.append(
                    (owing, self.digits[kind].step, range(min(rate.covers, most[kind])))
                )
        return covering

    def _spending_of(self, key: tuple[Handful, int]) -> tuple[HandfulSet, int]:
        """The drafts with room for what so many uses spend, and the shift up that adds it."""
        spend, uses = key
        room = [digit.most - uses * count for digit, count in zip(self.digits, spend, strict=True)]
        return self._between([0] * len(room), room), uses * self._bit_of(spend)

    def _between(self, least: Iterable[int], most: Iterable[int]) -> HandfulSet:
        make_room(self._size // 8)
        return prod(map(Digit.between, self.digits, least, most))

    def _bit_of(self, handful: Handful) -> int:
        return sum([digit.step * count for digit, count in zip(self.digits, handful, strict=True)])

    def _handful_at(self, bit: int) -> Handful:
        return tuple([bit // step % (most + 1) for step, most, _ in self.digits])


def _after_one_use(drafts: HandfulSet, covering: Covering) -> HandfulSet:
    found = 0
    for owing, shift, rounds in covering:
        left = drafts
        for _ in rounds:
            left = (left & owing) >> shift
            found |= left
    return found


def space_for(cost: Handful, room: Handful) -> PaymentSpace | None:
    """Or None, if it would be too large. `room` is that of `room_for`."""
    return _SPACES[cost, tuple(map(max, cost, room))]


_SPACES: Memo[tuple[Handful, Handful], PaymentSpace | None] = Memo(
    lambda key: PaymentSpace(*key) if prod(n + 1 for n in key[1]) <= MOST_HANDFULS else None
)
