"""duel-dsl play"""

from __future__ import annotations

import sys
from functools import partial
from typing import Annotated

import typer

from duel_dsl.cli.options import Players, follow_files, runner_adding
from duel_dsl.config import load_config
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError
from duel_dsl.language.dialects.detection import spoken_dialect
from duel_dsl.play.commands import command_names
from duel_dsl.play.completion import Completions
from duel_dsl.play.consoles import Pipe, Terminal
from duel_dsl.play.dialogue import Dialogue
from duel_dsl.play.table import Table
from duel_dsl.report.terminal.palette import palette_for
from duel_dsl.report.terminal.studying import study
from duel_dsl.scenario.collect.selection import find_targets
from duel_dsl.web import server


def play(
    scenario: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE:LINE]",
            help="Start from that step of a scenario. With none, from a new game.",
        ),
    ] = None,
    rules: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Play by these packs, or add them to the scenario's."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Shuffle and draw by this seed, and not by 0.")
    ] = None,
    players: Players = None,
    web: Annotated[
        bool, typer.Option("--web", help="Open the table in a browser, and play by pointing.")
    ] = False,
) -> None:
    """Set up a position, try moves on it, and save the result as a scenario.

    Type `help` at the table for its commands. Lines can also be piped in: the exit status is then 2 if one had a
    mistake in it, 1 if a fact was false, and otherwise 0.
    """
    history = _opening(scenario, rules, seed, players)
    if web:
        if scenario is None:
            study(history.now.game.rules)
        server.open_table(history, against_bots=scenario is None)
        return
    by_hand = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
    console = Terminal(Completions(history, list(command_names().values()))) if by_hand else Pipe()
    dialogue = Dialogue(history, console, partial(print, flush=True), palette_for(sys.stdout))
    dialogue.run()
    raise typer.Exit(0 if by_hand else dialogue.worst_status)


def _opening(
    scenario: str | None, rules: list[str] | None, seed: int | None, players: int | None
) -> Table:
    runner = runner_adding(load_config(rules=rules).rules)
    if scenario is None:
        return Table.at_a_new_game(
            runner.workspace, list(runner.options.extra_packs), seed, players, spoken_dialect()
        )
    if players is not None:
        raise DuelError(Diagnostic("players-with-scenario"))
    follow_files(find_targets([scenario]).targets)
    return Table.at_a_step(runner, scenario, seed)
