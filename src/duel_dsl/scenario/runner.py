"""Runs one case, from its rules to its outcome."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from duel_dsl.diagnostics import Location
from duel_dsl.errors import DuelError, PackError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.messages import render
from duel_dsl.packs.lookup import PackName, UnknownPack
from duel_dsl.scenario import english, facts
from duel_dsl.scenario.arranging import arrange
from duel_dsl.scenario.cases import Case
from duel_dsl.scenario.document import Step, items_of
from duel_dsl.scenario.facts import Fact, Play
from duel_dsl.scenario.homonyms import check_words
from duel_dsl.scenario.outcomes import Frame, Outcome, Recording, Status
from duel_dsl.scenario.permissions import unexpected
from duel_dsl.scenario.problems import Mismatch, Problem, ScenarioError, SentenceError
from duel_dsl.scenario.scene import Played, Refused
from duel_dsl.scenario.script import Script, read_script
from duel_dsl.scenario.session import Session
from duel_dsl.scenario.standings import standing_of
from duel_dsl.workspace import DEFAULT_PACK, added_to, load_rules


class Options(NamedTuple):
    extra_packs: tuple[PackName, ...] = ()
    """Added to those that each scenario names."""
    seeds: int = 1
    """Run under this many seeds, from 0, each scenario that gives none of its own."""
    record: bool = False
    """Keep a `Recording` of every step."""
    explain: bool = True
    """Tell the moves that led to a failure, which costs a second, traced run."""


DEFAULTS = Options()


def packs_of(case: Case, extra_packs: Sequence[PackName] = ()) -> tuple[PackName, ...]:
    text = case.rules.text if case.rules else DEFAULT_PACK
    added = (added_to(os.path.abspath(case.file), pack) for pack in extra_packs)  # noqa: PTH100
    return (*_packs_named(text, case.file, os.getcwd()), *added)  # noqa: PTH109


def rules_of(case: Case, extra_packs: Sequence[PackName] = ()) -> Ruleset:
    """Raises ScenarioError."""
    line = case.rules or case.heading
    if case.rules and not packs_of(case):
        raise line.error("'rules:' needs the name of a pack after it.")
    try:
        rules = load_rules(packs_of(case, extra_packs))
        check_words(rules)
        return rules
    except PackError as error:
        raise ScenarioError(
            *(Problem(each.location, render(each), via=line.line) for each in error.diagnostics)
        ) from None
    except UnknownPack as error:
        if error.name in (name for name, _ in extra_packs):
            raise ScenarioError(Problem(Location("--rules"), str(error), via=line.line)) from None
        start = line.text.find(error.name) if case.rules else -1
        raise line.error(
            str(error), (start, start + len(error.name)) if start >= 0 else None
        ) from None
    except DuelError as error:
        raise line.error(str(error)) from None


@lru_cache(maxsize=64)
def _packs_named(text: str, file: str, working_folder: str) -> tuple[PackName, ...]:
    return tuple(PackName(name, Path(working_folder, file).parent) for name in items_of(text))


def run_case(case: Case, options: Options = DEFAULTS, rules: Ruleset | None = None) -> Outcome:
    """Run a case under its own rules, or under those given. No fault of the case or of its packs raises."""
    started = perf_counter()
    try:
        script = _checked_script(case, options, rules)
        outcome = _under_each_seed(case, script, options)
    except ScenarioError as error:
        outcome = _outcome(case, "error", error.problems)
    if options.record:
        outcome = outcome._replace(case=case)
    return outcome._replace(seconds=perf_counter() - started, share_of_file=case.share_of_file)


def session_at(
    case: Case, line: int, options: Options = DEFAULTS, rules: Ruleset | None = None
) -> Session:
    """A traced session that has gone through a case's steps up to that line, true or not. Raises ScenarioError."""
    script = _checked_script(case, options, rules)
    session = Session(arrange(script, traced=True), script.reader)
    for step, meaning in script.steps:
        if step.line > line:
            break
        try:
            if isinstance(meaning, Play):
                session.play(meaning)
            else:
                session.check(meaning)
        except DuelError as error:
            raise step.error(str(error)) from None
    return session


def _checked_script(case: Case, options: Options, rules: Ruleset | None) -> Script:
    problems = case.problems
    if case.givens or case.steps:
        try:
            script = read_script(case, rules or rules_of(case, options.extra_packs))
            problems += tuple(script.problems)
            if not problems:
                return script
            if script.givens and min(each.line for each in problems) > max(
                each.step.line for each in script.givens
            ):
                # An impossible position would be the first fault.
                _start(case, script, 0, traced=False)
        except ScenarioError as error:
            problems += error.problems
    # One fault often trips several checks on its line, and the one nearest the words says it best.
    raise ScenarioError(
        *{
            problem.location[:2] if problem.source else problem: problem for problem in problems
        }.values()
    )


def _under_each_seed(case: Case, script: Script, options: Options) -> Outcome:
    first = _run(case, script, 0, options)
    if (
        options.seeds == 1
        or first.status != "passed"
        or any(isinstance(each.fact, facts.Seed) for each in script.givens)
    ):
        return first
    for seed in range(1, options.seeds):
        outcome = _run(case, script, seed, options)
        if outcome.status != "passed":
            return outcome._replace(seed=seed)
    return first


