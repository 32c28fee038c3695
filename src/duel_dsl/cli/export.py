"""duel-dsl export"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from duel_dsl.analysis.vectors import FORMAT, vectors_of
from duel_dsl.cli.options import runner_adding, warn
from duel_dsl.config import load_config
from duel_dsl.diagnostics import Location, Message
from duel_dsl.language.document import SKIP_TAG
from duel_dsl.messages import say
from duel_dsl.report.reporters import write_report
from duel_dsl.report.terminal.progress import ProgressBar
from duel_dsl.scenario.collect.selection import find_targets
from duel_dsl.scenario.collect.suite import collect, nothing_found
from duel_dsl.scenario.outcomes import EXIT_STATUS, Outcome
from duel_dsl.scenario.walkthrough import walk


def export(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Files, folders or FILE:LINE, as for check."),
    ] = None,
    rules: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Add these packs to every scenario's.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Write it to this file, in UTF-8."),
    ] = None,
) -> None:
    """Write scenarios as JSON test vectors, to check another engine against.

    A scenario that does not pass is left out, and the exit status is then that of `check`.
    """
    config = load_config(paths=paths, rules=rules)
    runner = runner_adding(config.rules)
    targets, warnings = find_targets(config.paths)
    warn(*warnings)
    cases = list(collect(targets)) or [nothing_found(", ".join(config.paths) or ".")]
    left_out: list[Outcome] = []

    def pieces() -> Iterator[str]:
        """One document, with a line for each scenario."""
        yield f'{{"format": {FORMAT}, "scenarios": ['
        joint = "\n"
        with ProgressBar(len(cases), wanted=bool(output) or not sys.stdout.isatty()) as bar:
            for done, case in enumerate(cases):
                bar.show(done, say("progress-exported", count=done))
                if SKIP_TAG in case.tags and not case.errors:
                    continue
                walked = walk(case, runner)
                if walked.outcome.went_wrong:
                    left_out.append(walked.outcome)
                elif not walked.outcome.is_known_fault:
                    yield joint + json.dumps(vectors_of(walked), separators=(",", ":"))
                    joint = ",\n"
        yield "\n]}\n"

    if output:
        write_report(output, "".join(pieces()).encode())
    else:
        sys.stdout.writelines(pieces())
    for outcome in left_out:
        place = Location(outcome.file, outcome.line)
        warn(Message("not-exported", place=place, fault=outcome.problems[0]))
    raise typer.Exit(max((EXIT_STATUS[outcome.status] for outcome in left_out), default=0))
