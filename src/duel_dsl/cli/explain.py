"""duel-dsl explain"""

from __future__ import annotations

import sys
from typing import Annotated

import typer

from duel_dsl.cli.options import follow_files, runner_adding
from duel_dsl.config import load_config
from duel_dsl.report.terminal.explanation import explanation
from duel_dsl.report.terminal.palette import palette_for
from duel_dsl.scenario.collect.selection import find_targets
from duel_dsl.scenario.outcomes import EXIT_STATUS
from duel_dsl.scenario.runner import Options
from duel_dsl.scenario.walkthrough import scenario_at, walk


def explain(
    scenario: Annotated[
        str,
        typer.Argument(
            metavar="FILE:LINE", help="Any line of the scenario, or a row of its examples."
        ),
    ],
    rules: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Add these packs to the scenario's.")
    ] = None,
    everything: Annotated[
        bool,
        typer.Option(
            "--all", help="Tell every phase, step and condition, not only those that mattered."
        ),
    ] = False,
) -> None:
    """Walk through one scenario, and tell which rules applied to each move and which nearly did.

    The exit status is that of `check`: 0 if the scenario passes, 1 if it fails, and 2 if it has a mistake in it.
    """
    config = load_config(rules=rules)
    runner = runner_adding(config.rules, Options(strict=config.strict))
    follow_files(find_targets([scenario]).targets)
    case, _ = scenario_at(scenario, runner)
    walked = walk(case, runner)
    print(*explanation(walked, palette_for(sys.stdout), everything=everything), sep="\n")
    raise typer.Exit(EXIT_STATUS[walked.outcome.status])
