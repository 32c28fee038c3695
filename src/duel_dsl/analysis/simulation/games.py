"""Playing a batch of games. A game depends on its seed alone, so batches can run anywhere."""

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

from duel_dsl.analysis.simulation.tally import GameFault, Tally
from duel_dsl.bots.built_in import Bot
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game, nth_seed
from duel_dsl.engine.values import Move
from duel_dsl.errors import DuelError, LimitError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.version import __version__

MOVES_A_TURN = 100
"""With the limit on turns, this cuts off a game whose optional actions never run out."""


class Plan(NamedTuple):
    """How the games of a simulation are played."""

    bots: tuple[Bot, ...]
    """One for each seat."""
    seed: int = 0
    max_turns: int = 2_000
    verify: bool = False
    """Whether to check after every move that no token or card was made or lost."""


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
    """A worker is sent the same rules with every batch, and should compile them only once."""
    rules: Ruleset = pickle.loads(zlib.decompress(packed))
    return rules


def do_work(work: Work) -> Tally:
    if work.version != __version__:
        raise DuelError(
            Diagnostic("worker-version-differs", found=__version__, needed=work.version)
        )
    return play_batch(_unpacked(work.packed_rules), work.plan, work.numbers)


@contextmanager
def _without_collecting_cycles() -> Iterator[None]:
    """Games make no cycles, and looking for them among remembered payments takes a tenth longer."""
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
        seed = nth_seed(plan.seed, number)
        game = Game.new(rules, seed)
        if fault := play_out(game, plan, seed):
            tally.add_fault(GameFault(number, seed, fault))
        else:
            tally.add_game(game, plan.max_turns)
    tally.seconds = perf_counter() - started
    return tally


def play_out(
    game: Game, plan: Plan, seed: int, witness: Callable[[Move], object] | None = None
) -> Diagnostic | None:
    """Play until the game ends or is cut off, and return what was wrong with the rules, if any.

    `witness` is told of each move just before it is played.
    """
    chance, bots, max_turns = Random(seed), plan.bots, plan.max_turns
    census = game.census() if plan.verify else None
    try:
        for _ in range(max_turns * MOVES_A_TURN):
            player = game.player
            if player is None or game.turns > max_turns:
                break
            moves = game.legal_moves()
            if not moves.count:
                return Diagnostic("dead-end")
            move = bots[player](game, moves, chance)
            if witness:
                witness(game.decode(move))
            game.push(move)
            if census and game.census() != census:
                return Diagnostic("piece-made-or-lost")
    except LimitError as error:
        return error.diagnostic
    return None
