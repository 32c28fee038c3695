"""Tells one scenario step by step, for `explain`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from duel_dsl.diagnostics import Message
from duel_dsl.engine.game import Game
from duel_dsl.language.layout import INDENT
from duel_dsl.language.printer import Printer
from duel_dsl.language.steps import Step
from duel_dsl.messages import render, say
from duel_dsl.report.terminal.drawing import draw_game
from duel_dsl.report.terminal.failures import STATUS_COLOURS, outcome_lines
from duel_dsl.report.terminal.palette import Palette
from duel_dsl.report.terminal.rulings import (
    change_lines,
    played_line,
    refusals_of,
    ruling_lines,
    rulings_of,
)
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.scenario.readings import StepReading
from duel_dsl.scenario.walkthrough import Stop, Walkthrough
from duel_dsl.text import shown_path

MARGIN = " " * 8
VERDICTS = {
    "passed": Message("scenario-passes"),
    "failed": Message("scenario-fails"),
    "error": Message("scenario-has-mistake"),
}


def explanation(walk: Walkthrough, palette: Palette, *, everything: bool = False) -> Iterator[str]:
    outcome, start, printer, readings, stops = walk
    if start and printer:
        everyday = {each.step: each for each in readings if not each.is_plain and not each.fault}
        yield from _heading(outcome, start, palette)
        yield from _givens(readings, printer, palette)
        yield from _drawn(start, printer, palette)
        for step, group in groupby(stops, key=lambda stop: stop.record.step):
            stops_of_step = list(group)
            yield _step(stops_of_step, palette)
            if step in everyday:
                yield from _read_as(everyday[step], printer, palette)
            for stop in stops_of_step:
                yield from (MARGIN + line for line in _findings(stop, printer, palette, everything))
        yield ""
        if any(stop.record.played for stop in stops):
            yield from _drawn(stops[-1].after, printer, palette)
    yield from _verdict(outcome, palette)


def _heading(outcome: Outcome, start: Game, palette: Palette) -> Iterator[str]:
    yield palette.paint("bold", f"{shown_path(outcome.file)}:{outcome.start}: {outcome.title}")
    if row := outcome.row:
        yield say("example-on-line", row=" ".join(row.text.split()), line=row.line)
    yield say("rules-in-play", packs=start.rules.packs)
    yield ""


def _givens(readings: Sequence[StepReading], printer: Printer, palette: Palette) -> Iterator[str]:
    """Plain givens need no telling, since the position is drawn."""
    givens = [each for each in readings if each.step.role == "given"]
    if all(each.is_plain for each in givens):
        return
    for given in givens:
        yield _numbered(given.step, palette)
        yield from () if given.is_plain else _read_as(given, printer, palette)
    yield ""


def _read_as(reading: StepReading, printer: Printer, palette: Palette) -> Iterator[str]:
    said = [
        say("read-as", sentence=text.partition("\n")[0]) for _, text in reading.sentences(printer)
    ]
    yield from (MARGIN + palette.paint("dim", line) for line in said or [say("read-as-confirming")])


def _numbered(step: Step, palette: Palette) -> str:
    text = palette.paint("bold" if step.role == "when" else "", " ".join(step.source.split()))
    return f"{palette.paint('dim', f'{step.line:>5} |')} {text}"


def _drawn(game: Game, printer: Printer, palette: Palette) -> Iterator[str]:
    yield from (INDENT + line for line in draw_game(game, printer, palette))
    yield ""


def _step(stops: Sequence[Stop], palette: Palette) -> str:
    """A step as it was written, with one stop for each thing that it says."""
    step = stops[0].record.step
    assert step
    line = _numbered(step, palette)
    if step.role != "then":
        return line
    if any(stop.record.problems for stop in stops):
        return f"{line}  " + palette.paint("red", say("mark-false"))
    return f"{line}  " + palette.paint("green", say("mark-holds"))


def _findings(stop: Stop, printer: Printer, palette: Palette, everything: bool) -> Iterator[str]:
    yield from ruling_lines(refusals_of(stop.violations, printer), palette)
    if played := stop.record.played:
        yield played_line(played, printer, palette)
        yield from ruling_lines(rulings_of(played.trace, printer, everything=everything), palette)
        yield from change_lines(stop.before, stop.after, printer, palette)


def _verdict(outcome: Outcome, palette: Palette) -> Iterator[str]:
    verdict = VERDICTS[outcome.status]
    shown = outcome
    if outcome.is_known_fault:
        verdict = Message("scenario-fails-as-known")
        shown = outcome._replace(status="failed")
    if shown.problems or shown.warnings:
        yield from outcome_lines(shown, palette)
        yield ""
    yield palette.paint(STATUS_COLOURS[outcome.status], render(verdict))
