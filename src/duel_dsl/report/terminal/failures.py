"""Tells why a scenario did not pass, or what it was warned of, with no file to open."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase

from duel_dsl.diagnostics import Diagnostic, GridComparison, Location, Message, Note, Range
from duel_dsl.errors import DuelError, ScenarioError
from duel_dsl.language.cells import EMPTY
from duel_dsl.messages import localized, render, say
from duel_dsl.report.terminal import packs
from duel_dsl.report.terminal.palette import PLAIN, Palette
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.text import padded, printable, shortened, shown_location, width

LONGEST_SOURCE = 140
LONGEST_LINE = 120
MOST_PROBLEMS = 30
MARGIN = " " * 6

STATUS_COLOURS = {"passed": "green", "failed": "red", "error": "yellow", "skipped": "dim"}
STATUS_WORDS = {
    "passed": Message("status-passed"),
    "failed": Message("status-failed"),
    "error": Message("status-error"),
    "skipped": Message("status-skipped"),
}


def findings_of(outcome: Outcome) -> list[Diagnostic]:
    """Its problems, then its warnings. Under `strict` a warning may be both, and comes once."""
    problems = outcome.problems if outcome.went_wrong else ()
    return list(dict.fromkeys([*problems, *outcome.warnings]))


def worded(diagnostic: Diagnostic) -> str:
    """Its text. A warning says that it is one, with the code that silences it."""
    if diagnostic.severity != "warning":
        return render(diagnostic)
    return say("warning-with-code", code=diagnostic.code, text=diagnostic)


def outcome_lines(outcome: Outcome, palette: Palette = PLAIN) -> Iterator[str]:
    """A heading, each line at fault with what is wrong there, and the moves that led to it."""
    findings = findings_of(outcome)
    yield _heading(outcome, findings, palette)
    for _, on_a_line in groupby(findings[:MOST_PROBLEMS], key=lambda each: each.location[:2]):
        yield from _diagnostics_on_a_line(list(on_a_line), palette)
    if more := len(findings[MOST_PROBLEMS:]):
        yield f"{MARGIN} " + say("and-more", count=more)
    if row := outcome.row:
        yield f"{row.line:>5}: " + say("for-the-example", row=" ".join(row.text.split()))
    for move in outcome.history:
        yield f"{move.line:>5}: {render(move.message)}"
        yield from (_note(note, palette) for note in move.notes)
    if outcome.seed is not None:
        yield f"{MARGIN} {render(seed_advice(outcome.seed))}"


def seed_advice(seed: int) -> Message:
    return Message("under-seed-advice", seed=seed)


def error_lines(error: DuelError, file: str, palette: Palette = PLAIN) -> Iterator[str]:
    """Tells a fault that was met in a file outside any run."""
    problems = error.diagnostics
    if not isinstance(error, ScenarioError):
        problems = tuple(each.at(Location(file)) for each in problems)
    return outcome_lines(Outcome(file, 0, "", "error", problems), palette)


def brief_lines(outcome: Outcome) -> Iterator[str]:
    """A line for each problem and warning, as compilers print them."""
    title = f" ({printable(outcome.name)})" if outcome.title else ""
    for each in findings_of(outcome)[:MOST_PROBLEMS]:
        text = printable(worded(each))
        if outcome.went_wrong and each in outcome.problems:
            text = say("labelled", label=STATUS_WORDS[outcome.status], text=text)
        yield f"{printable(shown_location(each.location))}: {text}{title}"


def located_message(outcome: Outcome) -> str:
    """The outcome's message, in which a problem on any other line says where it is."""
    lines = []
    for problem in outcome.problems if outcome.went_wrong else ():
        is_here = problem.location[:2] == (outcome.file, outcome.line)
        lines.append(
            worded(problem) if is_here else f"{shown_location(problem.location)}: {worded(problem)}"
        )
    if outcome.seed is None:
        return "\n".join(lines)
    return say("under-seed", text="\n".join(lines), seed=outcome.seed)


def _heading(outcome: Outcome, findings: Sequence[Diagnostic], palette: Palette) -> str:
    line = findings[0].line if findings else outcome.line
    parts = [palette.paint("bold", f"{shown_location(Location(outcome.file, line))}:")]
    if outcome.status == "error":
        word = STATUS_WORDS["error"]
        label = say("labelled", label=word, text="").rstrip() if outcome.title else render(word)
        parts.append(palette.paint("yellow", label))
    if outcome.title:
        parts.append(palette.paint("bold", outcome.title))
    return " ".join(parts)


def _diagnostics_on_a_line(diagnostics: list[Diagnostic], palette: Palette) -> Iterator[str]:
    first = diagnostics[0]
    if first.range.via and not first.range.source:
        yield from (f"  {line}" for line in packs.fault_lines(diagnostics))
        return
    if first.range.via:
        yield palette.paint("", f"  {shown_location(first.location)}:")
    shown = None
    for diagnostic in diagnostics:
        colour, text = "red" if diagnostic.severity == "failure" else "yellow", worded(diagnostic)
        if diagnostic.range.source:
            before, marked, after = _excerpt(diagnostic.range)
            if before + marked + after != shown:
                shown = before + marked + after
                yield f"{palette.paint('dim', f'{diagnostic.location.line:>5} |')} {shown}"
            yield from _underline(width(before), max(width(marked), 1), text, colour, palette)
        else:
            yield f"{MARGIN} {palette.paint(colour, text)}"
        yield from (_note(note, palette) for note in diagnostic.notes)
        if diagnostic.grids:
            yield from _side_by_side(diagnostic.grids, palette)


def _excerpt(place: Range) -> tuple[str, str, str]:
    """The words before those at fault, those at fault and those after, cut down to what fits."""
    source = place.source.replace("\t", " ")
    start = place.start.column - 1
    end = start + place.length
    before, marked, after = source[:start], source[start:end], source[end:]
    if len(source) > LONGEST_SOURCE:
        third = LONGEST_SOURCE // 3
        before = before if len(before) <= third else f"…{before[-third:]}"
        marked, after = shortened(marked, third), shortened(after, third)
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


def _note(note: Note, palette: Palette) -> str:
    place = f"   {palette.paint('dim', shown_location(note.location))}" if note.location else ""
    return f"{MARGIN} {palette.paint('', render(note.message))}{place}"


def _side_by_side(grids: GridComparison, palette: Palette) -> Iterator[str]:
    columns = grids.columns
    expected, found = ([kind and localized(kind) for kind in cells] for cells in grids[1:])
    size = max(width(kind or EMPTY) for kind in (*expected, *found)) + 2

    def cell(kind: str | None, index: int, colour: str) -> str:
        if expected[index] == found[index]:
            return padded(f" {kind or EMPTY}", size)
        return palette.paint(colour, padded(f"[{kind or EMPTY}]", size))

    def row(cells: Sequence[str | None], start: int, colour: str) -> str:
        return "".join(cell(cells[index], index, colour) for index in range(start, start + columns))

    letters = "".join(f" {letter}".ljust(size) for letter in ascii_lowercase[:columns])
    left, right = say("grid-expected"), say("grid-found")
    yield f"{MARGIN}    {padded(f' {left}', size * columns)}      {right}"
    yield palette.paint("dim", f"{MARGIN}    {letters}     {letters}".rstrip())
    for number, start in enumerate(range(0, len(found), columns), 1):
        label = palette.paint("dim", f"{number:>3}")
        both = f"{label} {row(expected, start, 'green')} {label} {row(found, start, 'red')}"
        yield MARGIN + both.rstrip()
