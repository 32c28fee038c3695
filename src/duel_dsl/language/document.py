"""Sorts the lines of a file into scenarios. Their sentences stay text until the rules are known.

A line that is out of place is blamed on the scenario that holds it, so that the others still run.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice, pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import LONGEST_COMPARED, Diagnostic, Location, closest
from duel_dsl.errors import ScenarioError
from duel_dsl.files import UnreadableFile, decode, read_bytes, tidy
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.dialects.detection import dialect_of
from duel_dsl.language.lines import check_limits, scan
from duel_dsl.language.steps import Step, position_name, stray

KNOWN_FAULT_TAG = "fails"
SKIP_TAG = "skip"


class Prose(NamedTuple):
    """A line of free text. Only the rules can show whether it was meant for a step."""

    line: Step
    before_steps: bool
    """Whether it stands where a first step could."""


class Examples(NamedTuple):
    heading: Step
    """Its rows are the table."""
    tags: tuple[str, ...]


@dataclass
class Group:
    """A whole file, or the part of it under a `Rule:`. Its scenarios share its tags and background."""

    heading: Step | None = None
    tags: tuple[str, ...] = ()
    background: tuple[Step, ...] = ()
    prose: list[Prose] = field(default_factory=list)


@dataclass
class Scenario:
    heading: Step
    tags: tuple[str, ...]
    groups: tuple[Group, ...]
    headers: dict[str, Step] = field(default_factory=dict)
    """Its own `rules:` and `players:`."""
    prose: list[Prose] = field(default_factory=list)
    steps: tuple[Step, ...] = ()
    examples: list[Examples] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)


@dataclass
class Document:
    file: str
    length: int
    """In lines."""
    dialect: Dialect
    headers: dict[str, Step] = field(default_factory=dict)
    feature: Group = field(default_factory=Group)
    positions: dict[str, tuple[Step, ...]] = field(default_factory=dict)
    scenarios: list[Scenario] = field(default_factory=list)


def read_document(path: Path) -> Document:
    try:
        text = decode(read_bytes(path, limits.SCENARIO_FILE_SIZE))
    except UnreadableFile as error:
        raise ScenarioError(
            error.diagnostic.at(Location(str(path), error.diagnostic.line or 1))
        ) from None
    return parse_document(text, str(path))


def parse_document(text: str, file: str = "<text>") -> Document:
    """Raises ScenarioError for a fault of the whole file. One within a scenario is kept with it."""
    text = tidy(text)
    check_limits(text, file)
    document = Document(file, text.count("\n") + 1, dialect_of(text))
    return _Assembler(document).assemble(_sections(text, document))


class _Section(NamedTuple):
    """A heading, with all that follows it up to the next."""

    heading: Step
    rows: list[Step]
    """The lines with no keyword that come before its first step."""
    steps: list[Step]
    """Their role is still empty where the keyword repeats that of the step before."""


def _sections(text: str, document: Document) -> Iterator[_Section]:
    file, dialect = document.file, document.dialect
    section, rows = _Section(Step("start", ""), [], []), list[Step]()
    for kind, number, keyword, lead, words, comment in scan(text, dialect):
        role = (dialect.step_words[keyword] or "") if kind == "step" else kind
        step = Step(role, words, file, number, lead, (), 0, dialect, comment)
        if kind == "other":
            (rows if section.steps else section.rows).append(step)
            continue
        if rows:
            section.steps[-1], rows = section.steps[-1]._replace(rows=tuple(rows)), []
        if kind == "step":
            section.steps.append(step)
        else:
            yield section
            section = _Section(step, [], [])
    if rows:
        section.steps[-1] = section.steps[-1]._replace(rows=tuple(rows))
    yield section


class _Assembler:
    """Puts each section where it belongs, or says why it belongs nowhere."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.groups: tuple[Group, ...] = (document.feature,)
        self.scenario: Scenario | None = None
        """The one that is still open."""
        self.tag_lines: list[Step] = []
        self.for_next_scenario: list[Diagnostic] = []
        self.backgrounds: dict[int, Step] = {}
        """By the number of groups that each lies in."""

    def assemble(self, sections: Iterable[_Section]) -> Document:
        adders = {
            "start": self._expect_nothing,
            "tags": self._add_tags,
            "rule": self._add_rule,
            "background": self._add_background,
            "position": self._add_position,
            "scenario": self._add_scenario,
            "examples": self._add_examples,
        }
        for section in sections:
            adders.get(section.heading.role, self._add_header)(section)
        if self.tag_lines:
            raise self.tag_lines[0].error(Diagnostic("tags-without-scenario"))
        for scenario in self.document.scenarios:
            scenario.diagnostics += _faults_of_order(scenario)
        return self.document

    def _add_scenario(self, section: _Section) -> None:
        tags = self._take_tags(self.for_next_scenario)
        self.scenario = Scenario(
            section.heading, tags, self.groups, diagnostics=self.for_next_scenario
        )
        self.for_next_scenario = []
        self.document.scenarios.append(self.scenario)
        self._continue_scenario(self.scenario, section)

    def _continue_scenario(self, scenario: Scenario, section: _Section) -> None:
        if scenario.steps:
            steps = section.steps
            scenario.diagnostics += map(stray, section.rows[:1])
        else:
            steps = _take_prose(section, scenario.prose, scenario.diagnostics)
        role = scenario.steps[-1].role if scenario.steps else ""
        scenario.steps += _with_roles(steps, role, scenario.diagnostics)

    def _add_examples(self, section: _Section) -> None:
        scenario, heading = self.scenario, section.heading
        if scenario is None:
            raise heading.error(Diagnostic("examples-without-scenario"))
        if "|" in heading.text:
            scenario.diagnostics.append(heading.locate(Diagnostic("table-beside-examples")))
        prose = list(takewhile(lambda row: "|" not in row.text, section.rows))
        _take_prose(_Section(heading, prose, []), scenario.prose, scenario.diagnostics)
        table = heading._replace(rows=tuple(section.rows[len(prose) :]))
        scenario.examples.append(Examples(table, self._take_tags(scenario.diagnostics)))
        for step in section.steps[:1]:
            scenario.diagnostics.append(step.locate(Diagnostic("step-after-examples")))

    def _add_tags(self, section: _Section) -> None:
        if section.steps and self.scenario:
            self.scenario.diagnostics.append(section.heading.locate(Diagnostic("tags-among-steps")))
            self._continue_scenario(self.scenario, section)
        else:
            self.tag_lines.append(section.heading)
            self._expect_nothing(section)

    def _add_rule(self, section: _Section) -> None:
        self.scenario = None
        self.backgrounds.pop(2, None)
        self.groups = (self.document.feature, Group())
        self._open_group(section)

    def _open_group(self, section: _Section) -> None:
        group, faults = self.groups[-1], list[Diagnostic]()
        group.heading = section.heading
        lines, group.tags = self.tag_lines, self._take_tags(faults)
        if KNOWN_FAULT_TAG in group.tags and section.heading.role == "feature":
            # A whole file is never a known fault, so this one tag marks its first scenario alone.
            group.tags = tuple(tag for tag in group.tags if tag != KNOWN_FAULT_TAG)
            self.tag_lines = [lines[0]._replace(text=f"@{KNOWN_FAULT_TAG}")]
        steps = _take_prose(section, group.prose, faults, steps_follow=False)
        if faults:
            raise ScenarioError(*faults)
        self._expect_nothing(section._replace(rows=[], steps=steps))

    def _add_position(self, section: _Section) -> None:
        heading, self.scenario = section.heading, None
        name = position_name(heading.text, heading.dialect)
        if not name:
            raise heading.error(Diagnostic("position-without-name"))
        if name in self.document.positions:
            raise heading.error(Diagnostic("position-twice", name=name))
        self._warn_of_tags(*self.tag_lines)
        only_givens = Diagnostic("position-not-given")
        self.document.positions[name] = _givens(
            section.steps, list(map(stray, section.rows[:1])), only_givens
        )
        if not self.document.positions[name]:
            raise heading.error(Diagnostic("empty-position"))

    def _add_background(self, section: _Section) -> None:
        heading, group, faults = section.heading, self.groups[-1], list[Diagnostic]()
        if any(group is scenario.groups[-1] for scenario in self.document.scenarios[-1:]):
            raise heading.error(_too_late(heading))
        if (earlier := self.backgrounds.setdefault(len(self.groups), heading)) is not heading:
            raise heading.error(_twice(heading, earlier))
        if heading.text and any(
            line.kind == "step" for line in scan(heading.text, heading.dialect)
        ):
            raise heading.error(Diagnostic("given-beside-background"))
        self._warn_of_tags(*self.tag_lines)
        steps = _take_prose(section, group.prose, faults)
        if heading.text and not steps:
            raise heading.error(Diagnostic("given-beside-background"))
        only_givens = Diagnostic("background-not-given")
        group.background = _givens(steps, faults, only_givens)

    def _add_header(self, section: _Section) -> None:
        heading, scenario = section.heading, self.scenario
        if (
            scenario
            and heading.role in ("rules", "players")
            and (section.steps or not scenario.steps)
        ):
            if scenario.steps or scenario.headers.setdefault(heading.role, heading) is not heading:
                misplaced = Diagnostic("own-header-misplaced", heading=_keyword(heading))
                scenario.diagnostics.append(heading.locate(misplaced))
            self._continue_scenario(scenario, section)
        elif scenario and heading.role == "players":
            # Unlike a late `rules:`, this cannot change what the other scenarios mean.
            scenario.diagnostics.append(heading.locate(_too_late(heading)))
            self._expect_nothing(section)
        elif self.document.scenarios:
            raise heading.error(_too_late(heading))
        elif (earlier := self.document.headers.setdefault(heading.role, heading)) is not heading:
            raise heading.error(_twice(heading, earlier))
        elif heading.role == "feature":
            self.groups = self.groups[:1]
            self._open_group(section)
        else:
            self._expect_nothing(section)

    def _take_tags(self, faults: list[Diagnostic]) -> tuple[str, ...]:
        tags = []
        for line in self.tag_lines:
            for word in line.text.replace(",", " ").split():
                if word[0] != "@" or word == "@" or "@" in word[1:]:
                    faults.append(line.locate(Diagnostic("not-a-tag", word=word)))
                tags.append(word[1:].casefold())
        self.tag_lines = []
        return tuple(tags)

    def _warn_of_tags(self, *lines: Step) -> None:
        warning = Diagnostic("misplaced-tag")
        self.for_next_scenario += [
            line.locate(warning.as_warning()) for line in lines if not line.allows(warning.code)
        ]

    def _expect_nothing(self, section: _Section) -> None:
        if section.rows:
            raise ScenarioError(stray(section.rows[0]))
        if section.steps:
            raise section.steps[0].error(STEP_IN_NO_SCENARIO)


