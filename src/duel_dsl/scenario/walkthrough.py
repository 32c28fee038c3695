"""One scenario, step by step: the game before and after each, and the rules that bore on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Violation
from duel_dsl.errors import DuelError, ScenarioError
from duel_dsl.language import facts
from duel_dsl.language.document import SKIP_TAG
from duel_dsl.language.facts import Play
from duel_dsl.language.printer import Printer
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.collect.selection import find_targets
from duel_dsl.scenario.collect.suite import collect
from duel_dsl.scenario.outcomes import Outcome, StepRecord
from duel_dsl.scenario.readings import StepReading, readings_of
from duel_dsl.scenario.resolver import Attempt
from duel_dsl.scenario.runner import Runner
from duel_dsl.scenario.session import Session
from duel_dsl.scenario.then.scene import Refused

MOST_LISTED = 20


class Stop(NamedTuple):
    record: StepRecord
    before: Game
    after: Game
    violations: tuple[Violation, ...] = ()
    """What stands in the way of the move that the step tries, or says cannot be made."""


class Walkthrough(NamedTuple):
    outcome: Outcome
    start: Game | None = None
    """None if the scenario could not begin."""
    printer: Printer | None = None
    readings: Sequence[StepReading] = ()
    stops: Sequence[Stop] = ()


def scenario_at(place: str, runner: Runner) -> tuple[Case, int]:
    """The scenario that FILE:LINE means, and that line or 0. Of several examples, it is the first."""
    targets = find_targets([place]).targets
    if len(targets) != 1:
        raise DuelError(Diagnostic("scenario-not-folder", path=place))
    cases = list(collect([targets[0]._replace(maybe_lines=frozenset())]))
    starts = list({case.line: case for case in cases}.values())
    if len(starts) != 1:
        raise DuelError(*_which_one(str(targets[0].path), starts))
    if cases[0].errors:
        raise ScenarioError(*runner.run(cases[0]).problems)
    return cases[0], min(targets[0].lines, default=0)


def _which_one(path: str, cases: list[Case]) -> Iterator[Diagnostic]:
    if not cases:
        yield Diagnostic("file-without-scenario", path=path)
        return
    yield Diagnostic("which-scenario", count=len(cases))
    for case in cases[:MOST_LISTED]:
        yield Diagnostic("scenario-listed", path=path, line=case.line, title=case.title)
    if cases[MOST_LISTED:]:
        yield Diagnostic("more-scenarios", count=len(cases) - MOST_LISTED)


def walk(case: Case, runner: Runner) -> Walkthrough:
    """It goes as far as `check` does, and comes to the same outcome. A skipped scenario is run too."""
    runner = Runner(runner.workspace, runner.options._replace(record=True, explain=False))
    case = case._replace(tags=tuple(tag for tag in case.tags if tag != SKIP_TAG))
    outcome = runner.run(case)
    if outcome.recording is None:
        return Walkthrough(outcome)
    session = runner.session_at(case, 0)
    start = session.game.copy()
    stops = list(_stops(session, outcome.recording.records[1:]))
    readings = readings_of(case, runner.script(case))
    return Walkthrough(outcome, start, session.reader.printer, readings, stops)


def _stops(session: Session, records: Sequence[StepRecord]) -> Iterator[Stop]:
    for record in records:
        before, meaning, violations = session.game.copy(), record.meaning, tuple[Violation, ...]()
        if isinstance(meaning, Play) and isinstance(session.play(meaning), Refused):
            violations = Attempt.of(before, meaning).reasons()
        elif isinstance(meaning, facts.Cannot) and not record.problems:
            violations = Attempt(before, meaning.move, meaning.player).reasons()
        yield Stop(record, before, session.game.copy(), violations)
