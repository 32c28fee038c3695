"""One run of a script under one seed: its position is set up, and its steps are gone through."""

from __future__ import annotations

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError, ScenarioError
from duel_dsl.language import facts
from duel_dsl.language.facts import Fact, Meaning, Play, ids_in
from duel_dsl.language.steps import Step
from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario import lints
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.explanations import standing
from duel_dsl.scenario.given.arrange import arrange
from duel_dsl.scenario.history import history_of
from duel_dsl.scenario.outcomes import PastMove, Recording, Status, StepRecord
from duel_dsl.scenario.script import Script
from duel_dsl.scenario.session import Session
from duel_dsl.scenario.then.permissions import unexpected_refusal
from duel_dsl.scenario.then.scene import Played, Refused


def start(case: Case, script: Script, seed: int, *, traced: bool) -> Session:
    """A session at the script's starting position. Raises ScenarioError."""
    sorts = {type(meaning) for _, meaning in script.steps}
    try:
        game = arrange(script, seed=seed, traced=traced or facts.Applies in sorts)
    except ScenarioError:
        raise
    except DuelError as error:
        line = script.givens[0].step if script.givens else case.heading
        raise line.error(Diagnostic("cannot-set-up", cause=error.diagnostic)) from None
    return Session(
        game, script.reader, remembers=facts.Changes in sorts or facts.NothingElse in sorts
    )


class Execution:
    """Goes through the steps until a move is refused, or a run of thens has a false one.

    It keeps a recording if it is told which `packs` to name in it.
    """

    def __init__(
        self, case: Case, script: Script, seed: int, packs: tuple[PackName, ...] | None
    ) -> None:
        self.session = start(case, script, seed, traced=packs is not None)
        self.status: Status = "passed"
        self.problems: list[Diagnostic] = []
        self.recording: Recording | None = None
        self._false_facts: list[Fact] = []
        self._linter = lints.Linter(case, script, self.session)
        if packs is not None:
            meanings = (
                *(given.fact for given in script.givens),
                *(meaning for _, meaning in script.steps),
            )
            reader, extra_cards = script.reader, self.session.game.extra_cards
            self.recording = Recording(
                packs, reader.dialect, reader.names, extra_cards, frozenset(ids_in(meanings)), []
            )
            self._record(None, None)
        self._go_through(script.steps)
        self.warnings = self._linter.warnings

    def history(self) -> tuple[PastMove, ...]:
        assert self.recording
        return history_of(
            self.session.game.rules,
            self.recording,
            len(self.session.scene.played),
            self._false_facts,
        )

    def _go_through(self, steps: list[tuple[Step, Meaning]]) -> None:
        beside: list[Fact] = []
        for index, (step, meaning) in enumerate(steps):
            try:
                if not isinstance(meaning, Play):
                    beside = beside or _run_of_thens(steps, index)
                    self._then(step, meaning, beside)
                elif self.problems or not self._when(step, meaning, following=steps[index + 1][1]):
                    return
                else:
                    beside = []
            except DuelError as error:
                self.status, self.problems = "error", [step.locate(error.diagnostic)]
                return

    def _when(self, step: Step, play: Play, following: Meaning) -> bool:
        """Returns whether the scenario goes on."""
        result = self.session.play(play)
        if isinstance(result, Refused) and not isinstance(following, facts.IsRefused):
            self._record(
                step,
                play,
                result,
                self._fail(step, [unexpected_refusal(result, self.session.scene)]),
            )
            return False
        self._record(step, play, result)
        self._linter.after_when(step, play, result)
        return True

    def _then(self, step: Step, fact: Fact, beside: list[Fact]) -> None:
        if failures := self.session.check(fact, beside):
            self._false_facts.append(fact)
            self._record(step, fact, None, self._fail(step, failures))
        else:
            self._record(step, fact)
            self._linter.after_then(step, fact, beside)

    def _fail(self, step: Step, failures: list[Diagnostic]) -> tuple[Diagnostic, ...]:
        located = tuple(map(step.locate, failures))
        self.status = "failed"
        self.problems += located
        return located

    def _record(
        self,
        step: Step | None,
        meaning: Meaning | None,
        result: Played | Refused | None = None,
        problems: tuple[Diagnostic, ...] = (),
    ) -> None:
        if not self.recording:
            return
        session, records = self.session, self.recording.records
        played = result if isinstance(result, Played) else None
        if records and not played:
            snapshot, totals, status = (
                records[-1].snapshot,
                records[-1].totals,
                records[-1].standing,
            )
        else:
            snapshot, totals, status = (
                session.now.snapshot,
                session.now.totals,
                standing(session.game, session.reader.printer),
            )
        violations = result.violations if isinstance(result, Refused) else ()
        trace = tuple(session.take_trace())
        records.append(
            StepRecord(
                step,
                meaning,
                snapshot,
                totals,
                session.game.result,
                status,
                trace,
                played,
                violations,
                problems,
            )
        )


def _run_of_thens(steps: list[tuple[Step, Meaning]], first: int) -> list[Fact]:
    run = []
    for index in range(first, len(steps)):
        if isinstance(fact := steps[index][1], Play):
            break
        run.append(fact)
    return run