STEP_IN_NO_SCENARIO = Diagnostic("step-without-scenario")


def _take_prose(
    section: _Section, prose: list[Prose], faults: list[Diagnostic], *, steps_follow: bool = True
) -> list[Step]:
    """Add the free text under a title to `prose`, and return the steps that are left.

    A line of free text may begin with "and". Where no steps belong, it may begin with any keyword.
    """
    lines, steps = list(section.rows), list(section.steps)
    while steps and (lines or not steps_follow) and not (steps_follow and steps[0].role):
        lines += [steps[0]._replace(role="step", rows=()), *steps.pop(0).rows]
    mistyped = (
        line for line in lines if line.role == "other" and is_a_mistyped_keyword(line, steps_follow)
    )
    faults += map(stray, islice(mistyped, 1))
    prose += (Prose(line, before_steps=steps_follow) for line in lines)
    return steps


def is_a_mistyped_keyword(line: Step, steps_follow: bool) -> bool:
    dialect, (before_colon, colon, _) = line.dialect, line.text.lower().partition(":")
    first = line.text.lower().split()[0].rstrip(",;.:")
    headings, step_words = (
        list(map(str.lower, each)) for each in (dialect.headings, dialect.step_words)
    )
    if line.text.startswith("|") or (colon and closest(before_colon.strip(), headings)):
        return True
    if not steps_follow:
        return False
    is_near_a_step_word = get_close_matches(first[:LONGEST_COMPARED], step_words, cutoff=0.7)
    return bool(is_near_a_step_word) and first not in dialect.lookalikes


