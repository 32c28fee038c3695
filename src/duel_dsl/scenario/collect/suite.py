"""Collects the cases of many files, one file at a time, so that memory does not grow with their number."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence

from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.errors import ScenarioError
from duel_dsl.files import children_of
from duel_dsl.language.dialects.detection import dialect_of_file
from duel_dsl.language.document import Document, parse_document, read_document
from duel_dsl.scenario.collect.cases import Case, cases_of
from duel_dsl.scenario.collect.selection import Selection, Target, is_on

EVERYTHING = Selection()


def cases_in_text(text: str, file: str = "<text>") -> list[Case]:
    try:
        return list(_cases(parse_document(text, file)))
    except ScenarioError as error:
        return [_broken(file, *error.diagnostics)]


def collect(targets: Sequence[Target], selection: Selection = EVERYTHING) -> Iterator[Case]:
    """The cases chosen, in order. A file that cannot be read is a case too, which no selection leaves out."""
    for target in targets:
        try:
            cases = _cases(_read(target))
            yield from filter(
                selection.admits, _on_lines(list(cases), target) if target.lines else cases
            )
        except ScenarioError as error:
            broken = _broken(str(target.path), *error.diagnostics)
            yield broken._replace(dialect=dialect_of_file(target.path))


def nothing_found(where: str, why: Diagnostic | None = None) -> Case:
    return _broken(where, (why or Diagnostic("nothing-found")).at(Location(where)))


def _read(target: Target) -> Document:
    path = target.path
    if not os.path.lexists(path):
        neighbours = (other.name for other in children_of(path.parent))
        missing = Diagnostic("no-such-path")
        raise ScenarioError(missing.suggesting(path.name, neighbours).at(Location(str(path))))
    return read_document(path)


def _cases(document: Document) -> Iterator[Case]:
    if not document.scenarios and not document.positions:
        raise ScenarioError(Diagnostic("no-scenario").at(Location(document.file, 1)))
    return _numbered(cases_of(document))


def _numbered(cases: Iterator[Case]) -> Iterator[Case]:
    """Namesakes are counted before any is left out, so that every shard names them alike."""
    seen: Counter[tuple[str, ...]] = Counter()
    for case in cases:
        name = (case.title, *(case.row.text.split() if case.row else ()))
        yield case._replace(namesakes=seen[name]) if name in seen else case
        seen[name] += 1


def _on_lines(cases: list[Case], target: Target) -> list[Case]:
    for line in sorted(target.lines):
        if not any(is_on(case, line) for case in cases):
            nearest = min(
                (case.line for case in cases), key=lambda start: abs(start - line), default=None
            )
            fault = Diagnostic("no-scenario-on-line").at(Location(str(target.path), line))
            raise ScenarioError(
                fault.advising(Message("nearest-scenario", line=nearest)) if nearest else fault
            )
    return [
        case
        for case in cases
        if any(is_on(case, line) for line in target.lines | target.maybe_lines)
    ]


def _broken(file: str, *errors: Diagnostic) -> Case:
    return Case(file, errors[0].line, "", diagnostics=errors)
