"""A run, as the workflow commands that GitHub Actions shows on the lines of a pull request."""

from __future__ import annotations

import os
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.messages import say
from duel_dsl.report.reporters import Repeats, Summary
from duel_dsl.report.terminal import coverage
from duel_dsl.report.terminal.failures import brief_lines, outcome_lines
from duel_dsl.report.terminal.palette import PLAIN
from duel_dsl.report.terminal.run import summary_line
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.text import printable, shown_path

IN_MESSAGES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
IN_PROPERTIES = IN_MESSAGES | str.maketrans({":": "%3A", ",": "%2C"})
MOST_SHOWN = 10
"""How many errors of one step GitHub puts on their lines, and how many warnings."""
MOST_IN_SUMMARY = 1000
"""GitHub drops a step's summary if it is over 1 MiB."""


class GithubReport:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._repeats = Repeats()
        self._root = _repository_root()
        self._annotations: Counter[str] = Counter()
        self._findings: list[str] = []

    def add(self, outcome: Outcome) -> None:
        if not (news := self._repeats.news_in(outcome)):
            return
        if len(self._findings) < MOST_IN_SUMMARY:
            self._findings += brief_lines(news)
        if outcome.went_wrong:
            self._annotate("error", outcome.problems[0], outcome._replace(warnings=()))
        for warning in news.warnings:
            if warning not in outcome.problems:
                alone = outcome._replace(status="passed", warnings=(warning,), history=())
                self._annotate("warning", warning, alone)

    def finish(self, summary: Summary) -> None:
        if hidden := sum(max(0, count - MOST_SHOWN) for count in self._annotations.values()):
            self._command("notice", {}, say("annotations-hidden", most=MOST_SHOWN, count=hidden))
        lines = [summary_line(summary, PLAIN)]
        if summary.coverage:
            lines += coverage.coverage_lines(summary.coverage)
        print(*lines, sep="\n", file=self._stream, flush=True)
        if self._findings:
            _add_to_step_summary([*self._findings, lines[0]])

    def _annotate(self, level: str, diagnostic: Diagnostic, outcome: Outcome) -> None:
        file, line, column = diagnostic.location
        self._annotations[level] += 1
        heading, *details = outcome_lines(outcome)
        # The log leaves out the properties, and is the only place that shows the later ones.
        lines = details if self._annotations[level] <= MOST_SHOWN else [heading, *details]
        place = {"file": self._from_the_root(file), "line": line, "col": column}
        self._command(level, place | {"title": outcome.name}, "\n".join(lines))

    def _command(self, level: str, properties: dict[str, object], message: str) -> None:
        listed = ",".join(
            f"{key}={printable(str(value)).translate(IN_PROPERTIES)}"
            for key, value in properties.items()
            if value
        )
        opening = f"{level} {listed}".rstrip()
        print(f"::{opening}::{message.translate(IN_MESSAGES)}", file=self._stream, flush=True)

    def _from_the_root(self, file: str) -> str:
        path = Path(os.path.realpath(file))
        is_inside = path.is_relative_to(self._root)
        return path.relative_to(self._root).as_posix() if is_inside else shown_path(file)


def _repository_root() -> Path:
    """A workflow may check a repository out below its workspace, or with no `.git` at all."""
    here = Path.cwd().resolve()
    workspace = Path(os.environ.get("GITHUB_WORKSPACE") or here).resolve()
    roots = (folder for folder in (here, *here.parents) if os.path.lexists(folder / ".git"))
    return next(roots, workspace if here.is_relative_to(workspace) else here)


def _add_to_step_summary(lines: list[str]) -> None:
    """The lines are indented, which makes them code, so that no title is read as Markdown."""
    if file := os.environ.get("GITHUB_STEP_SUMMARY"):
        with suppress(OSError), Path(file).open("a", encoding="utf-8") as page:
            page.write("\n### duel-dsl\n\n" + "".join(f"    {line}\n" for line in lines))
