"""One outcome that did not pass → lines that say why, with nothing to open."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from duel_dsl.diagnostics import Location
from duel_dsl.errors import DuelError, Fault
from duel_dsl.report.text import PLAIN, Palette
from duel_dsl.scenario.layout import width
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.scenario.problems import Boards, Problem, Reason, ScenarioError
from duel_dsl.text import printable, shown_location, shown_path

LONGEST_SOURCE = 140
LONGEST_LINE = 120
MOST_PROBLEMS = 30
MARGIN = " " * 6


def describe(outcome: Outcome, palette: Palette = PLAIN) -> Iterator[str]:
    yield _heading(outcome, palette)
    for _, problems in groupby(
        outcome.problems[:MOST_PROBLEMS], key=lambda problem: problem.location[:2]
    ):
        yield from _problems_on_a_line(list(problems), outcome, palette)
    if len(outcome.problems) > MOST_PROBLEMS:
        yield f"{MARGIN} and {len(outcome.problems) - MOST_PROBLEMS} more"
    if outcome.row:
        yield palette.paint(
            "", f"{outcome.row.line:>5}: for the example {' '.join(outcome.row.text.split())}"
        )
    for line, text, reasons in outcome.history:
        yield palette.paint("", f"{line:>5}: {text}")
        yield from (_reason(reason, palette) for reason in reasons)
    if outcome.seed is not None:
        yield f"{MARGIN} This is under seed {outcome.seed}; add 'given seed {outcome.seed}' to see it every time."


def describe_error(error: DuelError, file: str, palette: Palette = PLAIN) -> Iterator[str]:
    """A fault that was met in a file outside any run."""
    problems = (
        error.problems
        if isinstance(error, ScenarioError)
        else (Problem(Location(file), str(error)),)
    )
    return describe(Outcome(file, 0, "", "error", problems), palette)


def one_line(outcome: Outcome, palette: Palette = PLAIN) -> Iterator[str]:
    """A line for each problem, as compilers print them."""
    for problem in outcome.problems[:MOST_PROBLEMS]:
        title = f" ({outcome.name})" if outcome.title else ""
        yield palette.paint(
            "", f"{shown_location(problem.location)}: {outcome.status}: {problem.message}{title}"
        )


def located_message(outcome: Outcome) -> str:
    """The outcome's message, where a problem that is not on the outcome's line says where it is."""
    lines = [
        problem.message
        if problem.location[:2] == (outcome.file, outcome.line)
        else f"{shown_location(problem.location)}: {problem.message}"
        for problem in (outcome.problems if outcome.status != "passed" else ())
    ]
    return "\n".join(lines) + (f" (under seed {outcome.seed})" if outcome.seed is not None else "")


def _heading(outcome: Outcome, palette: Palette) -> str:
    place = (
        f"{shown_path(outcome.file)}:{outcome.line}:"
        if outcome.line
        else f"{shown_path(outcome.file)}:"
    )
    label = (
        palette.paint("yellow", "error:" if outcome.title else "error")
        if outcome.status == "error"
        else ""
    )
    return " ".join(
        filter(None, [palette.paint("bold", place), label, palette.paint("bold", outcome.title)])
    )


def _problems_on_a_line(
    problems: list[Problem], outcome: Outcome, palette: Palette
) -> Iterator[str]:
    first = problems[0]
    if first.via and not first.source:
        from duel_dsl.report.packs import fault_lines

        yield from (
            f"  {line}"
            for line in fault_lines(Fault(each.location, each.message) for each in problems)
        )
        return
    if first.via:
        yield palette.paint("", f"  {shown_location(first.location)}:")
    colour = "red" if outcome.status == "failed" else "yellow"
    shown = None
    for problem in problems:
        if problem.source:
            before, marked, after = _excerpt(problem)
            if shown != (shown := before + marked + after):
                yield f"{palette.paint('dim', f'{problem.location.line:>5} |')} {shown}"
            yield from _underline(
                width(before), max(width(marked), 1), problem.message, colour, palette
            )
        else:
            yield f"{MARGIN} {palette.paint(colour, problem.message)}"
        yield from (_reason(reason, palette) for reason in problem.reasons)
        if problem.boards:
            yield from _side_by_side(problem.boards, palette)


def _excerpt(problem: Problem) -> tuple[str, str, str]:
    """The line around the words at fault, cut down to what fits."""
    source = problem.source.replace("\t", " ")
    start = problem.location.column - 1
    before, marked, after = (
        source[:start],
        source[start : start + problem.width],
        source[start + problem.width :],
    )
    if len(source) > LONGEST_SOURCE:
        third = LONGEST_SOURCE // 3
        before = before if len(before) <= third else f"…{before[-third:]}"
        marked, after = (
            part if len(part) <= third else f"{part[:third]}…" for part in (marked, after)
        )
    return printable(before), printable(marked), printable(after)


def _underline(
    indent: int, length: int, message: str, colour: str, palette: Palette
) -> Iterator[str]:
    gutter = palette.paint("dim", f"{MARGIN}|")
    carets = " " * indent + "^" * length
    if len(MARGIN + carets + message) + 3 <= LONGEST_LINE:
        yield f"{gutter} {palette.paint(colour, f'{carets} {message}')}"
    else:
        yield f"{gutter} {palette.paint(colour, carets)}"
        yield f"{gutter} {palette.paint(colour, message)}"


def _reason(reason: Reason, palette: Palette) -> str:
    location = (
        f"   {palette.paint('dim', shown_location(reason.location))}" if reason.location else ""
    )
    return f"{MARGIN} {palette.paint('', reason.text)}{location}"


def _side_by_side(boards: Boards, palette: Palette) -> Iterator[str]:
    columns, expected, found = boards
    size = max(len(kind or ".") for kind in (*expected, *found)) + 2
    wrong = {
        position
        for position, kinds in enumerate(zip(expected, found, strict=True))
        if kinds[0] != kinds[1]
    }

    def row(cells: Sequence[str | None], start: int, colour: str) -> str:
        return "".join(
            palette.paint(colour, f"[{cells[at] or '.'}]".ljust(size))
            if at in wrong
            else f" {cells[at] or '.'}".ljust(size)
            for at in range(start, start + columns)
        )

    letters = "".join(f" {chr(ord('a') + x)}".ljust(size) for x in range(columns))
    yield f"{MARGIN}    {' expected':<{size * columns}}      found"
    yield palette.paint("dim", f"{MARGIN}    {letters}     {letters}".rstrip())
    for number, start in enumerate(range(0, len(found), columns), 1):
        label = palette.paint("dim", f"{number:>3}")
        yield f"{MARGIN}{label} {row(expected, start, 'green')} {label} {row(found, start, 'red')}".rstrip()
