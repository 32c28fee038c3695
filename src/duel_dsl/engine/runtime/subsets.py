"""Lists the ways to pick a set of things.

A set is a sorted tuple. The order of every list here is that of a move's number, so seeded
simulations depend on it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, combinations
from math import comb

from duel_dsl.engine.runtime.memo import Memo, make_room
from duel_dsl.engine.runtime.picks import Picked, check_offer
from duel_dsl.engine.runtime.state import State

BYTES_IN_A_SET = 100


class Subsets:
    """A sequence of sets, of which only those that are asked for are built.

    What is remembered is where their members lie in a list, which all lists of one length share.
    """

    __slots__ = ("_members", "_places")

    def __init__(self, members: Sequence[int], places: Sequence[Picked]) -> None:
        self._members, self._places = members, places

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: int) -> Picked:
        return tuple(map(self._members.__getitem__, self._places[index]))

    def __iter__(self) -> Iterator[Picked]:
        member_at = self._members.__getitem__
        return (tuple(map(member_at, places)) for places in self._places)


def subsets(members: Sequence[int], least: int, most: int) -> Subsets | list[Picked]:
    """Every set of from `least` to `most` members, but never the empty one."""
    if most <= 1:
        return [*zip(members)] if least <= most == 1 else []
    return Subsets(sorted(members), _PLACES[len(members), (), least, most])


def subsets_with_tops(
    state: State, members: Sequence[int], least: int, most: int
) -> Subsets | list[Picked]:
    """The same, but a deck's top may be picked as often as the deck has cards."""
    if most <= 1:
        return [*zip(members)] if least <= most == 1 else []
    # Tops are below zero, so they come first.
    ordered = sorted(members)
    depths = tuple([min(most, len(state[-top])) for top in ordered if top < 0])
    return Subsets(ordered, _PLACES[len(members), depths, least, most])


def subsets_alike(
    masks: Sequence[int], cells: Sequence[int], least: int, most: int
) -> list[Picked]:
    """The sets of cells that all hold one kind, given the grid's mask for each kind."""
    groups = ([cell for cell in cells if mask >> cell & 1] for mask in masks if mask)
    return [picked for group in groups for picked in subsets(group, least, most)]


def _places(key: tuple[int, tuple[int, ...], int, int]) -> list[Picked]:
    """The key has a list's length, how often each of its first members may be picked, and sizes."""
    length, depths, least, most = key
    deeper = [place for place, depth in enumerate(depths) for _ in range(depth - 1)]
    places = sorted([*range(length), *deeper])
    sizes = range(max(least, 1), min(most, len(places)) + 1)
    for total in accumulate(comb(len(places), size) for size in sizes):
        check_offer(total, "fewer-sets")
    found = list(dict.fromkeys(chain.from_iterable(combinations(places, size) for size in sizes)))
    make_room(len(found) * BYTES_IN_A_SET)
    return found


_PLACES = Memo(_places)
