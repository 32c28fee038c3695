"""Puts diagnostics in the editor's terms: a range of the open text, and edits that may mend it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from lsprotocol import types

from duel_dsl.diagnostics import Diagnostic, Fix, Note, Span
from duel_dsl.language.steps import Step
from duel_dsl.lsp.exchange import SOURCE, Problem, QuickFix
from duel_dsl.lsp.project import Project
from duel_dsl.lsp.text import Text
from duel_dsl.messages import render, say

MOST_FROM_ELSEWHERE = 10
"""Faults in other files are told as one problem, which leads to this many of them."""
NEXT_WORD = re.compile(r"\s+[^\s,]+")


def problems_in(
    project: Project, text: Text, findings: Sequence[Diagnostic], row: Step | None = None
) -> list[Problem]:
    """`row` is the row of examples that they were found for."""
    own = [each for each in findings if _lies_in(text, each)]
    problems = [_own_problem(project, text, each, row) for each in own]
    if others := [each for each in findings if each not in own]:
        problems.append(_problem_elsewhere(project, text, others))
    return problems


def _lies_in(text: Text, diagnostic: Diagnostic) -> bool:
    return not diagnostic.location.file or text.is_file(diagnostic.location.file)


def _own_problem(project: Project, text: Text, diagnostic: Diagnostic, row: Step | None) -> Problem:
    number, span = _place(text, diagnostic, row)
    message, notes = render(diagnostic), list(diagnostic.notes)
    if row and (diagnostic.severity == "failure" or _differs_from_file(text, diagnostic)):
        message = say("problem-of-example", problem=diagnostic, row=" ".join(row.text.split()))
    fixes = list(_quick_fixes(text, diagnostic, number, span))
    place = text.range(number, span)
    if fixes and fixes[0].is_likely and not diagnostic.range.length:
        # A pack's fault is placed at its key, and the misspelt word is the better thing to mark.
        place = fixes[0].edit.range
    return Problem(_diagnostic(project, diagnostic, place, message, notes), fixes)


def _problem_elsewhere(project: Project, text: Text, faults: Sequence[Diagnostic]) -> Problem:
    """It is shown on the line that leads to the other file."""
    first = faults[0]
    message = say("problem-elsewhere", place=first.location, problem=first)
    notes = [
        Note(each, each.location) for each in faults[:MOST_FROM_ELSEWHERE] if each.location.line
    ]
    return Problem(_diagnostic(project, first, text.range(first.range.via), message, notes))


def _diagnostic(
    project: Project, found: Diagnostic, place: types.Range, message: str, notes: Sequence[Note]
) -> types.Diagnostic:
    severities = types.DiagnosticSeverity
    related = [
        types.DiagnosticRelatedInformation(project.place(location), render(note))
        for note, location in notes
        if location
    ]
    unplaced = [render(note) for note, location in notes if not location]
    return types.Diagnostic(
        place,
        "\n".join([message, *unplaced]),
        severities.Warning if found.severity == "warning" else severities.Error,
        code=found.code,
        source=SOURCE,
        related_information=related or None,
    )


def _differs_from_file(text: Text, diagnostic: Diagnostic) -> bool:
    """Whether its line was read with the values of an example filled in."""
    return not text.line(diagnostic.location.line).startswith(diagnostic.range.source)


def _place(text: Text, diagnostic: Diagnostic, row: Step | None) -> tuple[int, Span | None]:
    """The line to mark, and which part of it."""
    number, span = diagnostic.location.line, diagnostic.span
    line = text.line(number)
    if span is None:
        return number, None
    start, end = span
    if _differs_from_file(text, diagnostic):
        marked = diagnostic.range.source[start:end]
        for where in (number, row.line) if row else (number,):
            if found := _find(marked, text.line(where), 0):
                return where, found
        return row.line if row else number, None
    if start >= len(line.rstrip()):
        # What is missing has no characters, and an editor would show no mark.
        return number, (line.rstrip().rfind(" ") + 1, len(line.rstrip()))
    return number, (start, end if end > start else len(line))


def _quick_fixes(
    text: Text, diagnostic: Diagnostic, number: int, span: Span | None
) -> Iterator[QuickFix]:
    line = text.line(number)
    results = {line}
    for fix in diagnostic.fixes:
        near = span[0] if span else 0
        found = _find(fix.old, line, near) or _find(fix.old, line, 0)
        if not found and not fix.whole and span and " " not in line[slice(*span)]:
            # The word was looked up without its accents.
            found = span if diagnostic.range.length else None
        if not found:
            continue
        start, end = found if fix.whole else _with_following_words(line, found, fix.new)
        new = _in_case_of(line[start:], fix, line)
        if (result := line[:start] + new + line[end:]) not in results:
            results.add(result)
            edit = types.TextEdit(text.range(number, (start, end)), new)
            yield QuickFix(say("replace-with", text=new), edit, is_likely=not fix.whole)


def _find(words: str, line: str, start: int) -> Span | None:
    pattern = re.compile(rf"(?<![\w-]){re.escape(words)}(?![\w-])", re.IGNORECASE)
    match = pattern.search(line, start) if words else None
    return match.span() if match else None


def _with_following_words(line: str, span: Span, new: str) -> Span:
    """A fix names one word, and may stand for several: `extra-turn` for `extra turn`."""
    start, ends = span[0], [span[1]]
    for _ in re.findall(r"[ -]", new):
        if following := NEXT_WORD.match(line, ends[-1]):
            ends.append(following.end())
    return start, max(ends, key=lambda end: SequenceMatcher(None, line[start:end], new).ratio())


def _in_case_of(old: str, fix: Fix, line: str) -> str:
    """A keyword that opens its line keeps its capital."""
    opens_with_a_capital = old == line.lstrip() and old[:1].isupper()
    return fix.new[:1].upper() + fix.new[1:] if opens_with_a_capital else fix.new
