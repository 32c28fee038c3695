"""Finds the plain sentences for every step of a document, and the tables that then go with them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, groupby
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import ScenarioError, SentenceError
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.document import Document, Scenario
from duel_dsl.language.everyday.lattice import CELLS, NUMBER
from duel_dsl.language.formatter import GRID_CELL
from duel_dsl.language.lines import table_cells
from duel_dsl.language.printer import Sentence
from duel_dsl.language.reader import Reader, player_names, reader_for
from duel_dsl.language.steps import Step
from duel_dsl.scenario.collect.cases import Case, cases_of, column_name, position_cases
from duel_dsl.scenario.readings import StepReading, readings_of
from duel_dsl.scenario.rewriting.outlines import (
    Row,
    Varying,
    columns_in,
    with_a_new_column,
    with_its_columns,
)
from duel_dsl.scenario.runner import Runner


class _Read(NamedTuple):
    """One case, with a reader of each dialect, and its steps by line."""

    case: Case
    source: Reader
    target: Reader
    steps: dict[int, StepReading]

    def sentences(self, line: int) -> list[Sentence]:
        # The rows of a grid keep their own lines.
        printed = self.steps[line].sentences(self.target.printer)
        return [Sentence(role, text.partition("\n")[0]) for role, text in printed]


class PlainSteps:
    """Raises ScenarioError with all the lines that cannot be read.

    In the document's own dialect, a step that is already plain is left as its author wrote it.
    """

    def __init__(self, document: Document, runner: Runner, dialect: Dialect) -> None:
        self.sentences: dict[int, list[Sentence]] = {}
        """By line, for the steps that change."""
        self.rows: dict[int, str] = {}
        """By line, for the rows of grids and tables that change."""
        self.left: list[Diagnostic] = []
        """The steps for which there are no plain sentences. Their scenarios stay as they are."""
        self._runner, self._dialect = runner, dialect
        self._translates = dialect is not document.dialect
        read = self._read_all(document)
        scenarios = {scenario.heading.line: scenario for scenario in document.scenarios}
        for line, group in groupby(read, lambda each: each.case.line):
            if line in scenarios:
                self._add_scenario(scenarios[line], list(group))
        own = {step.line for scenario in document.scenarios for step in scenario.steps}
        for line in sorted({line for each in read for line in each.steps} - own):
            users = [each for each in read if line in each.steps]
            self._add_grid(users[0].steps[line].step, users[0])
            self._add_shared(line, users)

    def _read_all(self, document: Document) -> list[_Read]:
        read: list[_Read] = []
        errors: list[Diagnostic] = []
        for is_a_position, cases in enumerate((cases_of(document), position_cases(document))):
            for case in cases:
                own_lines = (step.line for step, _ in case.givens[-1]) if case.givens else ()
                if is_a_position and any(line in each.steps for line in own_lines for each in read):
                    continue
                try:
                    read.append(self._read(case))
                except ScenarioError as error:
                    errors += error.diagnostics
        if errors:
            raise ScenarioError(*dict.fromkeys(errors))
        return read

    def _read(self, case: Case) -> _Read:
        script = self._runner.script(case)
        rules = script.reader.rules
        names = player_names(rules, case.players)
        target = reader_for(rules, self._dialect, names, tuple(script.custom_cards))
        steps = {each.step.line: each for each in readings_of(case, script)}
        return _Read(case, script.reader, target, steps)

    def _add_shared(self, line: int, users: Sequence[_Read]) -> None:
        """A given of a background or a position must come to the same for all that use it."""
        step, said = users[0].steps[line].step, [each.sentences(line) for each in users]
        if any(sentences != said[0] for sentences in said):
            self.left.append(step.locate(Diagnostic("differs-by-scenario")))
        elif self._changes(line, users):
            self.sentences[line] = said[0]

    def _changes(self, line: int, cases: Sequence[_Read]) -> bool:
        return self._translates or not all(each.steps[line].is_plain for each in cases)

    def _add_scenario(self, scenario: Scenario, cases: list[_Read]) -> None:
        readings = (reading for case in cases for reading in case.steps.values())
        if stuck := next((reading for reading in readings if reading.fault), None):
            why = Diagnostic("no-plain-sentence", cause=stuck.fault)
            self.left.append(stuck.step.locate(why))
            return
        varying: dict[int, Varying] = {}
        for step in scenario.steps:
            if step.line in cases[0].steps and self._changes(step.line, cases):
                self._add_grid(step, cases[0])
                said = [each.sentences(step.line) for each in cases]
                if scenario.examples and columns_in(step.text) and any(said):
                    varying[step.line] = Varying(step.text, said)
                else:
                    self._add_shared(step.line, cases)
        if scenario.examples and (varying or self._translates):
            self._add_outline(scenario, cases, varying)

    def _add_grid(self, step: Step, read: _Read) -> None:
        for row in step.rows if self._translates else ():
            self.rows[row.line] = GRID_CELL.sub(lambda cell: _token(cell[0], read), row.text)

    # Examples

    def _add_outline(
        self, scenario: Scenario, cases: list[_Read], varying: dict[int, Varying]
    ) -> None:
        written = list(_rows_of(scenario))
        rows = [
            {name: _cell(value, case) for name, value in row.items()}
            for row, case in zip(written, cases, strict=True)
        ]
        for line, step in varying.items():
            cells = (
                (row[name], case)
                for row, case in zip(rows, cases, strict=True)
                for name in columns_in(step.text)
            )
            if all(_needs_no_grammar(*each) for each in cells) and (
                outline := with_its_columns(step, rows, partial(_same_meaning, cases))
            ):
                self.sentences[line] = outline
        unsolved = {line: step for line, step in varying.items() if line not in self.sentences}
        kept = self._columns_used(scenario, besides=unsolved)
        for line, step in unsolved.items():
            joint = f" {self._dialect.words['and']} "
            self.sentences[line] = with_a_new_column(step, rows, kept, joint)
        self._add_tables(scenario, rows, kept)

    def _columns_used(self, scenario: Scenario, besides: dict[int, Varying]) -> set[str]:
        texts = [scenario.heading.text, *(header.text for header in scenario.headers.values())]
        for step in scenario.steps:
            rewritten = self.sentences.get(step.line, [Sentence("given", step.text)])
            texts += [text for _, text in rewritten if step.line not in besides]
            texts += [row.text for row in step.rows]
        return {self._dialect.words["note"], *chain.from_iterable(map(columns_in, texts))}

    def _add_tables(self, scenario: Scenario, rows: list[Row], kept: set[str]) -> None:
        filled = iter(rows)
        for examples in scenario.examples:
            header, *lines = examples.heading.rows
            as_written = {column_name(cell): cell for cell in table_cells(header.text)}
            # With no column left there would be no table, so one stays, as a note.
            names = [name for name in dict.fromkeys([*as_written, *rows[0]]) if name in kept]
            titles = [as_written.get(name, name) for name in names] or [self._dialect.words["note"]]
            self.rows[header.line] = _table_row(titles)
            for line, row in zip(lines, filled, strict=False):
                self.rows[line.line] = _table_row([row[name] for name in names or [*row][:1]])


def _rows_of(scenario: Scenario) -> Iterator[Row]:
    for examples in scenario.examples:
        header, *rows = (table_cells(row.text) for row in examples.heading.rows)
        yield from (dict(zip(map(column_name, header), row, strict=True)) for row in rows)


def _table_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _token(word: str, read: _Read) -> str:
    kind = read.source.lexicon.vocabulary.token_words.get(read.source.dialect.key_of(word))
    return read.target.printer.drawn(kind) if kind else word


def _cell(value: str, read: _Read) -> str:
    """A cell of the examples, translated if it is one thing's name."""
    if read.source.dialect is read.target.dialect:
        return value
    players = dict(zip(read.source.dialect.players, read.target.dialect.players, strict=True))
    return players.get(value.lower()) or _token(value, read)


def _needs_no_grammar(value: str, read: _Read) -> bool:
    """Whether a cell reads the same in any sentence of the target dialect."""
    target, rules = read.target, read.target.rules
    key = target.dialect.key_of(value)
    if NUMBER.fullmatch(key) or value in (*target.dialect.players, *target.names):
        return True
    ids = (rules.cards, rules.refusals, rules.settings, rules.triggers, rules.abilities)
    is_a_name = key in target.lexicon.vocabulary.token_words or any(key in each for each in ids)
    return is_a_name or all(map(CELLS.fullmatch, key.split()))


def _same_meaning(cases: Sequence[_Read], index: int, text: str, sentence: Sentence) -> bool:
    reader = cases[index].target
    with suppress(SentenceError):
        return text == sentence.text or reader.read(sentence.role, text) == reader.read(*sentence)
    return False
