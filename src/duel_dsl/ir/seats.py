"""The seats at the table. No other module knows how many players there are, or who follows whom."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Location

MOST_SEATS = limits.SEATS.most
USUAL_COUNT = 2
"""How many play unless something says otherwise, if the rules allow it."""


class NamedSeat(NamedTuple):
    id: str
    says: str
    """Its name in scenarios."""
    location: Location


class Seats:
    """The players of a game, numbered from 0 in the order of play."""

    def __init__(
        self, count: int, allowed: tuple[int, ...] = (), named: tuple[NamedSeat, ...] = ()
    ) -> None:
        if not 1 <= count <= MOST_SEATS:
            raise ValueError(count)
        self.count = count
        self.allowed = allowed or (count,)
        """Every number of players that the rules are for, from the least."""
        self.named = named
        """The first seats, if the rules name them. A game may have fewer seats than names."""

    @property
    def are_usual(self) -> bool:
        """Whether this many play when nothing says how many."""
        return self.count == usual_count(self.allowed)

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[int]:
        return iter(range(self.count))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Seats) and other.count == self.count

    def __hash__(self) -> int:
        return self.count

    def after(self, seat: int, places: int = 1) -> int:
        """The seat that many places further round the table."""
        return (seat + places) % self.count

    def seen_from(self, viewer: int, seat: int) -> int:
        """The number that a seat would have if the viewer sat in seat 0."""
        return (seat - viewer) % self.count

    def starting_with(self, seat: int) -> list[int]:
        return [self.after(seat, places) for places in self]

    def owners(self, per_player: bool) -> tuple[int | None, ...]:
        """Each seat for something that each player has, and None alone for something shared."""
        return tuple(self) if per_player else (None,)


def usual_count(allowed: Sequence[int]) -> int:
    return USUAL_COUNT if USUAL_COUNT in allowed else allowed[0]


TWO_SEATS = Seats(USUAL_COUNT)
