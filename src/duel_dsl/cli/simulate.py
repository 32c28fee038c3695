"""duel-dsl simulate"""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from duel_dsl import limits
from duel_dsl.analysis.simulation.games import Plan, seated
from duel_dsl.analysis.simulation.replays import replay_of
from duel_dsl.analysis.simulation.running import Run, run_games
from duel_dsl.analysis.simulation.tally import PlayedGame
from duel_dsl.api.players import bot_named
from duel_dsl.cli.options import Format, Jobs, Players, Scheduler
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.messages import say
from duel_dsl.packs.lookup import search_path
from duel_dsl.report.reporters import write_report
from duel_dsl.report.terminal.progress import ProgressBar
from duel_dsl.report.terminal.simulation import as_json, as_text
from duel_dsl.report.terminal.studying import study
from duel_dsl.workspace import Workspace


def simulate(
    rules: Annotated[str, Option(metavar="A,B", help="The packs to play by.")] = "base",
    games: Annotated[int, Option(metavar="N", min=1, help="How many games to play.")] = 1000,
    seed: Annotated[
        int,
        Option(metavar="S", help="One seed gives one result, however the games are shared out."),
    ] = 0,
    jobs: Jobs = 1,
    player: Annotated[
        str,
        Option(
            metavar="NAME", help="How all sides choose: random, greedy, strong or module:function."
        ),
    ] = "random",
    opponent: Annotated[
        str | None, Option(metavar="NAME", help="How the others choose, if not as --player does.")
    ] = None,
    players: Players = None,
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
    save_games: Annotated[
        Path | None, Option(metavar="DIR", help="Keep every game in this folder, as a scenario.")
    ] = None,
    scheduler: Scheduler = None,
    format: Annotated[
        Format, Option("--format", help="Tables, or JSON for other programs.")
    ] = Format.TEXT,
) -> None:
    """Play many whole games, to see how balanced and how long they are.

    The exit status is 1 if a game shows a fault in the rules, such as a position with no legal move.
    """
    sides = (player, opponent or player)
    plan = Plan(seated(*map(bot_named, sides)), seed, max_turns, verify)
    workspace = Workspace()
    rulesets = [
        (names, workspace.rules(workspace.pack_names([names])).for_players(players))
        for names in (rules, against)
        if names is not None
    ]
    for _, ruleset in rulesets if "strong" in sides else ():
        study(ruleset)
    bar = ProgressBar(games * len(rulesets))
    runs: list[tuple[str, Run]] = []

    def show(played: int) -> None:
        done = games * len(runs) + played
        bar.show(done, say("progress-games", count=done))

    with bar:
        for (names, ruleset), prefix in zip(rulesets, ("game", "against"), strict=False):
            keep = _keeper(save_games / prefix, games, names, ruleset, plan) if save_games else None
            run = run_games(
                ruleset,
                plan,
                games,
                jobs=limits.processes_for(jobs),
                scheduler=scheduler,
                progress=show,
                keep=keep,
            )
            runs.append((names, run))
    if save_games:
        saved = sum(run.tally.games for _, run in runs)
        typer.echo(say("games-saved", count=saved, folder=str(save_games)), err=True)
    if format is Format.JSON:
        print(json.dumps(as_json(*(run for _, run in runs)), indent=2))
    else:
        print(*as_text(runs, sides), sep="\n")
    for names, run in runs:
        _report_faults(names, run)
    raise typer.Exit(int(any(run.tally.faults for _, run in runs)))


def _keeper(
    stem: Path, games: int, names: str, rules: Ruleset, plan: Plan
) -> Callable[[PlayedGame], None]:
    """What saves each game, in files that sort in their order."""
    folder = stem.parent
    packs = _names_from(folder, names)

    def keep(played: PlayedGame) -> None:
        name = f"{stem.name}-{played.number + 1:0{len(str(games))}}"
        _save(
            replay_of(played, rules, plan, packs),
            lambda n: folder / f"{name}{f'-{n}' * (n > 1)}.duel",
        )

    return keep


def _names_from(folder: Path, names: str) -> str:
    """The packs as a scenario in that folder must name them: by a path, if a name would not do."""
    workspace, written = Workspace(), []
    for name, here in workspace.pack_names([names]):
        path = workspace.finder.find(name, here, search_path(here))
        there = folder.absolute()
        if (
            workspace.has_pack(name, there)
            and workspace.finder.find(name, there, search_path(there)) == path
        ):
            written.append(name)
        else:
            written.append(
                f"./{Path(os.path.relpath(path, there)).as_posix()}".replace("./../", "../", 1)
            )
    return ", ".join(written)


def _report_faults(names: str, run: Run) -> None:
    if run.tally.faults:
        code = "games-went-wrong" if run.plan.verify else "games-went-wrong-unverified"
        typer.echo(say(code, count=run.tally.endings["fault"], packs=names), err=True)
    for fault in run.tally.faults:
        line = say("faulty-game", number=fault.number + 1, fault=fault.diagnostic)
        if run.plan.verify:
            file = _save(
                replay_of(fault, run.rules, run.plan, names), lambda n: Path(f"fault-{n}.duel")
            )
            line = say("faulty-game-saved", text=line, file=str(file))
        typer.echo(line, err=True)


def _save(scenario: str, nth_name: Callable[[int], Path]) -> Path:
    """Under the first name that is free, or that already holds this very scenario."""
    content, number = scenario.encode(), 1
    while (path := nth_name(number)).exists() and path.read_bytes() != content:
        number += 1
    write_report(path, content)
    return path
