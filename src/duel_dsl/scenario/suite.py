"""Runs many files, a few scenarios at a time, so that memory does not grow with their number."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator, Sequence

from duel_dsl.diagnostics import Location
from duel_dsl.errors import did_you_mean
from duel_dsl.files import children_of
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.scenario.cases import Case, cases_of
from duel_dsl.scenario.document import Document, parse_document, read_document
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.scenario.problems import Problem, ScenarioError
from duel_dsl.scenario.runner import DEFAULTS, Options, run_case
from duel_dsl.scenario.selection import Selection, Target, find_targets, is_on

EVERYTHING = Selection()


def run_paths(
    paths: Iterable[str | os.PathLike[str]],
    options: Options = DEFAULTS,
    rules: Ruleset | None = None,
) -> list[Outcome]:
    """Run files and folders. Finding no scenario in them is itself an outcome, an error."""
    paths = list(paths)
    cases = list(collect(find_targets(paths).targets)) or [
        nothing_found(", ".join(map(str, paths)))
    ]
    return [run_case(case, options, rules) for case in cases]


def run_text(
    text: str, options: Options = DEFAULTS, rules: Ruleset | None = None, *, file: str = "<text>"
) -> list[Outcome]:
    """Run the text of a file. Packs and positions are looked up from where `file` would be."""
    return [
        run_case(case, options, rules)
        for case in cases_in_text(text, file) or [nothing_found(file)]
    ]


def cases_in_text(text: str, file: str = "<text>") -> list[Case]:
    try:
        return list(_cases(parse_document(text, file)))
    except ScenarioError as error:
        return [_broken(file, *error.problems)]


def collect(targets: Sequence[Target], selection: Selection = EVERYTHING) -> Iterator[Case]:
    """The cases chosen, in order. A file that cannot be read is a case too, which no selection leaves out."""
    for target in targets:
        try:
            cases = _cases(_read(target))
            yield from filter(
                selection.admits, _on_lines(list(cases), target) if target.lines else cases
            )
        except ScenarioError as error:
            yield _broken(str(target.path), *error.problems)


def run_cases(
    cases: Iterable[Case], options: Options = DEFAULTS, jobs: int = 1
) -> Generator[Outcome, None, None]:
    """The outcomes, in the order of the cases. Closing the generator ends any workers."""
    if jobs == 1:
        return (run_case(case, options) for case in cases)
    from duel_dsl.scenario.workers import run_in_workers

    return run_in_workers(cases, options, jobs)


def nothing_found(where: str, message: str = "No scenario was found here.") -> Case:
    return _broken(where, Problem(Location(where), message))


def _read(target: Target) -> Document:
    path = target.path
    if not os.path.lexists(path):
        neighbours = (other.name for other in children_of(path.parent))
        message = f"There is no such file or folder.{did_you_mean(path.name, neighbours)}"
        raise ScenarioError(Problem(Location(str(path)), message))
    return read_document(path)


def _cases(document: Document) -> Iterator[Case]:
    if not document.scenarios and not document.positions:
        raise ScenarioError(
            Problem(
                Location(document.file, 1),
                "This file has no scenario. One starts 'scenario: TITLE'.",
            )
        )
    return cases_of(document)


def _on_lines(cases: list[Case], target: Target) -> list[Case]:
    for line in sorted(target.lines):
        if not any(is_on(case, line) for case in cases):
            nearest = min(
                (case.line for case in cases), key=lambda start: abs(start - line), default=None
            )
            advice = f" The nearest starts on line {nearest}." if nearest else ""
            raise ScenarioError(
                Problem(
                    Location(str(target.path), line), f"There is no scenario on this line.{advice}"
                )
            )
    return [case for case in cases if any(is_on(case, line) for line in target.lines)]


def _broken(file: str, *problems: Problem) -> Case:
    return Case(file, problems[0].line, "", problems=problems)
