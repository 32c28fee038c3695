"""Lines → the scenarios of a file. Their sentences stay text until the rules that give them meaning are known."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Transformer

from duel_dsl import limits
from duel_dsl.diagnostics import Location
from duel_dsl.errors import did_you_mean
from duel_dsl.files import UnreadableFile, decode, read_bytes, tidy
from duel_dsl.scenario import english
from duel_dsl.scenario.grammars import load_grammar
from duel_dsl.scenario.lines import Line, check_limits, scan
from duel_dsl.scenario.problems import Problem, ScenarioError, Span
from duel_dsl.text import LONGEST_QUOTE


class Step(NamedTuple):
    """A step, or any other line that a problem can point to."""

    role: str
    """given, when or then; for another line, its keyword if it has one."""
    text: str
    file: str = ""
    line: int = 0
    lead: str = ""
    rows: tuple[Step, ...] = ()
    via: int = 0

    @property
    def source(self) -> str:
        return self.lead + self.text

    def problem(self, message: str, span: Span | None = None) -> Problem:
        start, end = span or (0, len(self.text))
        location = Location(self.file, self.line, len(self.lead) + start + 1)
        return Problem(location, message, self.source, end - start, via=self.via)

    def error(self, message: str, span: Span | None = None) -> ScenarioError:
        return ScenarioError(self.problem(message, span))


@dataclass
class Scenario:
    heading: Step
    tags: tuple[str, ...]
    rules: Step | None
    steps: tuple[Step, ...]
    problems: list[Problem]
    examples: Step | None = None
    """Its rows are the table."""


@dataclass
class Document:
    file: str
    length: int
    """In lines."""
    headers: dict[str, Step] = field(default_factory=dict)
    """By terminal: FEATURE, RULES, PLAYERS, POSITIONS and BACKGROUND."""
    background: tuple[Step, ...] = ()
    positions: dict[str, tuple[Step, ...]] = field(default_factory=dict)
    scenarios: list[Scenario] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.headers["FEATURE"].text if "FEATURE" in self.headers else ""


def read_document(path: Path) -> Document:
    try:
        text = decode(read_bytes(path, limits.SCENARIO_FILE_SIZE))
    except UnreadableFile as error:
        raise ScenarioError(Problem(Location(str(path), 1), str(error))) from None
    return parse_document(text, str(path))


def parse_document(text: str, file: str = "<text>", first_line: int = 1) -> Document:
    """Raises ScenarioError for a fault of the whole file. One that lies within a scenario is among its `problems`."""
    text = tidy(text)
    check_limits(text, file)
    parser: Any = _outline().parse_interactive()
    for line in scan(text, first_line=first_line):
        parser.feed_token(line)
    opening, *sections = parser.feed_eof()
    return _Assembler(Document(file, text.count("\n") + 1)).assemble(opening, sections)


def position_name(text: str) -> str:
    return " ".join(word for word in text.casefold().split() if word != english.IGNORED)


def items_of(text: str) -> list[str]:
    """The items of a heading such as `rules:`, without the quotes that people put around names."""
    items = re.split(
        rf",(?:\s*{english.AND}\s)?|\s{english.AND}\s", " ".join(text.split()), flags=re.IGNORECASE
    )
    return [name for item in items if (name := item.strip(" \"'“”‘’").replace("\\", "/"))]


def stray(row: Step) -> Problem:
    """The problem with a line that begins with no keyword, where no grid or table belongs."""
    if row.text.startswith("|"):
        return row.problem("A table needs a line 'examples:' above it.")
    word = row.text.split()[0]
    keywords = [*english.STEP_WORDS, *(f"{heading}:" for heading in english.HEADINGS)]
    advice = did_you_mean(word.lower(), keywords) or (
        " A step begins with given, when, then, and or but, and fits on one line. A comment begins with #."
    )
    return row.problem(
        f"A line cannot begin with '{word[:LONGEST_QUOTE]}'.{advice}", (0, len(word))
    )


class _Body(NamedTuple):
    rows: list[Line]
    steps: list[list[Line]]
    """Each is the step's line, then its rows."""


class _Section(NamedTuple):
    heading: Line
    body: _Body
    rules: Line | None = None


class OutlineBuilder(Transformer[Any, Any]):
    def start(self, children: list[Any]) -> list[Any]:
        return children

    rows = step = start

    def body(self, children: list[Any]) -> _Body:
        return _Body(children[0], children[1:])

    def section(self, children: list[Any]) -> _Section:
        return _Section(*children)

    def scenario(self, children: list[Any]) -> _Section:
        heading, rules, body = children
        return _Section(heading, body, rules)


@cache
def _outline() -> Lark:
    return load_grammar("outline", ["start"], OutlineBuilder())


