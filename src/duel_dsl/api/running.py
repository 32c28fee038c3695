"""Scenarios and simulations, for programs."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from duel_dsl.analysis.simulation.games import Plan
from duel_dsl.analysis.simulation.running import run_games
from duel_dsl.api.playing import Game, Move, Rules
from duel_dsl.bots.built_in import BOTS, Bot
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine import game as engine
from duel_dsl.engine.values import MoveCode
from duel_dsl.errors import DuelError
from duel_dsl.messages import say
from duel_dsl.report.terminal.simulation import as_json
from duel_dsl.scenario.runner import Runner

Player = Literal["random", "greedy", "strong"] | Callable[[Game, Random], Move | str]


@dataclass(frozen=True)
class Outcome:
    """What came of one scenario, or of one row of its examples."""

    file: str
    line: int
    title: str
    status: Literal["passed", "failed", "error", "skipped"]
    message: str


def check(*paths: str | os.PathLike[str]) -> list[Outcome]:
    """Run the scenarios in these files and folders; by default, `scenarios`. A fault in one is its outcome."""
    return [
        Outcome(o.file, o.line, o.title, o.status, o.message)
        for o in Runner().run_paths(paths or ["scenarios"])
    ]


def simulate(
    rules: Rules,
    *,
    games: int = 1000,
    seed: int = 0,
    player: Player = "random",
    opponent: Player | None = None,
    max_turns: int = 2000,
    jobs: int = 1,
    scheduler: str | None = None,
) -> dict[str, Any]:
    """Play whole games, and give what `duel-dsl simulate --format json` prints."""
    if min(games, max_turns, jobs) < 1:
        raise ValueError(say("counts-below-one"))
    plan = Plan((_strategy(player), _strategy(opponent or player)), seed, max_turns)
    return as_json(run_games(rules._ruleset, plan, games, jobs=jobs, scheduler=scheduler))


def _strategy(player: Player) -> Bot:
    if callable(player):
        return _OwnPlayer(player)
    if player not in BOTS:
        raise ValueError(say("unknown-bot", bots=BOTS, name=str(player)))
    return BOTS[player]


@dataclass(frozen=True)
class _OwnPlayer:
    """Shows a user's function only an imagined game, and checks the move that it gives."""

    choose: Callable[[Game, Random], Move | str]

    def __call__(self, game: engine.Game, moves: engine.LegalMoves, chance: Random) -> MoveCode:
        assert game.player is not None
        chosen = self.choose(Game._around(game.imagine(game.player, chance)), chance)
        if not isinstance(chosen, Move | str):
            name = getattr(self.choose, "__name__", repr(self.choose))
            raise DuelError(Diagnostic("player-gave-no-move", player=name, value=repr(chosen)[:60]))
        move, _ = Game._around(game)._meant(chosen)
        return game.encode(move)
