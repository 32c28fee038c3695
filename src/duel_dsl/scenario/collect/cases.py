"""Turns a document into the cases to run: one for each scenario, or for each row of its examples."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import ScenarioError
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.dialects.english import ENGLISH
from duel_dsl.language.document import Document, Examples, Prose, Scenario
from duel_dsl.language.lines import table_cells
from duel_dsl.language.steps import Step, stray
from duel_dsl.scenario.collect.named_positions import Layer, NamedPositions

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
    diagnostics: tuple[Diagnostic, ...] = ()
    """The errors and warnings that need no rules to be seen."""
    extents: tuple[range, ...] = ()
    """The lines that choose it."""
    share_of_file: float = 0.0
    """How far into its file it lies, from 0 to 1."""
    dialect: Dialect = ENGLISH
    prose: tuple[Prose, ...] = ()
    group_heading: Step | None = None
    """The `Rule:` that it stands under."""
    namesakes: int = 0
    """How many cases before it in its file have its title and its row."""
    columns: tuple[str, ...] = ()
    """The headings of its row of the examples."""

    @property
    def heading(self) -> Step:
        """What to blame for a fault that no other line stands for."""
        return Step("scenario", self.title, self.file, self.line)

    @property
    def errors(self) -> tuple[Diagnostic, ...]:
        return self.diagnostics and tuple(
            each for each in self.diagnostics if each.severity == "error"
        )


def cases_of(document: Document) -> Iterator[Case]:
    maker = _CaseMaker(document)
    for scenario in document.scenarios:
        if not scenario.examples:
            yield maker.case(scenario)
        for examples in scenario.examples:
            yield from maker.example_cases(scenario, examples)


def position_cases(document: Document) -> Iterator[Case]:
    """A case with no steps for each named position, by which its givens can be read."""
    maker = _CaseMaker(document)
    for givens in document.positions.values():
        heading = givens[0]._replace(role="scenario", text="", rows=())
        yield maker.case(Scenario(heading, (), (), steps=givens))


class _CaseMaker:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.positions = NamedPositions(document)

    def case(
        self, scenario: Scenario, examples: Examples | None = None, row: Step | None = None
    ) -> Case:
        document, heading, groups = self.document, scenario.heading, scenario.groups
        diagnostics, headers = tuple(scenario.diagnostics), document.headers | scenario.headers
        own = tuple(step for step in scenario.steps if step.role == "given")
        try:
            layers = [
                self.positions.layers(givens, headers.get("players"))
                for givens in (*(group.background for group in groups), own)
                if givens
            ]
        except ScenarioError as error:
            layers, diagnostics = [], diagnostics + error.diagnostics
        tags = (
            *(tag for group in groups for tag in group.tags),
            *scenario.tags,
            *(examples.tags if examples else ()),
        )
        return Case(
            document.file,
            heading.line,
            heading.text,
            tuple(dict.fromkeys(tags)),
            row,
            headers.get("rules"),
            headers.get("players"),
            tuple(chain.from_iterable(layers)),
            tuple(step for step in scenario.steps if step.role != "given"),
            diagnostics,
            _extents(scenario, examples),
            (row or heading).line / document.length,
            document.dialect,
            (*(prose for group in groups for prose in group.prose), *scenario.prose),
            groups[1].heading if groups[1:] else None,
        )

    def example_cases(self, scenario: Scenario, examples: Examples) -> Iterator[Case]:
        table = examples.heading
        rows = [row for row in table.rows if row.text.startswith("|")]
        faults = [_not_a_row(row) for row in table.rows if not row.text.startswith("|")][:1]
        if len(rows) < 2:
            # A row that lacks its first bar is the likelier mistake, and has been blamed already.
            no_rows = Diagnostic("table-without-rows")
            yield self._broken(scenario, examples, None, faults or [table.locate(no_rows)])
            return
        header, *rows = rows
        columns = [column_name(cell) for cell in table_cells(header.text)]
        headings = tuple(table_cells(header.text))
        faults += _faults_of_columns(scenario, header, columns)
        for row in rows:
            case = self._example_case(scenario, examples, row, columns, faults)
            yield case._replace(columns=headings)

    def _example_case(
        self,
        scenario: Scenario,
        examples: Examples,
        row: Step,
        columns: list[str],
        faults: list[Diagnostic],
    ) -> Case:
        values = [cell.replace("\\|", "|") for cell in table_cells(row.text)]
        if faults := faults + _faults_of_row(row, columns, values):
            return self._broken(scenario, examples, row, faults)
        try:
            return self.case(
                _filled(scenario, dict(zip(columns, values, strict=True))), examples, row
            )
        except ScenarioError as error:
            return self._broken(scenario, examples, row, error.diagnostics)

    def _broken(
        self, scenario: Scenario, examples: Examples, row: Step | None, faults: Sequence[Diagnostic]
    ) -> Case:
        case = self.case(scenario, examples, row)
        return case._replace(
            givens=(), steps=(), prose=(), diagnostics=(*scenario.diagnostics, *faults)
        )


def _extents(scenario: Scenario, examples: Examples | None) -> tuple[range, ...]:
    """The scenario's own lines choose all its rows, and the head of a table chooses those under it."""
    last = scenario.steps[-1] if scenario.steps else scenario.heading
    body = range(scenario.heading.line, (last.rows[-1] if last.rows else last).line + 1)
    if examples is None:
        return (body,)
    table = examples.heading
    first = table.line if examples is not scenario.examples[0] else min(body.stop, table.line)
    return body, range(first, (table.rows[0] if table.rows else table).line + 1)


