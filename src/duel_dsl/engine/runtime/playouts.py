"""Plays at random, with no pause between moves. Simulations spend nearly all their time here."""

from __future__ import annotations

from collections.abc import Callable
from math import floor
from typing import Any

from duel_dsl.engine.runtime.machine import RUN_FUNCTION, Machine
from duel_dsl.engine.runtime.picks import Batch, nth_picks
from duel_dsl.engine.runtime.state import AGAIN, OFFER, RESPONDER, STEPS, TURNS, State

MOVES_A_TURN = 20
"""An answer runs inside the rule that asked for it, so a long turn would nest too deeply."""


def play_at_random(
    machine: Machine, state: State, random: Callable[[], float], last_turn: int, played: list[Any]
) -> None:
    """It makes the very moves that `LegalMoves.nth` would, where the game would wait for them.

    Wherever it makes none, the game waits as usual, and can be played on.
    """
    # Sealed answers and moves that play themselves rest on the game's waiting.
    if state[OFFER] is None or machine.sealed_offers or machine.rules.autoplay:
        return
    routines, move_calls = machine.routines, machine.move_calls
    turn = moves_left = 0

    def respond(state: State, batches: list[Batch]) -> bool | None:
        """Play one of these moves, or none. Like a routine, it says whether the game now waits."""
        nonlocal turn, moves_left
        if state[TURNS] != turn:
            turn, moves_left = state[TURNS], MOVES_A_TURN
            if turn > last_turn:
                return True
        elif not (moves_left := moves_left - 1):
            return True
        count = 0
        for batch in batches:
            count += batch[0]
        if not count:
            return True
        index = floor(random() * count)
        for batch in batches:
            if index < batch[0]:
                break
            index -= batch[0]

        routine, is_action, is_optional = move_calls[batch[1]]
        _, player, arguments = state[OFFER]
        state[STEPS] = 0
        if is_action:
            state[AGAIN] = is_optional
        # A call with a star is slower, and the commonest moves need none.
        if len(batch) == 3 and not arguments:
            pick = batch[2][index]
            played.append((batch[1], (pick,)))
            return routines[routine](state, 0, player, pick)
        picks = nth_picks(batch, index)
        played.append((batch[1], picks))
        if len(picks) == 2 and not arguments:
            return routines[routine](state, 0, player, picks[0], picks[1])
        return routines[routine](state, 0, player, *arguments, *picks)

    offer, player, arguments = state[OFFER]
    batches = machine.offers[offer](state, [], player, *arguments)
    state[RESPONDER] = respond
    try:
        machine.resolve(state, (RUN_FUNCTION, (lambda state: respond(state, batches),)))
    finally:
        state[RESPONDER] = None
