"""Playing a batch of games. A game depends on its seed alone, so batches can run anywhere."""

from __future__ import annotations

import gc
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from time import perf_counter
from typing import NamedTuple

from duel_dsl.analysis.simulation.tally import PlayedGame, Tally
from duel_dsl.bots.built_in import Bot, random_bot
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game, nth_seed
from duel_dsl.engine.values import MoveCode
from duel_dsl.errors import LimitError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.seats import MOST_SEATS

MOVES_A_TURN = 500
"""A turn that has had so many moves is taken to have no end."""


class Plan(NamedTuple):
    """How the games of a simulation are played."""

    bots: tuple[Bot, ...]
    """By seat. There may be more of them than seats."""
    seed: int = 0
    max_turns: int = 2_000
    verify: bool = False
    """Whether to check after every move that no token or card was made or lost."""
    keep_games: bool = False
    """Whether a batch's tally has the moves of all its games."""


def seated(player: Bot, opponent: Bot) -> tuple[Bot, ...]:
    """One bot in the first seat, and the other in all the rest."""
    return player, *[opponent] * (MOST_SEATS - 1)


@contextmanager
def without_collecting_cycles() -> Iterator[None]:
    """Games make no cycles, and looking for them among remembered payments takes a tenth longer."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@without_collecting_cycles()
def play_batch(rules: Ruleset, plan: Plan, numbers: range) -> Tally:
    tally, started = Tally(), perf_counter()
    for number in numbers:
        seed = nth_seed(plan.seed, number)
        game = Game.new(rules, seed)
        played = PlayedGame(number, seed, *play_out(game, plan, Random(seed)))
        tally.add_game(game, played, plan.max_turns)
        if plan.keep_games:
            tally.kept.append(played)
    tally.seconds = perf_counter() - started
    return tally


def play_out(game: Game, plan: Plan, chance: Random) -> tuple[list[MoveCode], Diagnostic | None]:
    """Play until the game ends or is cut off. Return the moves, and any fault in the rules."""
    bots, max_turns = plan.bots, plan.max_turns
    census = game.census() if plan.verify else None
    played: list[MoveCode] = []
    turn, moves_left = 0, 0
    try:
        if set(bots) == {random_bot} and not plan.verify:
            # The same moves, sooner. Whatever stops it early is met again below.
            game.play_at_random(chance, max_turns, played)
        while (player := game.player) is not None:
            if game.turns != turn:
                turn, moves_left = game.turns, MOVES_A_TURN
                if turn > max_turns:
                    break
            elif not (moves_left := moves_left - 1):
                return played, _endless_turn(game, played[-MOVES_A_TURN:])
            moves = game.legal_moves()
            if not moves.count:
                return played, Diagnostic("dead-end")
            move = bots[player](game, moves, chance)
            played.append(move)
            game.push(move)
            if census and game.census() != census:
                return played, Diagnostic("piece-made-or-lost")
    except LimitError as error:
        return played, error.diagnostic
    return played, None


def _endless_turn(game: Game, moves: list[MoveCode]) -> Diagnostic:
    [(id, times)] = Counter(game.rules_of(moves)).most_common(1)
    rule = game.rules.moves[id]
    return Diagnostic(
        "turn-never-ends",
        turn=game.turns,
        moves=len(moves),
        move=rule.name,
        times=times,
        place=game.rules.sites[rule.site].location,
    )
