"""Lists the ways to take some of a player's tokens."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.memo import Memo, make_room
from duel_dsl.engine.runtime.picks import check_offer

BYTES_IN_A_TUPLES_HEAD = 48


class Handfuls:
    """A sequence of handfuls, of which only those that are asked for are built.

    What is remembered leaves out the kinds that are not held, so that many hands share it.
    """

    __slots__ = ("_held", "_of_kinds_held")

    def __init__(self, held: Handful, of_kinds_held: Sequence[Handful]) -> None:
        self._held, self._of_kinds_held = held, of_kinds_held

    def __len__(self) -> int:
        return len(self._of_kinds_held)

    def __getitem__(self, index: int) -> Handful:
        return self._spread(self._of_kinds_held[index])

    def __iter__(self) -> Iterator[Handful]:
        return map(self._spread, self._of_kinds_held)

    def _spread(self, handful: Handful) -> Handful:
        counts = iter(handful)
        return tuple([count and next(counts) for count in self._held])


def handfuls(held: Sequence[int], least: int, most: int) -> Handfuls:
    """Every way to take from `least` to `most` of these tokens, and at least one."""
    counts = tuple(filter(None, held))
    if least == most > 0:
        return Handfuls(tuple(held), _OF_ONE_SIZE[counts, most])
    found: list[Handful] = []
    for size in range(max(least, 1), min(most, sum(held)) + 1):
        found += _OF_ONE_SIZE[counts, size]
        check_offer(len(found), "fewer-handfuls")
    return Handfuls(tuple(held), found)


def _of_one_size(key: tuple[Handful, int]) -> tuple[Handful, ...]:
    held, size = key
    if not size:
        return ((0,) * len(held),)
    if not held:
        return ()
    if max(held) > size:
        return _OF_ONE_SIZE[tuple([min(count, size) for count in held]), size]
    first, rest = held[0], held[1:]
    found: list[Handful] = []
    for count in range(max(0, size - sum(rest)), min(first, size) + 1):
        found += [(count, *others) for others in _OF_ONE_SIZE[rest, size - count]]
        check_offer(len(found), "fewer-handfuls")
    make_room(len(found) * (BYTES_IN_A_TUPLES_HEAD + 8 * len(held)))
    return tuple(found)


_OF_ONE_SIZE = Memo(_of_one_size)
