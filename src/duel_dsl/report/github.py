"""A run, as the workflow commands that GitHub Actions shows on the lines of a pull request."""

from __future__ import annotations

from itertools import islice
from typing import TextIO

from duel_dsl.report.reporters import Repeats, Summary
from duel_dsl.report.terminal import coverage
from duel_dsl.report.terminal.failures import outcome_lines
from duel_dsl.report.terminal.palette import PLAIN
from duel_dsl.report.terminal.run import summary_line
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.text import printable, shown_path

IN_MESSAGES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
IN_PROPERTIES = IN_MESSAGES | str.maketrans({":": "%3A", ",": "%2C"})


class GithubReport:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._repeats = Repeats()

    def add(self, outcome: Outcome) -> None:
        if not outcome.went_wrong or not self._repeats.news_in(outcome):
            return
        file, line, column = outcome.problems[0].location
        properties = {"file": shown_path(file), "line": line, "col": column, "title": outcome.name}
        listed = ",".join(
            f"{key}={printable(str(value)).translate(IN_PROPERTIES)}"
            for key, value in properties.items()
            if value
        )
        message = "\n".join(islice(outcome_lines(outcome), 1, None)).translate(IN_MESSAGES)
        print(f"::error {listed}::{message}", file=self._stream, flush=True)

    def finish(self, summary: Summary) -> None:
        print(summary_line(summary, PLAIN), file=self._stream, flush=True)
        if summary.coverage:
            print(*coverage.coverage_lines(summary.coverage), sep="\n", file=self._stream)