class _Assembler:
    """Puts each section of the outline where it belongs, or says why it belongs nowhere."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.tag_lines: list[Step] = []
        self.open_scenario: Scenario | None = None

    def assemble(self, opening: _Body, sections: list[_Section]) -> Document:
        self._expect_nothing(opening)
        for section in sections:
            add = getattr(self, f"_add_{section.heading.type.lower()}", self._add_header)
            add(self._step(section.heading), section)
        if self.tag_lines:
            raise self.tag_lines[0].error("These tags have no scenario after them.")
        for scenario in self.document.scenarios:
            scenario.problems += _faults_of_order(scenario.heading, scenario.steps)
        return self.document

    def _add_scenario(self, heading: Step, section: _Section) -> None:
        problems = [stray(self._step(row)) for row in section.body.rows[:1]]
        steps = self._steps(section.body, problems)
        rules = self._step(section.rules) if section.rules else None
        self.open_scenario = Scenario(heading, self._take_tags(problems), rules, steps, problems)
        self.document.scenarios.append(self.open_scenario)

    def _add_examples(self, heading: Step, section: _Section) -> None:
        scenario = self.open_scenario
        if scenario is None:
            raise heading.error("'examples:' belongs at the end of a scenario.")
        if self.tag_lines:
            self._blame(self.tag_lines[0].problem("Tags go above the line 'scenario:'."))
            self.tag_lines = []
        if heading.text:
            self._blame(heading.problem("The table starts on the line under 'examples:'."))
        if scenario.examples:
            self._blame(
                heading.problem("A scenario has one table of examples. Put all the rows in it.")
            )
        else:
            scenario.examples = heading._replace(rows=tuple(map(self._step, section.body.rows)))
        for line, *_ in section.body.steps[:1]:
            self._blame(
                self._step(line).problem(
                    "The table of examples comes after the scenario's last step."
                )
            )

    def _add_tags(self, heading: Step, section: _Section) -> None:
        if section.body.steps and self.open_scenario:
            self._interrupt(heading.problem("Tags go above the line 'scenario:'."), section.body)
        else:
            self.tag_lines.append(heading)
            self._expect_nothing(section.body)

    def _add_position(self, heading: Step, section: _Section) -> None:
        self.open_scenario = None
        name = position_name(heading.text)
        if not name:
            raise heading.error("A position needs a name, after the colon.")
        if name in self.document.positions:
            raise heading.error(f"This file already has a position called '{name}'.")
        self.document.positions[name] = self._givens(section.body, "A position")
        if not self.document.positions[name]:
            raise heading.error("This position has no givens.")

    def _add_background(self, heading: Step, section: _Section) -> None:
        self._keep_header(heading, section)
        if heading.text:
            raise heading.error("The givens start on the line under 'background:'.")
        self.document.background = self._givens(section.body, "A background")

    def _add_header(self, heading: Step, section: _Section) -> None:
        if section.heading.type == "RULES" and section.body.steps and self.open_scenario:
            advice = "A scenario's own 'rules:' goes straight under its line 'scenario:', once."
            self._interrupt(heading.problem(advice), section.body)
        else:
            self._keep_header(heading, section)
            self._expect_nothing(section.body)

    def _keep_header(self, heading: Step, section: _Section) -> None:
        if self.document.scenarios:
            raise heading.error(
                f"'{heading.role}:' is for the whole file, and goes above its first scenario."
            )
        if earlier := self.document.headers.get(section.heading.type):
            raise heading.error(f"This file already has '{heading.role}:', on line {earlier.line}.")
        self.document.headers[section.heading.type] = heading

    def _take_tags(self, problems: list[Problem]) -> tuple[str, ...]:
        tags = []
        for line in self.tag_lines:
            for word in line.text.replace(",", " ").split():
                if word[0] != "@" or word == "@" or "@" in word[1:]:
                    problems.append(
                        line.problem(
                            f"'{word}' is not a tag. Write each as one word after @, with spaces."
                        )
                    )
                tags.append(word[1:].casefold())
        self.tag_lines = []
        return tuple(tags)

    def _givens(self, body: _Body, owner: str) -> tuple[Step, ...]:
        problems = [stray(self._step(row)) for row in body.rows[:1]]
        steps = self._steps(body, problems)
        advice = f"{owner} holds only givens. Is a line 'scenario:' missing?"
        problems += [step.problem(advice) for step in steps if step.role != "given"][:1]
        if problems:
            strays = [stray(row) for step in steps for row in step.rows if ":" in row.text]
            raise ScenarioError(*problems, *strays[:1])
        return steps

    def _steps(self, body: _Body, problems: list[Problem], role: str = "") -> tuple[Step, ...]:
        steps, file = [], self.document.file
        for line, *rows in body.steps:
            role = english.STEP_WORDS[line.keyword] or role
            if not role:
                role = "given"
                problems.append(
                    self._step(line).problem(
                        f"'{line.keyword}' needs a given, when or then before it."
                    )
                )
            drawn = tuple(map(self._step, rows)) if rows else ()
            steps.append(Step(role, line.text, file, line.number, line.lead, drawn))
        return tuple(steps)

    def _expect_nothing(self, body: _Body) -> None:
        if body.rows:
            raise ScenarioError(stray(self._step(body.rows[0])))
        if body.steps:
            raise self._step(body.steps[0][0]).error(
                "This step is in no scenario. Put 'scenario: TITLE' above it."
            )

    def _blame(self, problem: Problem) -> None:
        assert self.open_scenario
        self.open_scenario.problems.append(problem)

    def _interrupt(self, problem: Problem, rest: _Body) -> None:
        """A line that is out of place among a scenario's steps. Those after it are still the scenario's."""
        assert self.open_scenario
        self._blame(problem)
        steps = self.open_scenario.steps
        self.open_scenario.steps += self._steps(rest, [], steps[-1].role if steps else "")

    def _step(self, line: Line) -> Step:
        return Step(line.keyword, line.text, self.document.file, line.number, line.lead)


def _faults_of_order(heading: Step, steps: tuple[Step, ...]) -> list[Problem]:
    problems = []
    begun = False
    for step in steps:
        if step.role != "given":
            begun = True
        elif begun:
            problems.append(step.problem("Every given comes before the first when or then."))
            break
    last = steps[-1] if steps else heading
    if last.role != "then":
        # Blaming the very last line lets a misspelt `then` be reported as that.
        closing = last.rows[-1] if last.rows else last
        problems.append(closing.problem("A scenario ends with a 'then', which says what to check."))
    return problems
