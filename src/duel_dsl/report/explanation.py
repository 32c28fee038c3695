"""A walk through one scenario, for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from duel_dsl.engine.game import Game
from duel_dsl.report.drawing import draw_position
from duel_dsl.report.failures import describe
from duel_dsl.report.rulings import labelled, refusals_of, ruling_lines, rulings_of
from duel_dsl.report.terminal import STATUS_COLOURS
from duel_dsl.report.text import Palette
from duel_dsl.scenario.describing.changes import describe_changes, describe_move, describe_standing
from duel_dsl.scenario.layout import INDENT
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.scenario.walking import Stop, Walk
from duel_dsl.text import shown_path

MARGIN = " " * 8


def explanation(walk: Walk, palette: Palette, *, everything: bool = False) -> Iterator[str]:
    outcome, start, names, stops = walk
    if start:
        yield from _heading(outcome, start, palette)
        yield from _drawn(start, names, palette)
        for stop in stops:
            yield from _step(stop, palette)
            yield from (MARGIN + line for line in _findings(stop, names, palette, everything))
        yield ""
        if any(stop.played for stop in stops):
            yield from _drawn(stops[-1].after, names, palette)
    yield from _verdict(outcome, palette)


def change_lines(
    before: Game, after: Game, names: Sequence[str], palette: Palette
) -> Iterator[str]:
    for index, change in enumerate(describe_changes(before, after, names)):
        yield labelled("" if index else "changed", "bold", change, palette)
    yield labelled("now", "bold", ", ".join(describe_standing(after, names)), palette)


def _heading(outcome: Outcome, start: Game, palette: Palette) -> Iterator[str]:
    yield palette.paint("bold", f"{shown_path(outcome.file)}:{outcome.start}: {outcome.title}")
    if outcome.row:
        yield palette.paint(
            "", f"Example: {' '.join(outcome.row.text.split())} on line {outcome.row.line}"
        )
    yield palette.paint("", f"Rules: {', '.join(start.rules.packs)}")
    yield ""


def _drawn(game: Game, names: Sequence[str], palette: Palette) -> Iterator[str]:
    yield from (INDENT + line for line in draw_position(game, names, palette))
    yield ""


def _step(stop: Stop, palette: Palette) -> Iterator[str]:
    step, problems = stop.frame.step, stop.frame.problems
    assert step
    text = palette.paint("bold" if step.role == "when" else "", " ".join(step.source.split()))
    mark = palette.paint("red", "[false]") if problems else palette.paint("green", "[holds]")
    yield f"{palette.paint('dim', f'{step.line:>5} |')} {text}" + (
        f"  {mark}" if step.role == "then" else ""
    )


def _findings(
    stop: Stop, names: Sequence[str], palette: Palette, everything: bool
) -> Iterator[str]:
    rules = stop.after.rules
    yield from ruling_lines(refusals_of(rules, stop.broken), palette)
    if played := stop.played:
        yield labelled(
            "played",
            "bold",
            describe_move(rules, names[played.player], played.move, played.drawn),
            palette,
        )
        yield from ruling_lines(rulings_of(rules, played.notes, everything=everything), palette)
        yield from change_lines(stop.before, stop.after, names, palette)


def _verdict(outcome: Outcome, palette: Palette) -> Iterator[str]:
    if outcome.problems:
        yield from describe(
            outcome._replace(status="failed") if outcome.is_known_fault else outcome, palette
        )
        yield ""
    verdicts = {"passed": "passes", "failed": "fails", "error": "has a mistake in it"}
    verdict = (
        "fails, as its tag says it will" if outcome.is_known_fault else verdicts[outcome.status]
    )
    yield palette.paint(STATUS_COLOURS[outcome.status], f"The scenario {verdict}.")
