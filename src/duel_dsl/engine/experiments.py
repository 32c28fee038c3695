"""Changes that no rule makes, for experiments that ask what a card is worth."""

from __future__ import annotations

from duel_dsl.engine.runtime.machine import RUN_FUNCTION, Machine
from duel_dsl.engine.runtime.state import AGAIN, NOWHERE, WHERE, State
from duel_dsl.engine.values import Spot


def spot_of(machine: Machine, state: State, card: str) -> Spot | None:
    slot = state[WHERE][machine.cards.numbers[card]]
    return None if slot == NOWHERE else machine.layout.place_at[slot]


def swap_cards(machine: Machine, state: State, first: str, second: str) -> None:
    one, other, where = machine.cards.numbers[first], machine.cards.numbers[second], state[WHERE]
    here, there = state[where[one]].index(one), state[where[other]].index(other)
    state[where[one]][here], state[where[other]][there] = other, one
    where[one], where[other] = where[other], where[one]


def grant(machine: Machine, state: State, player: int, card: str, row: str) -> None:
    """It is played like an optional action, after which the phase offers its actions again."""
    target = machine.layout.place_slots[Spot(row, player)]

    def give(state: State) -> bool:
        cards = (machine.cards.numbers[card],)
        if machine.card_mover.move(state, player, cards, target, True, False):
            state[AGAIN] = True
        # Whether or not it asks anything, the rules that were waiting go on waiting.
        return True

    machine.resolve(state, (RUN_FUNCTION, (give,)))
