"""duel-dsl translate"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from duel_dsl.cli.options import runner_adding
from duel_dsl.config import load_config
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError
from duel_dsl.language.dialects.detection import DIALECTS, dialect_of_file
from duel_dsl.scenario.rewriting.files import translated
from duel_dsl.scenario.source_file import read_source
from duel_dsl.translations import follow


def translate(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A scenario file.")],
    to: Annotated[
        str, typer.Option("--to", metavar="|".join(DIALECTS), help="The language to write.")
    ],
) -> None:
    """Print a scenario file in the plain sentences of another language.

    Titles, comments and tables are kept. If a line cannot be read, nothing is printed and the exit status is 2.
    """
    if to.lower() not in DIALECTS:
        raise DuelError(Diagnostic("no-such-dialect", name=to, known=list(DIALECTS)))
    follow(dialect_of_file(file).code)
    runner = runner_adding(load_config(paths=[str(file)]).rules)
    print(translated(read_source(file).text, runner, DIALECTS[to.lower()], str(file)), end="")
