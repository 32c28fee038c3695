"""Lists the ways to pick several things.

A set is a sorted tuple. A top card that is picked unseen is minus its deck's slot. The order of
every list here is that of a move's number, so seeded simulations depend on it.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain, combinations, permutations
from math import comb, factorial
from typing import Any

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.state import State
from duel_dsl.errors import LimitError
from duel_dsl.ir.types import NONE
from duel_dsl.limits import MOVES_ON_OFFER

Picked = tuple[int, ...]

Batch = tuple[Any, ...]
"""Many legal moves, without building them: their count, their rule, and then for each choice a
sequence of picks. Every combination of those picks is a move."""

LARGEST_FACTORIAL = 20
"""Far past the limit on moves, and still quick to work out."""


def check_offer(count: int) -> None:
    """Call this before building that many picks."""
    if count > MOVES_ON_OFFER.most:
        raise LimitError(Diagnostic("too-many-moves", limit=MOVES_ON_OFFER))


def few_enough(picks: Sequence[Any], weight: int) -> Sequence[Any]:
    """The same picks, if there are few enough to test each at this cost."""
    check_offer(len(picks) * weight)
    return picks


def any_listed(batches: Iterable[Batch], moves: Container[int]) -> bool:
    for batch in batches:  # noqa: SIM110 - a generator would take several times as long
        if batch[1] in moves:
            return True
    return False


def subsets(members: Sequence[int], least: int, most: int) -> list[Picked]:
    """Every set of from `least` to `most` members, but never the empty one."""
    if most <= 1:
        return [*zip(members)] if least <= most == 1 else []
    sizes = range(max(least, 1), min(most, len(members)) + 1)
    for total in accumulate(comb(len(members), size) for size in sizes):
        check_offer(total)
    ordered = sorted(members)
    return [*chain.from_iterable([combinations(ordered, size) for size in sizes])]


def subsets_with_tops(state: State, members: Sequence[int], least: int, most: int) -> list[Picked]:
    """The same, but a deck's top may be picked as often as the deck has cards."""
    if most <= 1:
        return [*zip(members)] if least <= most == 1 else []
    deeper = [top for top in members if top < 0 for _ in range(min(most, len(state[-top])) - 1)]
    return list(dict.fromkeys(subsets([*members, *deeper], least, most)))


def subsets_alike(
    masks: Sequence[int], cells: Sequence[int], least: int, most: int
) -> list[Picked]:
    """The sets of cells that all hold one kind, given the grid's mask for each kind."""
    groups = ([cell for cell in cells if mask >> cell & 1] for mask in masks if mask)
    return [picked for group in groups for picked in subsets(group, least, most)]


def orders(members: Sequence[int]) -> list[Picked]:
    check_offer(factorial(min(len(members), LARGEST_FACTORIAL)))
    return list(permutations(members)) if members else []


def handfuls(held: Sequence[int], least: int, most: int) -> Sequence[Handful]:
    """Every way to take from `least` to `most` of these tokens, and at least one."""
    held = tuple(held)
    if least == most > 0:
        return _handfuls_of(held, most)
    found: list[Handful] = []
    for size in range(max(least, 1), min(most, sum(held)) + 1):
        found += _handfuls_of(held, size)
        check_offer(len(found))
    return found


@lru_cache(maxsize=50_000)
def _handfuls_of(held: Handful, size: int) -> tuple[Handful, ...]:
    if not size:
        return ((0,) * len(held),)
    if not held:
        return ()
    first, rest = held[0], held[1:]
    found: list[Handful] = []
    for count in range(max(0, size - sum(rest)), min(first, size) + 1):
        found += [(count, *others) for others in _handfuls_of(rest, size - count)]
        check_offer(len(found))
    return tuple(found)


def distinct(*lists: Iterable[Any]) -> list[Any]:
    return list(dict.fromkeys(chain(*lists)))


def things_in(members: Sequence[int]) -> Sequence[int]:
    """The members other than `nothing`."""
    return [member for member in members if member != NONE] if NONE in members else members


def tops(state: State, decks: Iterable[int]) -> list[int]:
    """The unseen top card of each deck that has one."""
    # A loop beats a comprehension over so few. NOWHERE is always empty, so it needs no test.
    found = []
    for deck in decks:
        if state[deck]:
            found.append(-deck)
    return found


def reveal(state: State, picked: Picked) -> Picked:
    """The cards themselves. A deck that is picked again gives the next card down."""
    cards = list(picked)
    for index, pick in enumerate(picked):
        if pick < NONE:
            deck, depth = state[-pick], picked[:index].count(pick)
            cards[index] = deck[depth] if depth < len(deck) else NONE
    return tuple(cards)
