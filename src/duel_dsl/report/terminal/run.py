"""Tells a run of scenarios as it goes, and sums it up."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TextIO

from duel_dsl.diagnostics import Message
from duel_dsl.messages import render, say
from duel_dsl.report.reporters import Repeats, Summary
from duel_dsl.report.terminal import coverage
from duel_dsl.report.terminal.failures import (
    STATUS_COLOURS,
    STATUS_WORDS,
    brief_lines,
    outcome_lines,
)
from duel_dsl.report.terminal.palette import Palette, palette_for
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.text import padded, shown_path

STATUS_WIDTH = 6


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
        if news := self._repeats.news_in(outcome):
            self._write(
                brief_lines(news) if self._quiet else [*outcome_lines(news, self._palette), ""]
            )

    def finish(self, summary: Summary) -> None:
        if count := self._repeats.stopped:
            self._write([say("error-stops-others", count=count)])
        if summary.warnings and not self._quiet:
            self._write([say("how-to-allow")])
        self._write([summary_line(summary, self._palette)])
        if measured := summary.coverage:
            self._write(coverage.coverage_lines(measured, self._palette, verbose=self._verbose))

    def _write(self, lines: Iterable[str]) -> None:
        print(*lines, sep="\n", file=self._stream, flush=True)


def summary_line(summary: Summary, palette: Palette) -> str:
    counts = summary.counts()
    passed = counts.pop("passed")
    if known := counts.pop("known", None):
        passed = Message("with-values", text=passed, values=known)
    colours = STATUS_COLOURS | {"warned": "yellow"}
    parts = [
        palette.paint("" if summary.exit_status else "green", render(passed)),
        *(palette.paint(colours[sort], render(count)) for sort, count in counts.items()),
    ]
    line = say("run-summary", counts=", ".join(parts), seconds=summary.seconds)
    if summary.interrupted:
        return say("run-interrupted", summary=line)
    if summary.stopped_early:
        return say("run-stopped", summary=line)
    return line


def _status_line(outcome: Outcome, palette: Palette) -> str:
    word = padded(render(STATUS_WORDS[outcome.status]), STATUS_WIDTH)
    line = outcome.row.line if outcome.row else outcome.start
    text = f"{shown_path(outcome.file)}:{line}: {outcome.name}"
    if outcome.is_known_fault:
        text = say("with-values", text=text, values=Message("status-known"))
    return f"{palette.paint(STATUS_COLOURS[outcome.status], word)} {palette.paint('', text)}"
