"""A position is one flat list of numbers, tuples and lists. This says what lies where in it.

Whatever each player has takes two neighbouring slots, so `slot + player` finds it.
"""

from __future__ import annotations

from typing import Any

from duel_dsl.ir.ruleset import Ruleset

State = list[Any]
Frame = tuple[int, tuple[Any, ...]]
"""Unfinished work: a routine, and the arguments that take it up where it stopped."""

NOTES = 0  # What a traced game has noted. It is no part of the position.
RANDOM = 1  # The generator's state.
FORCED = 2  # What the next draws must give: a kind by its number, anything else by its name.
STACK = 3  # The frames that wait for the next move, innermost first.
OFFER = 4  # What the game waits for: (question or phase, player, arguments). None once it is over.
AGAIN = 5  # Whether the phase goes on after the action under way.
TURN = 6  # Whose turn it is.
NEXT = 7  # Who has been given the next turn, if anyone.
STARTER = 8
TURNS = 9  # How many turns have begun.
USED = 10  # The moves made this turn, and the limited uses spent.
LATER = 11  # Steps put off: (phase, frame).
RESULT = 12  # (winner, victories), once the game is over.
STEPS = 13  # How many steps this resolution has taken.
WHERE = 14  # By card, the slot of its place.
HOLDERS = 15  # For each player and by ability, the active cards that have it.
DRAWN = 17  # While `Game.play` runs, what was drawn so far, as in FORCED. Otherwise None.
FIRST_FREE = 18
NOWHERE = (
    -1
)  # The last slot: an empty place, for cards out of play and for the deck of a card that has none.


class Layout:
    """The slots that depend on the rules, by id."""

    def __init__(self, rules: Ruleset) -> None:
        self.size = FIRST_FREE
        # A grid's second slot has, by kind and lastly for no token, the bits of the cells that hold it.
        self.places = {
            id: self._take(place.per_player or place.kind == "grid")
            for id, place in rules.places.items()
        }
        self.counters = {
            id: self._take(counter.of == "player") for id, counter in rules.counters.items()
        }
        self.tallies = {
            id: self._take(True) for id, quantity in rules.quantities.items() if quantity.sums
        }
        # Each is a tuple by card, replaced when a step sets it, so that copies of a position can share it.
        self.fields = {id: self._take(False) for id in rules.fields}
        self._take(False)

    def _take(self, two: bool) -> int:
        slot = self.size
        self.size += 2 if two else 1
        return slot


def copy_state(state: State) -> State:
    return [slot.copy() if type(slot) is list else slot for slot in state]
