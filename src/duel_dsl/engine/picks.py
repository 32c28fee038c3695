"""The ways to pick several things. A set is a sorted tuple; a top card picked unseen is minus its deck's slot."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain, combinations, permutations
from math import comb, factorial
from typing import Any

from duel_dsl.engine.state import NOWHERE, State
from duel_dsl.engine.tokens import Handful
from duel_dsl.errors import LimitError
from duel_dsl.ir.types import NONE
from duel_dsl.limits import MOVES_ON_OFFER

Picked = tuple[int, ...]


def check_offer(count: int) -> None:
    if count > MOVES_ON_OFFER.most:
        hint = "If a pack adds a 'some-of' choice, give it a requirement such as 'size(…) <= 3'."
        raise LimitError(f"The ways to make a move here pass {MOVES_ON_OFFER}. {hint}")


def few_enough(picks: Sequence[Any], weight: int) -> Sequence[Any]:
    check_offer(len(picks) * weight)
    return picks


def subsets(members: Sequence[int], least: int, most: int) -> list[Picked]:
    if most <= 1:
        return [*zip(members)] if least <= most == 1 else []
    sizes = range(max(least, 1), min(most, len(members)) + 1)
    for total in accumulate(comb(len(members), size) for size in sizes):
        check_offer(total)
    ordered = sorted(members)
    return [*chain.from_iterable([combinations(ordered, size) for size in sizes])]


def subsets_with_tops(state: State, members: Sequence[int], least: int, most: int) -> list[Picked]:
    """A deck may be picked as often as it has cards."""
    if most <= 1:
        return subsets(members, least, most)
    deeper = [top for top in members if top < 0 for _ in range(min(most, len(state[-top])) - 1)]
    return list(dict.fromkeys(subsets([*members, *deeper], least, most)))


def subsets_alike(
    masks: Sequence[int], cells: Sequence[int], least: int, most: int
) -> list[Picked]:
    groups = ([cell for cell in cells if mask >> cell & 1] for mask in masks if mask)
    return [picked for group in groups for picked in subsets(group, least, most)]


def orders(members: Sequence[int]) -> list[Picked]:
    check_offer(factorial(min(len(members), 20)))
    return list(permutations(members)) if members else []


def handfuls(held: Sequence[int], least: int, most: int) -> Sequence[Handful]:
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
    if not size or not held:
        return () if size else ((0,) * len(held),)
    rest = held[1:]
    found: list[Handful] = []
    for count in range(max(0, size - sum(rest)), min(held[0], size) + 1):
        found += [(count, *others) for others in _handfuls_of(rest, size - count)]
        check_offer(len(found))
    return tuple(found)


def distinct(*lists: Iterable[Any]) -> list[Any]:
    return list(dict.fromkeys(chain(*lists)))


def things_in(members: Sequence[int]) -> Sequence[int]:
    return [member for member in members if member != NONE] if NONE in members else members


def tops(state: State, decks: Iterable[int]) -> list[int]:
    return [-deck for deck in decks if deck != NOWHERE and state[deck]]


def reveal(state: State, picked: Picked) -> Picked:
    """The cards themselves. A deck picked again gives the next card down."""
    cards = list(picked)
    for index, pick in enumerate(picked):
        if pick < NONE:
            deck, depth = state[-pick], picked[:index].count(pick)
            cards[index] = deck[depth] if depth < len(deck) else NONE
    return tuple(cards)
