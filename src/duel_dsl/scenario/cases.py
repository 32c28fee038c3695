"""A document → the cases to run: one for each scenario, or for each row of its examples."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from duel_dsl import limits
from duel_dsl.errors import did_you_mean
from duel_dsl.scenario import english
from duel_dsl.scenario.document import Document, Scenario, Step, stray
from duel_dsl.scenario.positions import Layer, Positions
from duel_dsl.scenario.problems import Problem, ScenarioError

PLACEHOLDER = re.compile(r"<([^<>]+)>")


class Case(NamedTuple):
    """All that one run of a scenario needs, as plain data."""

    file: str
    line: int
    title: str
    tags: tuple[str, ...] = ()
    row: Step | None = None
    """Its row of the examples."""
    rules: Step | None = None
    players: Step | None = None
    givens: tuple[Layer, ...] = ()
    """Each layer wins over those before it."""
    steps: tuple[Step, ...] = ()
    """Its whens and thens."""
    problems: tuple[Problem, ...] = ()
    """Faults that need no rules to be seen."""
    extent: range = range(0)
    """The lines that choose it."""
    share_of_file: float = 0.0
    """How far into its file it lies, from 0 to 1."""

    @property
    def heading(self) -> Step:
        """What to blame for a fault that no other line stands for."""
        return Step("scenario", self.title, self.file, self.line)


def cases_of(document: Document) -> Iterator[Case]:
    positions = Positions(document)
    for scenario in document.scenarios:
        if scenario.examples:
            yield from _example_cases(document, positions, scenario, scenario.examples)
        else:
            yield _case(document, positions, scenario)


def _case(
    document: Document, positions: Positions, scenario: Scenario, row: Step | None = None
) -> Case:
    problems = tuple(scenario.problems)
    own = tuple(step for step in scenario.steps if step.role == "given")
    try:
        givens = positions.layers(document.background) + positions.layers(own)
    except ScenarioError as error:
        givens, problems = (), problems + error.problems
    heading = scenario.heading
    last = scenario.examples or (scenario.steps[-1] if scenario.steps else heading)
    return Case(
        document.file,
        heading.line,
        heading.text,
        scenario.tags,
        row,
        scenario.rules or document.headers.get("RULES"),
        document.headers.get("PLAYERS"),
        givens,
        tuple(step for step in scenario.steps if step.role != "given"),
        problems,
        range(
            heading.line,
            (last.rows[0 if scenario.examples else -1] if last.rows else last).line + 1,
        ),
        (row or heading).line / document.length,
    )


def _example_cases(
    document: Document, positions: Positions, scenario: Scenario, table: Step
) -> Iterator[Case]:
    rows = [row for row in table.rows if row.text.startswith("|")]
    problems = (
        scenario.problems
        + [_not_a_row(row) for row in table.rows if not row.text.startswith("|")][:1]
    )
    if len(rows) < 2:
        # A row that lacks its first bar is the likelier mistake, and has been blamed already.
        if len(rows) == len(table.rows):
            problems.append(
                table.problem("This table has no rows under its header, so nothing would run.")
            )
        yield _case(document, positions, scenario)._replace(
            givens=(), steps=(), problems=tuple(problems)
        )
        return
    header, *rows = rows
    columns = [_column_name(cell) for cell in cells_of(header.text)]
    problems += _faults_of_columns(scenario, header, columns)
    for row in rows:
        values = cells_of(row.text)
        faults = problems + _faults_of_row(row, columns, values)
        if len(faults) == len(scenario.problems):
            try:
                yield _case(
                    document,
                    positions,
                    _filled(scenario, dict(zip(columns, values, strict=True))),
                    row,
                )
                continue
            except ScenarioError as error:
                faults += error.problems
        yield _case(document, positions, scenario, row)._replace(
            givens=(), steps=(), problems=tuple(faults)
        )


def _not_a_row(line: Step) -> Problem:
    return line.problem("Each row of a table begins with |.") if "|" in line.text else stray(line)


def cells_of(row: str) -> list[str]:
    return [cell.strip() for cell in row.removeprefix("|").removesuffix("|").split("|")]


def _column_name(text: str) -> str:
    return " ".join(text.casefold().split())


def _faults_of_columns(scenario: Scenario, header: Step, columns: list[str]) -> list[Problem]:
    if "" in columns:
        return [header.problem("Every column needs a name.")]
    known = set(columns)
    if len(known) < len(columns):
        return [header.problem("Two columns have the same name.")]
    problems: list[Problem] = []
    used = {_column_name(name) for name in PLACEHOLDER.findall(scenario.heading.text)}
    for step in _fillable(scenario):
        for match in PLACEHOLDER.finditer(step.text):
            used.add(name := _column_name(match[1]))
            if name not in known and not problems:
                message = f"The examples have no column '{name}'.{did_you_mean(name, columns)}"
                problems.append(step.problem(message, match.span()))
    unused = [name for name in columns if name not in used and name != english.NOTE_COLUMN]
    for name in unused[:1]:
        advice = f"Write <{name}> in a step, or call the column '{english.NOTE_COLUMN}'."
        problems.append(header.problem(f"The column '{name}' is unused. {advice}"))
    return problems


def _faults_of_row(row: Step, columns: list[str], values: list[str]) -> list[Problem]:
    if len(values) != len(columns):
        return [
            row.problem(f"The header has {len(columns)} columns, and this row has {len(values)}.")
        ]
    if "" in values:
        return [row.problem(f"The cell in the column '{columns[values.index('')]}' is empty.")]
    return []


def _fillable(scenario: Scenario) -> Iterator[Step]:
    if scenario.rules:
        yield scenario.rules
    for step in scenario.steps:
        yield step
        yield from step.rows


def _filled(scenario: Scenario, values: dict[str, str]) -> Scenario:
    def value(match: re.Match[str]) -> str:
        return values.get(_column_name(match[1]), match[0])

    def fill(step: Step) -> Step:
        if (
            sum(len(value(match)) for match in PLACEHOLDER.finditer(step.text))
            > limits.LINE_LENGTH.most
        ):
            raise step.error(f"Filled in, this line passes {limits.LINE_LENGTH}.")
        return step._replace(
            text=PLACEHOLDER.sub(value, step.text), rows=tuple(map(fill, step.rows))
        )

    heading, rules = fill(scenario.heading), scenario.rules and fill(scenario.rules)
    return replace(scenario, heading=heading, rules=rules, steps=tuple(map(fill, scenario.steps)))
