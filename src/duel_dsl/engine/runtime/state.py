"""A position is one flat list of numbers, tuples and lists. This says what lies where in it.

Whatever each player has takes one slot for each seat, side by side, so `slot + player` finds it.

    A pile         a list of counts by kind: the tokens, then the markers
    A deck or row  a list of cards by number, from the top down
    A grid         a list of kinds by cell, then, in the next slot, a bit mask of cells by kind
    A card field   a tuple by card, which is replaced when a step sets it

Only the lists at the top level are ever changed in place, so copying a position is cheap.
"""

from __future__ import annotations

from typing import Any

from duel_dsl.engine.values import Spot
from duel_dsl.ir.ruleset import Ruleset, per_ruleset

State = list[Any]
CallFrame = tuple[int, tuple[Any, ...]]
"""Unfinished work: a routine, and the arguments that take it up where it stopped."""

NOTES = 0  # What a traced game has noted, or any other has logged. No part of the position.
RANDOM = 1  # The generator's state.
FORCED = 2  # What the next draws must give: a kind by its number, anything else by its name.
STACK = 3  # The frames that wait for the next move, innermost first.
OFFER = 4  # What the game waits for: (question or phase, player, arguments). None once it is over.
AGAIN = 5  # Whether the phase goes on after the action under way.
TURN = 6  # Whose turn it is.
NEXT = 7  # Who has been given the next turn, if anyone.
STARTER = 8  # Who had the first turn.
TURNS = 9  # How many turns have begun.
USED = 10  # The moves made this turn, and the limited uses spent.
DEFERRED = 11  # The steps that were put off: (phase, frame). Sealed answers: (~offer, frame).
RESULT = 12  # (winners, victories), once the game is over.
STEPS = 13  # How many steps this resolution has taken.
WHERE = 14  # By card, the slot of its place.
DRAWN = 15  # While `Game.play` runs, what was drawn so far, as in FORCED. Otherwise None.
EARLIER_TURNS = 16  # How many of the turns were played before the game last started again.
CANCELLED = 17  # A bit mask of the moves that were declared and have just been cancelled.
KNOWN = 18  # The set of (card, player) for each card that is known where it cannot be seen.
FIRST_STARTER = 19  # Once the game has started again, who had the very first turn.
RESPONDER = 20  # During a playout, what moves for the players, so that the game need not wait.
HOLDERS = 21  # For each player and by ability, the active cards that have it.

NOWHERE = -1
"""The last slot is an empty place, for cards out of play and for the deck of a card with none."""


class Layout:
    """The slots that depend on the rules. The maps by id give the first slot of each thing."""

    def __init__(self, rules: Ruleset) -> None:
        seats = rules.seats
        self.size = HOLDERS + len(seats)

        self.places: dict[str, int] = {}
        self.place_slots: dict[Spot, int] = {}
        for id, place in rules.places.items():
            self.places[id] = self.size
            for owner in seats.owners(place.per_player):
                self.place_slots[Spot(id, owner)] = self._take(2 if place.kind == "grid" else 1)
        self.place_at = {slot: spot for spot, slot in self.place_slots.items()}

        self.counters: dict[str, int] = {}
        self.counter_slots: dict[Spot, int] = {}
        for id, counter in rules.counters.items():
            self.counters[id] = self.size
            for owner in seats.owners(counter.of == "player"):
                self.counter_slots[Spot(id, owner)] = self._take(1)

        totals = [id for id, quantity in rules.quantities.items() if quantity.sums]
        self.totals = {id: self._take(len(seats)) for id in totals}
        self.totals_seen = self._take(1)  # For `TotalWatch`.
        self.fields = {id: self._take(1) for id in rules.fields}
        self._take(1)  # NOWHERE

    def _take(self, slots: int) -> int:
        first = self.size
        self.size += slots
        return first


@per_ruleset
def layout_of(rules: Ruleset) -> Layout:
    return Layout(rules)


def copy_state(state: State) -> State:
    return [slot.copy() if type(slot) is list else slot for slot in state]


def without_notes(state: State) -> State:
    """The same position to ask questions of, whose notes go nowhere. It must not be changed."""
    scratch = state[:]
    scratch[NOTES] = []
    return scratch