def _with_roles(steps: list[Step], role: str, faults: list[Diagnostic]) -> tuple[Step, ...]:
    for index, step in enumerate(steps):
        if not (step.role or role) and step.lead.strip() != "*":
            faults.append(
                step.locate(Diagnostic("nothing-to-continue", word=step.lead.strip().lower()))
            )
        role = step.role or role or "given"
        if not step.role:
            steps[index] = Step(role, *step[1:])
    return tuple(steps)


def _givens(
    steps: list[Step], faults: list[Diagnostic], only_givens: Diagnostic
) -> tuple[Step, ...]:
    givens = _with_roles(steps, "", faults)
    faults += [step.locate(only_givens) for step in givens if step.role != "given"][:1]
    if faults:
        # A misspelt `scenario:` is the likely cause, and has been taken for the row of a grid.
        headings = [stray(row) for step in givens for row in step.rows if ":" in row.text]
        raise ScenarioError(*faults, *headings[:1])
    return givens


def _too_late(heading: Step) -> Diagnostic:
    return Diagnostic("header-too-late", heading=_keyword(heading))


def _twice(heading: Step, earlier: Step) -> Diagnostic:
    return Diagnostic("header-twice", heading=_keyword(heading), line=earlier.line)


def _keyword(heading: Step) -> str:
    return heading.lead.strip().rstrip(": \t").lower()


def _faults_of_order(scenario: Scenario) -> Iterator[Diagnostic]:
    for earlier, step in pairwise(scenario.steps):
        if step.role == "given" != earlier.role:
            yield step.locate(Diagnostic("given-too-late"))
            break
    last = (
        scenario.steps[-1]
        if scenario.steps
        else scenario.prose[-1].line
        if scenario.prose
        else scenario.heading
    )
    if last.role != "then":
        # Blaming the very last line lets a misspelt `then` be reported as that.
        closing = last.rows[-1] if last.rows else last
        yield closing.locate(Diagnostic("no-then"))