def _not_a_row(line: Step) -> Diagnostic:
    return line.locate(Diagnostic("row-without-bar")) if "|" in line.text else stray(line)


def column_name(text: str) -> str:
    return " ".join(text.casefold().split())


def _faults_of_columns(scenario: Scenario, header: Step, columns: list[str]) -> list[Diagnostic]:
    if "" in columns:
        return [header.locate(Diagnostic("column-without-name"))]
    known = set(columns)
    if len(known) < len(columns):
        return [header.locate(Diagnostic("column-twice"))]
    faults: list[Diagnostic] = []
    used = {column_name(name) for name in PLACEHOLDER.findall(scenario.heading.text)}
    for step in _fillable(scenario):
        for match in PLACEHOLDER.finditer(step.text):
            used.add(name := column_name(match[1]))
            if name not in known and not faults:
                unknown = Diagnostic("unknown-column", name=name)
                faults.append(step.locate(unknown.suggesting(name, columns).over(match.span())))
    note = header.dialect.words["note"]
    for name in [name for name in columns if name not in used and name != note][:1]:
        faults.append(header.locate(Diagnostic("unused-column", name=name, note=note)))
    return faults


def _faults_of_row(row: Step, columns: list[str], values: list[str]) -> list[Diagnostic]:
    if len(values) != len(columns):
        fault = Diagnostic("wrong-number-of-cells", count=len(columns), found=len(values))
        if row.comment:
            fault = fault.advising(Message("hash-starts-comment"))
        return [row.locate(fault)]
    if "" in values:
        return [row.locate(Diagnostic("empty-table-cell", name=columns[values.index("")]))]
    return []


def _fillable(scenario: Scenario) -> Iterator[Step]:
    yield from scenario.headers.values()
    for step in scenario.steps:
        yield step
        yield from step.rows


def _filled(scenario: Scenario, values: dict[str, str]) -> Scenario:
    def value(match: re.Match[str]) -> str:
        return values.get(column_name(match[1]), match[0])

    def fill(step: Step) -> Step:
        if (
            sum(len(value(match)) for match in PLACEHOLDER.finditer(step.text))
            > limits.LINE_LENGTH.most
        ):
            raise step.error(Diagnostic("filled-line-too-long", limit=limits.LINE_LENGTH))
        return step._replace(
            text=PLACEHOLDER.sub(value, step.text), rows=tuple(map(fill, step.rows))
        )

    headers = {name: fill(header) for name, header in scenario.headers.items()}
    return replace(
        scenario,
        heading=fill(scenario.heading),
        headers=headers,
        steps=tuple(map(fill, scenario.steps)),
    )
