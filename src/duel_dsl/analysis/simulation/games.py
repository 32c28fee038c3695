"""Playing a batch of games. What comes of a game depends on its seed alone, so batches can run anywhere."""

from __future__ import annotations

import gc
import pickle
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from random import Random
from time import perf_counter
from typing import NamedTuple

from duel_dsl.analysis.simulation.players import Choice, Strategy
from duel_dsl.analysis.simulation.tally import GameFault, Tally
from duel_dsl.engine.chance import first_state
from duel_dsl.engine.game import Game
from duel_dsl.engine.state import OFFER, TURNS
from duel_dsl.errors import DuelError, LimitError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.version import __version__

MOVES_A_TURN = 100
"""With the limit on turns, this cuts off a game whose optional actions never run out."""


class Plan(NamedTuple):
    strategies: tuple[Strategy, Strategy]
    seed: int = 0
    max_turns: int = 2_000
    verify: bool = False


class Work(NamedTuple):
    """All that a worker needs: it reads no pack of its own."""

    version: str
    packed_rules: bytes
    plan: Plan
    numbers: range


def pack_rules(rules: Ruleset) -> bytes:
    return zlib.compress(pickle.dumps(rules))


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> Ruleset:
    rules: Ruleset = pickle.loads(zlib.decompress(packed))
    return rules


def do_work(work: Work) -> Tally:
    if work.version != __version__:
        raise DuelError(f"A worker has duel-dsl {__version__}, but the work needs {work.version}.")
    return play_batch(_unpacked(work.packed_rules), work.plan, work.numbers)


@contextmanager
def _without_collecting_cycles() -> Iterator[None]:
    """Games make none, and looking for them among the remembered payments takes a tenth of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_collecting_cycles()
def play_batch(rules: Ruleset, plan: Plan, numbers: range) -> Tally:
    tally, started = Tally(), perf_counter()
    for number in numbers:
        seed = first_state(first_state(plan.seed) + number)
        game = Game.new(rules, seed)
        if trouble := play_out(game, plan, seed):
            tally.add_fault(GameFault(number, seed, trouble))
        else:
            tally.add_game(game, plan.max_turns)
    tally.seconds = perf_counter() - started
    return tally


def play_out(
    game: Game, plan: Plan, seed: int, witness: Callable[[Choice], object] | None = None
) -> str:
    """Play until the game ends or is cut off, and say what was wrong with the rules, if anything."""
    state, batches_of, apply = game.state, game.machine.batches, game.machine.apply
    chance, strategies, max_turns = Random(seed), plan.strategies, plan.max_turns
    census = game.census() if plan.verify else None
    try:
        for _ in range(max_turns * MOVES_A_TURN):
            if state[OFFER] is None or state[TURNS] > max_turns:
                break
            batches = batches_of(state)
            if not batches:
                return "The game waits for a move, and none is legal."
            choice = strategies[state[OFFER][1]](game, batches, chance)
            if witness:
                witness(choice)
            apply(state, *choice)
            if census and game.census() != census:
                return "A move made or lost a token or a card."
    except LimitError as error:
        return str(error)
    return ""
