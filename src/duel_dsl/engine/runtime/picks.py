"""The picks of a move's choices: their batches, their limit, and ways to list them.

A top card that is picked unseen is minus its deck's slot. The order of every list here is that of a
move's number, so seeded simulations depend on it.
"""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from itertools import chain, permutations
from math import factorial
from typing import Any

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.engine.runtime.state import State
from duel_dsl.errors import LimitError
from duel_dsl.ir.ruleset import Site
from duel_dsl.ir.types import NONE
from duel_dsl.limits import MOVES_ON_OFFER

Picked = tuple[int, ...]

Batch = tuple[Any, ...]
"""Many legal moves, without building them: their count, their rule, and then for each choice a
sequence of picks. Every combination of those picks is a move."""

LARGEST_FACTORIAL = 20
"""Far past the limit on moves, and still quick to work out."""


class TooManyMoves(LimitError):
    """The code that counts picks does not know their move, which is named on the way up."""

    def naming(self, move: Site) -> LimitError:
        fault = Diagnostic("too-many-ways", id=move.id, place=move.location, limit=MOVES_ON_OFFER)
        return LimitError(fault.replace(advice=self.diagnostic.advice))


def check_offer(count: int, advice: str = "fewer-combinations") -> None:
    """Call this before building that many picks. The advice is the code of a message."""
    if count > MOVES_ON_OFFER.most:
        fault = Diagnostic("too-many-moves", limit=MOVES_ON_OFFER)
        raise TooManyMoves(fault.advising(Message(advice)))


def few_enough(picks: Sequence[Any], weight: int) -> Sequence[Any]:
    """The same picks, if there are few enough to test each at this cost."""
    check_offer(len(picks) * weight, "cheaper-requirements")
    return picks


def nth_picks(batch: Batch, index: int) -> tuple[Any, ...]:
    """The index is read as a number with one digit for each choice, the first lowest."""
    if len(batch) == 4:
        second, first = divmod(index, len(batch[2]))
        return batch[2][first], batch[3][second]
    picks = []
    for options in batch[2:]:
        index, position = divmod(index, len(options))
        picks.append(options[position])
    return tuple(picks)


def any_listed(batches: Iterable[Batch], moves: Container[int]) -> bool:
    for batch in batches:  # noqa: SIM110 - a generator would take several times as long
        if batch[1] in moves:
            return True
    return False


def orders(members: Sequence[int]) -> list[Picked]:
    check_offer(factorial(min(len(members), LARGEST_FACTORIAL)), "fewer-orders")
    return list(permutations(members)) if members else []


class Joined:
    """One sequence of picks and then another, of which neither is gone through."""

    __slots__ = ("_first", "_second")

    def __init__(self, first: Sequence[Any], second: Sequence[Any]) -> None:
        self._first, self._second = first, second

    def __len__(self) -> int:
        return len(self._first) + len(self._second)

    def __getitem__(self, index: int) -> Any:
        beyond = index - len(self._first)
        return self._first[index] if beyond < 0 else self._second[beyond]

    def __iter__(self) -> Iterator[Any]:
        return chain(self._first, self._second)


def distinct(*lists: Collection[Any]) -> list[Any]:
    if len(lists) == 1 and len(lists[0]) <= 1:
        return [*lists[0]]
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
