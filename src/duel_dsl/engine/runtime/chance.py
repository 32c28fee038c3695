"""The random generator.

Stored scenarios depend on every detail here. docs/engine.md is its specification.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from duel_dsl.engine.runtime.state import DRAWN, FORCED, KNOWN, RANDOM, State

MASK = 2**64 - 1
MULTIPLIER = 6364136223846793005
INCREMENT = 1442695040888963407


class CannotDraw(Exception):
    """What the next draw was told to give is not there to draw."""


def first_state(seed: int) -> int:
    """SplitMix64's first output, so that neighbouring seeds give unrelated games."""
    mixed = (seed + 0x9E3779B97F4A7C15) & MASK
    mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & MASK
    mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & MASK
    return mixed ^ mixed >> 31


def below(state: State, bound: int) -> int:
    """The generator's next number, from 0 up to but not including `bound`."""
    drawn: int = (state[RANDOM] * MULTIPLIER + INCREMENT) & MASK
    state[RANDOM] = drawn
    return drawn * bound >> 64


def at_random(
    state: State, members: Iterable[int], label: Callable[[int], int | str]
) -> tuple[int, ...]:
    """One member as a list, which is empty if they are. `label` gives what `drawing` calls each."""
    # A scenario does not give the order of a row, so that must not matter.
    ordered = sorted(members)
    if not ordered:
        return ()
    if state[FORCED]:
        fitting = [member for member in ordered if label(member) == state[FORCED][0]]
        if not fitting:
            raise CannotDraw
        drawn, state[FORCED] = fitting[0], state[FORCED][1:]
    else:
        drawn = ordered[below(state, len(ordered))]
    if state[DRAWN] is not None:
        state[DRAWN].append(label(drawn))
    return (drawn,)


def draw_kinds(state: State, count: int, pile: list[int], kinds: int) -> list[int]:
    """Take up to that many tokens out of a pile, and return their kinds. Markers are not drawn."""
    drawn, in_pile, noted = [], sum(pile[:kinds]), state[DRAWN]
    for left in range(in_pile, max(in_pile - count, 0), -1):
        if state[FORCED]:
            kind = state[FORCED][0]
            if not isinstance(kind, int) or kind >= kinds or not pile[kind]:
                raise CannotDraw
            state[FORCED] = state[FORCED][1:]
        else:
            # This is `below`, written out since most of a game's numbers are drawn here.
            number = state[RANDOM] = (state[RANDOM] * MULTIPLIER + INCREMENT) & MASK
            kind, position = 0, (number * left >> 64) - pile[0]
            while position >= 0:
                kind += 1
                position -= pile[kind]
        pile[kind] -= 1
        drawn.append(kind)
        if noted is not None:
            noted.append(kind)
    return drawn


def shuffle(state: State, decks: Iterable[int]) -> None:
    for deck in decks:
        cards = state[deck]
        if state[KNOWN]:
            state[KNOWN] = frozenset(pair for pair in state[KNOWN] if pair[0] not in cards)
        for last in range(len(cards) - 1, 0, -1):
            other = below(state, last + 1)
            cards[last], cards[other] = cards[other], cards[last]
