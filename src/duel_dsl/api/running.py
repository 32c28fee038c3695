"""Scenarios and simulations, for programs."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any, Literal

from duel_dsl.analysis.simulation.games import Plan, seated
from duel_dsl.analysis.simulation.running import run_games
from duel_dsl.api.players import OwnPlayer, PlayerFunction
from duel_dsl.api.playing import Rules
from duel_dsl.bots.built_in import BOTS, Bot
from duel_dsl.messages import say
from duel_dsl.report.terminal.simulation import as_json
from duel_dsl.scenario.runner import Runner

Player = Literal["random", "greedy", "strong"] | PlayerFunction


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
    players: int | None = None,
) -> dict[str, Any]:
    """Play whole games, and give what `duel-dsl simulate --format json` prints."""
    if min(games, max_turns, jobs) < 1:
        raise ValueError(say("counts-below-one"))
    ruleset = rules._ruleset.for_players(players)
    plan = Plan(seated(_strategy(player), _strategy(opponent or player)), seed, max_turns)
    return as_json(run_games(ruleset, plan, games, jobs=jobs, scheduler=scheduler))


def _strategy(player: Player) -> Bot:
    if callable(player):
        return OwnPlayer(player)
    if player not in BOTS:
        raise ValueError(say("unknown-bot", bots=BOTS, name=str(player)))
    return BOTS[player]
