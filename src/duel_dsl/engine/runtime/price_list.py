"""Prices every card at once, for the code that `compiler/affordability.py` writes.

A short bill is a bill as one number, with a byte for each count. The top bit of a byte is its guard.
To subtract byte by byte without going below zero, set every guard first: a count that runs out then
borrows its own guard, and leaves its neighbour alone.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from duel_dsl.engine.runtime.arithmetic import Handful

GUARD = 0x80
LARGEST = GUARD - 1


def in_bytes(counts: Iterable[int]) -> int:
    return int.from_bytes(counts, "little")


class PriceList:
    """A player's means are one long number, the sum of an entry for each kind. From its low end:

    - for each card, a byte: how many tokens of its cost the player lacks;
    - what to add to a card's entry in `bills` to get the player's short bill for it, with guards;
    - a byte that is not zero if the bills are too long for that.
    """

    def __init__(self, costs: Sequence[Handful]) -> None:
        self._costs, self._kinds = costs, len(costs[0])
        self._is_dear = max(map(max, costs)) > LARGEST
        self.bills = [0 if self._is_dear else in_bytes(cost * 2) for cost in costs]
        self.guards = in_bytes([GUARD] * 2 * self._kinds)
        self.card_bits = 8 * len(costs)
        self.bytes = len(costs) + 2 * self._kinds + 1
        self.by_kind: list[dict[int, dict[int, int]]] = [{} for _ in range(self._kinds)]
        """By kind, by discount and by tokens held, the entry. Plain dictionaries are fastest."""

    def learn(self, discounts: Iterable[int], held: Iterable[int]) -> int:
        """The sum of the entries, of which some are not there yet."""
        means = 0
        for kind, (discount, count) in enumerate(zip(discounts, held, strict=True)):
            entries = self.by_kind[kind].setdefault(discount, {})
            if count not in entries:
                entries[count] = self._entry(kind, discount, discount + count)
            means += entries[count]
        return means

    def _entry(self, kind: int, discount: int, counted_on: int) -> int:
        # The cap keeps the sum within a byte. It can only understate, which lets a card through.
        cap = 255 // self._kinds
        lacking = [min(max(cost[kind] - counted_on, 0), cap) for cost in self._costs]
        terms = [0] * (2 * self._kinds + 1)
        if self._is_dear or discount < 0:
            terms[-1] = 1
        else:
            terms[kind] = GUARD - min(discount, LARGEST)
            terms[kind + self._kinds] = GUARD - min(counted_on, LARGEST)
        return in_bytes(lacking + terms)
