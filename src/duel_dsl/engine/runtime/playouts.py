"""Plays at random, in one tight loop. Simulations spend nearly all their time here."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from duel_dsl.engine.runtime.machine import Machine
from duel_dsl.engine.runtime.picks import nth_picks
from duel_dsl.engine.runtime.state import OFFER, TURNS, State

MOVES_A_TURN = 50


def play_at_random(
    machine: Machine, state: State, random: Callable[[], float], last_turn: int, played: list[Any]
) -> None:
    """It makes the very moves that `LegalMoves.nth` would, with no object between them."""
    offers, play, note = machine.offers, machine.play, played.append
    turn = moves_left = 0
    while offer := state[OFFER]:
        if state[TURNS] != turn:
            turn, moves_left = state[TURNS], MOVES_A_TURN
            if turn > last_turn:
                return
        elif not (moves_left := moves_left - 1):
            return
        number, player, arguments = offer
        if arguments:  # noqa: SIM108 - a call with a star is slower, and few offers need one
            batches = offers[number](state, [], player, *arguments)
        else:
            batches = offers[number](state, [], player)
        count = 0
        for batch in batches:
            count += batch[0]
        if not count:
            return
        index = int(random() * count)
        for batch in batches:
            if index < batch[0]:
                break
            index -= batch[0]
        move: Any = batch[1], ((batch[2][index],) if len(batch) == 3 else nth_picks(batch, index))
        note(move)
        play(state, move)
