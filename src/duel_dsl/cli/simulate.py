"""duel-dsl simulate"""

from __future__ import annotations

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from duel_dsl import limits
from duel_dsl.analysis.simulation.games import Plan
from duel_dsl.analysis.simulation.replays import replay_of
from duel_dsl.analysis.simulation.running import Run, run_games
from duel_dsl.bots.built_in import BOTS
from duel_dsl.cli.options import Format, Jobs
from duel_dsl.files import write_whole
from duel_dsl.messages import say
from duel_dsl.report.terminal.progress import ProgressBar
from duel_dsl.report.terminal.simulation import as_json, as_text
from duel_dsl.workspace import Workspace


class Player(StrEnum):
    RANDOM = "random"
    GREEDY = "greedy"
    STRONG = "strong"


def simulate(
    rules: Annotated[str, Option(metavar="A,B", help="The packs to play by.")] = "base",
    games: Annotated[int, Option(metavar="N", min=1, help="How many games to play.")] = 1000,
    seed: Annotated[
        int,
        Option(metavar="S", help="One seed gives one result, however the games are shared out."),
    ] = 0,
    jobs: Jobs = 1,
    player: Annotated[Player, Option(help="How both sides choose their moves.")] = Player.RANDOM,
    opponent: Annotated[
        Player | None, Option(help="How one side chooses, if not as --player does.")
    ] = None,
    against: Annotated[
        str | None, Option(metavar="A,B", help="Also play by these packs, and compare.")
    ] = None,
    max_turns: Annotated[
        int, Option(metavar="N", min=1, help="Cut a game off after so many turns.")
    ] = 2000,
    verify: Annotated[
        bool,
        Option(
            "--verify",
            help="Check at every move that nothing is lost, and save any fault as a scenario.",
        ),
    ] = False,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    format: Annotated[
        Format, Option("--format", help="Tables, or JSON for other programs.")
    ] = Format.TEXT,
) -> None:
    """Play many whole games, to see how balanced and how long they are.

    The exit status is 1 if a game shows a fault in the rules, such as a position with no legal move.
    """
    players = (player.value, (opponent or player).value)
    plan = Plan((BOTS[players[0]], BOTS[players[1]]), seed, max_turns, verify)
    workspace = Workspace()
    rulesets = [
        (names, workspace.rules(workspace.pack_names([names])))
        for names in (rules, against)
        if names is not None
    ]
    bar = ProgressBar(games * len(rulesets))
    runs: list[tuple[str, Run]] = []

    def show(played: int) -> None:
        done = games * len(runs) + played
        bar.show(done, say("progress-games", count=done))

    with bar:
        for names, ruleset in rulesets:
            processes = limits.processes_for(jobs)
            runs.append(
                (
                    names,
                    run_games(
                        ruleset, plan, games, jobs=processes, scheduler=scheduler, progress=show
                    ),
                )
            )
    if format is Format.JSON:
        print(json.dumps(as_json(*(run for _, run in runs)), indent=2))
    else:
        print(*as_text(runs, players), sep="\n")
    for names, run in runs:
        _report_faults(names, run)
    raise typer.Exit(int(any(run.tally.faults for _, run in runs)))


def _report_faults(names: str, run: Run) -> None:
    if run.tally.faults:
        code = "games-went-wrong" if run.plan.verify else "games-went-wrong-unverified"
        typer.echo(say(code, count=run.tally.endings["fault"], packs=names), err=True)
    for fault in run.tally.faults:
        line = say("faulty-game", number=fault.number + 1, fault=fault.diagnostic)
        if run.plan.verify:
            file = _save(replay_of(fault, run.rules, run.plan, names))
            line = say("faulty-game-saved", text=line, file=str(file))
        typer.echo(line, err=True)


def _save(scenario: str) -> Path:
    """Under a name that is free, or that already holds this very scenario."""
    number = 1
    while (
        path := Path(f"fault-{number}.duel")
    ).exists() and path.read_bytes() != scenario.encode():
        number += 1
    write_whole(path, scenario.encode())
    return path
