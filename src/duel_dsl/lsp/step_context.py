"""What is known at one line of a scenario file, even while other lines are at fault."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, takewhile
from typing import cast

from duel_dsl.errors import DuelError, ScenarioError
from duel_dsl.files import tidy
from duel_dsl.language.dialect import Role
from duel_dsl.language.dialects.detection import dialect_of
from duel_dsl.language.document import Document, Group, Scenario, parse_document
from duel_dsl.language.facts import Meaning, Play
from duel_dsl.language.lines import Line, scan
from duel_dsl.language.reader import Reader, Written, reader_for, seated
from duel_dsl.language.steps import Step
from duel_dsl.lsp.project import Project
from duel_dsl.lsp.text import Text
from duel_dsl.scenario.collect.cases import Case, cases_of
from duel_dsl.scenario.discourse import Untrue
from duel_dsl.scenario.execution import start
from duel_dsl.scenario.script import Script
from duel_dsl.scenario.script_reader import read_script
from duel_dsl.scenario.session import Session
from duel_dsl.scenario.then.scene import Played, Refused

SECTIONS = ("scenario", "position", "background", "rule", "feature")


@dataclass
class Replay:
    """A scenario that has been played up to a line."""

    session: Session | None = None
    """None if it cannot get that far."""
    meanings: list[Meaning] = field(default_factory=list)
    """The plain facts or moves that the line was read as."""
    results: list[Played | Refused] = field(default_factory=list)


class StepContext:
    """With `unfinished`, the line is still being typed, so it is left out of the scenario."""

    def __init__(self, project: Project, text: Text, number: int, *, unfinished: bool) -> None:
        source = tidy(text.source)
        self.number = number
        self.dialect = dialect_of(source)
        self.lines = list(takewhile(lambda each: each.number <= number, scan(source, self.dialect)))
        """Those that are not empty, up to this one."""
        lines = source.split("\n")
        if unfinished:
            lines[number - 1 : number] = [""]
        self.document = _readable_part(lines, number, text.file) or Document(
            text.file, 1, self.dialect
        )
        self.case = self._case()._replace(diagnostics=(), prose=())
        packs = project.runner(text).packs_of(self.case)
        self.glossary = project.glossary(packs, text.path.parent)
        self.script: Script | None = None
        with suppress(DuelError):
            self.script = read_script(self.case, seated(self.glossary.rules, self.case.players))

    @property
    def line(self) -> Line | None:
        return next((each for each in self.lines[-1:] if each.number == self.number), None)

    @property
    def role(self) -> Role:
        """That of a step on this line, where "and" repeats the one before."""
        steps = takewhile(lambda each: each.kind not in SECTIONS, reversed(self.lines))
        roles = (self.dialect.step_words[each.keyword] for each in steps if each.kind == "step")
        return next(filter(None, roles), "given")

    @property
    def reader(self) -> Reader:
        return self.script.reader if self.script else reader_for(self.glossary.rules, self.dialect)

    def replay(self) -> Replay:
        """Unlike `check`, it goes on past a false fact or a refused move."""
        replay, script = Replay(), self.script
        if script is None:
            return replay
        givens = chain(script.givens, script.confirmations)
        replay.meanings += [fact for step, fact, _ in givens if self._is_here(step)]
        moves = {step.line for step in self.case.steps if step.role == "when"}
        harmless = {step.line for step in self.case.steps} - {
            line for line in moves if line <= self.number
        }
        if any(error.line not in harmless for error in script.errors):
            return replay
        with suppress(DuelError):
            session = start(self.case, script, 0, traced=True)
            for step, written in script.steps:
                if step.line <= self.number:
                    _take(step, written, session, replay if self._is_here(step) else Replay())
            replay.session = session
        return replay

    def _is_here(self, step: Step) -> bool:
        return step.line == self.number and not step.via

    def _case(self) -> Case:
        """The scenario around the line. A background or a named position counts as one."""
        document = self.document
        heading = next((each for each in reversed(self.lines) if each.kind in SECTIONS), None)
        first = heading.number if heading else 0
        scenario = next((each for each in document.scenarios if each.heading.line == first), None)
        if scenario is None:
            groups: Iterator[Group] = chain.from_iterable(
                each.groups for each in document.scenarios
            )
            blocks = (*document.positions.values(), *(each.background for each in groups))
            title = Step("scenario", "", document.file, first)
            scenario = Scenario(title, (), (), steps=_block_after(first, self.number, blocks))
        cases = list(cases_of(replace(document, scenarios=[scenario])))
        on_this_row = (each for each in cases if each.row and each.row.line == self.number)
        return next(on_this_row, cases[0])


def _take(step: Step, written: Written, session: Session, replay: Replay) -> None:
    if step.role != "when":
        with suppress(Untrue, DuelError):
            reading = session.read_facts(written, step.text)
            replay.meanings += [*reading.meanings, *reading.checks]
        return
    for reading in session.read_plays(written, step.text):
        replay.meanings += reading.meanings
        replay.results += [session.play(cast(Play, play)) for play in reading.meanings]


def _block_after(heading: int, line: int, blocks: Sequence[tuple[Step, ...]]) -> tuple[Step, ...]:
    return next((each for each in blocks if each and heading < each[0].line <= line), ())


def _readable_part(lines: list[str], number: int, file: str) -> Document | None:
    """A fault of the whole file may lie further down, or else in the very section being written."""
    for end in (len(lines), number):
        with suppress(ScenarioError):
            return parse_document("\n".join(lines[:end]), file)
    dialect = dialect_of(text := "\n".join(lines[:number]))
    headers = (each for each in scan(text, dialect) if each.kind in ("rules", "players"))
    with suppress(ScenarioError):
        return parse_document("\n".join(each.lead + each.text for each in headers), file)
    return None