def _run(case: Case, script: Script, seed: int, options: Options) -> Outcome:
    run = _Run(case, script, seed, options.record)
    known_fault = english.KNOWN_FAULT_TAG in case.tags
    recording = run.recording and run.recording._replace(packs=packs_of(case, options.extra_packs))
    outcome = _outcome(case, run.status, run.problems)._replace(recording=recording)
    if known_fault and run.status == "failed":
        return outcome._replace(status="passed")
    if known_fault and run.status == "passed":
        message = f"expected it to fail, as @{english.KNOWN_FAULT_TAG} says, found that it passes: remove the tag"
        return outcome._replace(
            status="failed", problems=(Problem(Location(case.file, case.line), message),)
        )
    if run.status != "passed" and options.explain and run.session.played:
        return (run if run.recording else _Run(case, script, seed, True)).explained(outcome)
    return outcome


def _outcome(case: Case, status: Status, problems: Sequence[Problem]) -> Outcome:
    return Outcome(case.file, case.line, case.title, status, tuple(problems), case.tags, case.row)


def _start(case: Case, script: Script, seed: int, *, traced: bool) -> Session:
    sorts = {type(meaning) for _, meaning in script.steps}
    try:
        game = arrange(script, seed=seed, traced=traced or facts.Applies in sorts)
    except ScenarioError:
        raise
    except DuelError as error:
        line = script.givens[0].step if script.givens else case.heading
        raise line.error(f"This position cannot be set up. {error}") from None
    return Session(
        game, script.reader, remembers=facts.Changes in sorts or facts.NothingElse in sorts
    )


class _Run:
    """Goes through the steps until a move is refused or a run of thens has a false one."""

    def __init__(self, case: Case, script: Script, seed: int, record: bool) -> None:
        self.session = _start(case, script, seed, traced=record)
        self.status: Status = "passed"
        self.problems: list[Problem] = []
        self.recording: Recording | None = None
        self._false_facts: list[Fact] = []
        if record:
            self.recording = Recording(
                tuple(script.reader.names), self.session.game.extra_cards, []
            )
            self._record(None)
        self._go_through(script.steps)

    def explained(self, outcome: Outcome) -> Outcome:
        from duel_dsl.scenario.history import history_of

        assert self.recording
        explained, kinds = len(self.session.scene.played), _rules_bearing_on(self._false_facts)
        return outcome._replace(
            history=history_of(self.session.game.rules, self.recording, explained, kinds)
        )

    def _go_through(self, steps: list[tuple[Step, Fact | Play]]) -> None:
        beside: list[Fact] = []
        for index, (step, meaning) in enumerate(steps):
            try:
                if isinstance(meaning, Play):
                    if self.problems:
                        return
                    beside = []
                    if not self._when(
                        step,
                        meaning,
                        expects_refusal=isinstance(steps[index + 1][1], facts.IsRefused),
                    ):
                        return
                else:
                    beside = beside or _run_of_thens(steps, index)
                    self._then(step, meaning, beside)
            except DuelError as error:
                self.status = "error"
                self.problems = [
                    step.problem(
                        str(error), error.span if isinstance(error, SentenceError) else None
                    )
                ]
                return

    def _when(self, step: Step, play: Play, *, expects_refusal: bool) -> bool:
        result = self.session.play(play)
        if isinstance(result, Refused) and not expects_refusal:
            self._record(step, result, self._fail(step, [unexpected(result, self.session.scene)]))
            return False
        self._record(step, result)
        return True

    def _then(self, step: Step, fact: Fact, beside: list[Fact]) -> None:
        if mismatches := self.session.check(fact, beside):
            self._false_facts.append(fact)
        self._record(step, None, self._fail(step, mismatches) if mismatches else ())

    def _fail(self, step: Step, mismatches: list[Mismatch]) -> tuple[Problem, ...]:
        problems = tuple(
            step.problem(message, span)._replace(reasons=reasons, boards=boards)
            for message, span, reasons, boards in mismatches
        )
        self.status = "failed"
        self.problems += problems
        return problems

    def _record(
        self,
        step: Step | None,
        result: Played | Refused | None = None,
        problems: tuple[Problem, ...] = (),
    ) -> None:
        if self.recording:
            session, game = self.session, self.session.game
            player, move = (
                result and result.player,
                result.move if isinstance(result, Played) else None,
            )
            notes = tuple(session.take_trace())
            frame = Frame(step, session.now.snapshot, game.result, notes, player, move, problems)
            broken = result.broken if isinstance(result, Refused) else ()
            standing = standing_of(game, self.recording.names)
            self.recording.frames.append(frame._replace(broken=broken, standing=standing))


def _rules_bearing_on(false_facts: Sequence[Fact]) -> Sequence[str]:
    """The kinds of rule that may tell why these are false."""
    if any(isinstance(fact, facts.Wins | facts.GoesOn | facts.IsDrawn) for fact in false_facts):
        return ("victory",)
    return (
        ()
        if all(isinstance(fact, facts.Permission) for fact in false_facts)
        else ("trigger", "replacement")
    )


def _run_of_thens(steps: list[tuple[Step, Fact | Play]], start: int) -> list[Fact]:
    run = []
    for index in range(start, len(steps)):
        if isinstance(fact := steps[index][1], Play):
            break
        run.append(fact)
    return run
