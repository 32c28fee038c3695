"""A run, for people."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TextIO

from duel_dsl.report.failures import describe, one_line
from duel_dsl.report.reporters import Repeats, Summary
from duel_dsl.report.text import Palette, counted, palette_for
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.text import shown_path

STATUS_COLOURS = {"passed": "green", "failed": "red", "error": "yellow"}


class TerminalReport:
    def __init__(self, stream: TextIO, *, quiet: bool = False, verbose: bool = False) -> None:
        self._stream = stream
        self._palette = palette_for(stream)
        self._quiet = quiet
        self._verbose = verbose
        self._repeats = Repeats()

    def add(self, outcome: Outcome) -> None:
        if self._verbose:
            self._write([_status_line(outcome, self._palette)])
        if outcome.status == "passed" or self._repeats.is_repeat(outcome):
            return
        self._write(
            one_line(outcome, self._palette)
            if self._quiet
            else [*describe(outcome, self._palette), ""]
        )

    def finish(self, summary: Summary) -> None:
        if self._repeats.count:
            self._write(
                [
                    f"An error shown above also stops {counted(self._repeats.count, 'other scenario')}."
                ]
            )
        self._write([summary_line(summary, self._palette)])

    def _write(self, lines: Iterable[str]) -> None:
        print(*lines, sep="\n", file=self._stream, flush=True)


def summary_line(summary: Summary, palette: Palette) -> str:
    known = f" ({counted(summary.known_faults, 'known fault')})" if summary.known_faults else ""
    parts = [
        palette.paint("" if summary.exit_status else "green", f"{summary.passed:,} passed{known}")
    ]
    if summary.failed:
        parts.append(palette.paint("red", f"{summary.failed:,} failed"))
    if summary.errors:
        parts.append(palette.paint("yellow", counted(summary.errors, "error")))
    cut = (
        "Interrupted: "
        if summary.interrupted
        else "Stopped at the first problem: "
        if summary.stopped_early
        else ""
    )
    return f"{cut}{', '.join(parts)} in {summary.seconds:.2f} s"


def _status_line(outcome: Outcome, palette: Palette) -> str:
    status = palette.paint(STATUS_COLOURS[outcome.status], f"{outcome.status:<6}")
    line = outcome.row.line if outcome.row else outcome.start
    known = " (known fault)" if outcome.is_known_fault else ""
    return (
        f"{status} {palette.paint('', f'{shown_path(outcome.file)}:{line}: {outcome.name}{known}')}"
    )
