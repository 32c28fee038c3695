"""Remembers what came of each scenario, so that an edit reruns only those that it touched."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

from duel_dsl.diagnostics import Diagnostic, Location, Message, Note
from duel_dsl.language.steps import Step
from duel_dsl.scenario.collect.cases import Case

REMEMBERED = 20_000


class _Verdict(NamedTuple):
    lines: list[int]
    """Where each line of the case stood."""
    findings: list[Diagnostic]


class Verdicts:
    """A case is known by its words, so one that has only moved up or down is not run again."""

    def __init__(self) -> None:
        self._known: dict[Hashable, _Verdict] = {}

    def findings(
        self, case: Case, conditions: Hashable, run: Callable[[], list[Diagnostic]]
    ) -> list[Diagnostic]:
        """What `run` gives. `conditions` stand for all else that it depends on."""
        lines = [case.line]
        words = _words(case._replace(line=0, extents=(), share_of_file=0), case.file, lines)
        key = words, conditions
        known = self._known.pop(key, None)
        if known is None or (known.lines != lines and _quotes_a_line(known.findings, case.file)):
            known = _Verdict(lines, run())
        self._known[key] = known
        if len(self._known) > REMEMBERED:
            del self._known[next(iter(self._known))]
        if known.lines == lines or not known.findings:
            return known.findings
        moves = dict(zip(known.lines, lines, strict=True))
        return [_moved(each, case.file, moves) for each in known.findings]


def _words(part: Any, file: str, lines: list[int]) -> Hashable:
    """A part of a case without its lines in this file, which are added to `lines`."""
    if type(part) is Step:
        is_here = part.file == file
        lines.append(part.line if is_here else part.via)
        rows = part.rows and _words(part.rows, file, lines)
        return part.role, part.lead, part.text, part.comment, rows, is_here or part[2:4]
    if isinstance(part, tuple):
        return tuple([_words(each, file, lines) for each in part])
    hashable: Hashable = part
    return hashable


def _quotes_a_line(part: object, file: str) -> bool:
    """Whether the wording has the number of a line in it, as in "line 12 says otherwise"."""
    if isinstance(part, Location):
        return part.file == file
    if isinstance(part, Diagnostic) and _quotes_a_line(
        [*part.advice, *(note.message for note in part.notes)], file
    ):
        return True
    if isinstance(part, Message):
        return any(
            "line" in name or _quotes_a_line(value, file) for name, value in part.arguments.items()
        )
    return isinstance(part, list | tuple) and any(_quotes_a_line(each, file) for each in part)


def _moved(diagnostic: Diagnostic, file: str, moves: Mapping[int, int]) -> Diagnostic:
    def moved(location: Location) -> Location:
        is_here = location.file == file and location.line in moves
        return location._replace(line=moves[location.line]) if is_here else location

    place = diagnostic.range
    return diagnostic.replace(
        range=place._replace(start=moved(place.start), via=moves.get(place.via, place.via)),
        notes=tuple(Note(message, where and moved(where)) for message, where in diagnostic.notes),
    )
