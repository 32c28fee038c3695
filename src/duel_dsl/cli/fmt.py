"""duel-dsl fmt"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from duel_dsl.cli.options import follow_files, runner_adding, warn
from duel_dsl.config import load_config
from duel_dsl.diagnostics import Message
from duel_dsl.errors import DuelError
from duel_dsl.language.dialects.detection import dialect_of_file
from duel_dsl.messages import say
from duel_dsl.report.terminal.diffs import write_diff
from duel_dsl.report.terminal.failures import error_lines
from duel_dsl.report.terminal.palette import palette_for
from duel_dsl.scenario.collect.selection import find_targets
from duel_dsl.scenario.formatting import formatted
from duel_dsl.scenario.rewriting import files
from duel_dsl.scenario.runner import Runner
from duel_dsl.scenario.source_file import read_source
from duel_dsl.text import shown_path
from duel_dsl.translations import answering


def fmt(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH]...", help="Files or folders. With none, those that `check` would run."
        ),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and name the files that would change.")
    ] = False,
    diff: Annotated[
        bool, typer.Option("--diff", help="Write nothing, and show how they would change.")
    ] = False,
    canonical: Annotated[
        bool,
        typer.Option(
            "--canonical", help="Also put each everyday step in the plain words it is read as."
        ),
    ] = False,
) -> None:
    """Give scenario files one layout for indentation, grids and tables.

    Comments and meaning stay as they are, and a file with a line that cannot be read is left untouched.

    The exit status is 2 after an error, 1 if --check or --diff finds something to change, and otherwise 0.
    """
    config = load_config(paths=paths)
    targets, runner = find_targets(config.paths).targets, runner_adding(config.rules)
    follow_files(targets)
    rewrite = partial(_in_plain_words if canonical else formatted, runner=runner)
    tally = Counter(_format(target.path, rewrite, check=check, diff=diff) for target in targets)
    # A diff on standard output stays fit for `patch`.
    typer.echo(_summary(tally, dry=check or diff), err=diff or not tally)
    raise typer.Exit(2 if tally["failed"] else 1 if tally["changed"] and (check or diff) else 0)


def _in_plain_words(text: str, runner: Runner, file: str) -> str:
    rewritten, left = files.canonical(text, runner, file)
    warn(*(Message("step-left-as-written", place=each.location, why=each) for each in left))
    return rewritten


def _format(path: Path, rewrite: Callable[..., str], *, check: bool, diff: bool) -> str:
    name = shown_path(str(path))
    try:
        source = read_source(path)
        text = rewrite(source.text, file=str(path))
        content = source.rewritten(text)
        if content == source.content:
            return "unchanged"
        if not (check or diff):
            source.replace(content)
    except DuelError as error:
        with answering(dialect_of_file(path).code):
            lines = list(error_lines(error, str(path), palette_for(sys.stderr)))
        print(*lines, "", sep="\n", file=sys.stderr)
        return "failed"
    if diff:
        write_diff(name, source.content, content, source.codec, sys.stdout)
    elif check:
        print(say("would-reformat", file=name))
    return "changed"


def _summary(tally: Counter[str], *, dry: bool) -> str:
    codes = {
        "changed": "files-to-reformat" if dry else "files-reformatted",
        "unchanged": "files-already-formatted",
        "failed": "files-left-untouched",
    }
    parts = [Message(code, count=tally[sort]) for sort, code in codes.items() if tally[sort]]
    return say("formatting-summary", counts=parts) if parts else say("nothing-to-format")
