"""duel-dsl balance"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from duel_dsl import limits
from duel_dsl.analysis.balance.experiment import run_study
from duel_dsl.analysis.balance.subjects import decks_of, new_cards
from duel_dsl.analysis.simulation.workers import Workers
from duel_dsl.cli.options import Format, Jobs, Players, Scheduler, warn
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import DuelError
from duel_dsl.messages import say
from duel_dsl.report.html.balance import balance_page
from duel_dsl.report.reporters import write_report
from duel_dsl.report.terminal import studying
from duel_dsl.report.terminal.balance import as_json, as_text
from duel_dsl.report.terminal.progress import ProgressBar
from duel_dsl.workspace import Workspace

FAULTS_TOLD = 3


def balance(
    rules: Annotated[str, Option(metavar="A,B", help="The packs to play by.")] = "base",
    card: Annotated[
        list[str] | None,
        Option(
            metavar="ID",
            help="A card to test. With none, those that the last pack adds or changes.",
        ),
    ] = None,
    games: Annotated[
        int,
        Option(metavar="N", min=1, help="About how many games to play at most, for all the cards."),
    ] = 3000,
    seed: Annotated[
        int,
        Option(metavar="S", help="One seed gives one result, however the games are shared out."),
    ] = 0,
    jobs: Jobs = 0,
    players: Players = None,
    scheduler: Scheduler = None,
    format: Annotated[
        Format, Option("--format", help="A table, or JSON for other programs.")
    ] = Format.TEXT,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw the chart, as a page.")
    ] = None,
) -> None:
    """Measure whether cards are too strong or too weak for their price.

    The exit status is 0 whatever the verdicts, and 1 if a game shows a fault in the rules.
    """
    workspace = Workspace()
    names = workspace.pack_names([rules])
    ruleset = workspace.rules(names).for_players(players)
    new = new_cards(workspace, names)
    tested = [id.strip() for ids in card or () for id in ids.split(",")]
    if not tested:
        # Copies of one card are one question, and a card in no deck is never dealt.
        originals = {ruleset.cards[id].original for id in new}
        tested = [id for id in new if id in originals and ruleset.deck_of(ruleset.cards[id])]
    if not tested:
        raise DuelError(Diagnostic("no-card-to-test", pack=names[-1].name))
    if not ruleset.row_for_gains:
        raise DuelError(Diagnostic("cards-have-no-owner"))
    decks = decks_of(ruleset, tested, new)

    studying.study(ruleset)
    with ProgressBar(games) as bar:
        study = run_study(
            ruleset,
            decks,
            games,
            seed,
            Workers(limits.processes_for(jobs), scheduler),
            lambda played: bar.show(played, say("progress-games", count=played)),
        )
    if format is Format.JSON:
        print(json.dumps(as_json(study), indent=2))
    else:
        print(*as_text(study), sep="\n")
    if html:
        write_report(html, balance_page(study).encode())
    for fault, count in study.results.faults.most_common(FAULTS_TOLD):
        warn(Message("games-left-out", count=count, fault=fault))
    raise typer.Exit(int(bool(study.results.faults)))
