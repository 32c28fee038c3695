"""duel-dsl diff"""

from __future__ import annotations

import sys
from concurrent.futures import Future, wait
from contextvars import copy_context
from threading import Thread
from time import monotonic
from typing import Annotated

import typer
from typer import Argument, Option

from duel_dsl.analysis.comparison.search import Search
from duel_dsl.cli.options import Players, check_time
from duel_dsl.messages import say
from duel_dsl.report.terminal.comparison import how_far, witness_file
from duel_dsl.report.terminal.progress import REDRAW_EVERY, ProgressBar
from duel_dsl.workspace import Workspace

NOTHING_FOUND_STATUS = 1
GRACE = 0.5
"""Seconds after --time, in which a search may still end by itself."""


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
    _run_within(search, time)
    if search.witness is None:
        print(*how_far(search), sep="\n", file=sys.stderr)
        raise typer.Exit(NOTHING_FOUND_STATUS)
    print(witness_file(search, first_names, second_names), end="", flush=True)


def _run_within(search: Search, seconds: float) -> None:
    """A search looks at the clock only between moves, and under heavy rules one move takes long.

    So it runs in a thread, which is left behind if it does not end in time.
    """
    done: Future[object] = Future()

    def run() -> None:
        try:
            done.set_result(search.run(seconds))
        except BaseException as error:
            done.set_exception(error)

    started = monotonic()
    # A new thread would not know the language.
    Thread(target=copy_context().run, args=[run], daemon=True).start()
    with ProgressBar(seconds) as bar:
        while not wait([done], REDRAW_EVERY).done:
            elapsed = monotonic() - started
            if elapsed > seconds + GRACE:
                search.seconds = elapsed
                return
            bar.show(elapsed, say("progress-searching"))
    done.result()
