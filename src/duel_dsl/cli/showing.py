"""What the commands that start from one scenario share."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from duel_dsl.errors import ScenarioError
from duel_dsl.report.terminal.failures import error_lines
from duel_dsl.report.terminal.palette import palette_for
from duel_dsl.scenario.outcomes import EXIT_STATUS


@contextmanager
def showing_problems() -> Iterator[None]:
    """End the command with the lines at fault, shown as `check` shows them."""
    try:
        yield
    except ScenarioError as error:
        file = error.diagnostic.location.file
        print(*error_lines(error, file, palette_for(sys.stderr)), sep="\n", file=sys.stderr)
        raise typer.Exit(EXIT_STATUS["error"]) from None
