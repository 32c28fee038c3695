"""duel-dsl diff"""

from __future__ import annotations

import sys
from typing import Annotated

import typer
from typer import Argument, Option

from duel_dsl.analysis.comparison.search import Search
from duel_dsl.cli.options import Players, check_time
from duel_dsl.messages import say
from duel_dsl.report.terminal.comparison import how_far, witness_file
from duel_dsl.report.terminal.progress import ProgressBar
from duel_dsl.workspace import Workspace

NOTHING_FOUND_STATUS = 1


def diff(
    first: Annotated[
        str, Argument(metavar="FIRST", help="Packs, with commas between them, such as base.")
    ],
    second: Annotated[
        str, Argument(metavar="SECOND", help="The packs to compare, such as base,house/gems-first.")
    ],
    seed: Annotated[int, Option(metavar="S", help="Another seed searches elsewhere.")] = 0,
    time: Annotated[float, Option(metavar="SECONDS", help="How long to search.")] = 20,
    players: Players = None,
) -> None:
    """Search for a short scenario that passes under the second rules and fails under the first.

    The scenario goes to standard output. The exit status is 0 if one is found, and 1 if not.
    """
    check_time(time)
    workspace = Workspace()
    first_names, second_names = workspace.pack_names([first]), workspace.pack_names([second])
    new = workspace.rules(second_names).for_players(players)
    search = Search((workspace.rules(first_names).for_players(len(new.seats)), new), seed)
    with ProgressBar(time) as bar:
        search.run(time, lambda seconds: bar.show(seconds, say("progress-searching")))
    if search.witness is None:
        print(*how_far(search), sep="\n", file=sys.stderr)
        raise typer.Exit(NOTHING_FOUND_STATUS)
    print(witness_file(search, first_names, second_names), end="", flush=True)
