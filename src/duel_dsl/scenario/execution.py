"""One run of a script under one seed: its position is set up, and its steps are gone through."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import cast

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError, ScenarioError
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Phrasing
from duel_dsl.language.facts import Fact, Meaning, Play, ids_in
from duel_dsl.language.reader import Written
from duel_dsl.language.steps import Step
from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario import lints
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.discourse import Reading, Untrue
from duel_dsl.scenario.explanations import standing
from duel_dsl.scenario.given.arrange import arrange
from duel_dsl.scenario.history import history_of
from duel_dsl.scenario.outcomes import PastMove, Recording, Status, StepRecord
from duel_dsl.scenario.script import Script
from duel_dsl.scenario.session import Session
from duel_dsl.scenario.then.permissions import unexpected_refusal
from duel_dsl.scenario.then.scene import Played, Refused

NOT_ASKED = facts.IsRefused("no-choice")


def start(case: Case, script: Script, seed: int, *, traced: bool) -> Session:
    """A session at the script's starting position. Raises ScenarioError."""
    sorts = {type(written) for _, written in script.steps}
    if Phrasing in sorts and any(_has_a_clause(written, "applies") for _, written in script.steps):
        sorts.add(facts.Applies)
    try:
        game = arrange(script, seed=seed, traced=traced or facts.Applies in sorts)
    except ScenarioError:
        raise
    except DuelError as error:
        line = script.givens[0].step if script.givens else case.heading
        raise line.error(Diagnostic("cannot-set-up", cause=error.diagnostic)) from None
    remembers = not sorts.isdisjoint((facts.Changes, facts.NothingElse, Phrasing))
    session = Session(
        game,
        script.reader,
        remembers=remembers,
        discourse=script.discourse and script.discourse.copy(),
    )
    confirm_givens(script, session)
    return session


def confirm_givens(script: Script, session: Session) -> None:
    """Raise ScenarioError if a given that sets nothing up is false of the starting position."""
    for step, fact, _ in script.confirmations:
        if false := session.check(fact):
            raise step.error(Diagnostic("given-sets-nothing-up", found=false[0]))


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
        self._just_tried: Played | None = None
        """A move that was said to be tried, and was made, until a fact follows it."""
        self._linter = lints.Linter(case, script, self.session)
        if packs is not None:
            reader, extra_cards = script.reader, self.session.game.extra_cards
            self.recording = Recording(
                packs, reader.dialect, reader.names, extra_cards, frozenset(), []
            )
            self._record(None, None)
        self._go_through(script.steps)
        self.warnings = self._linter.warnings
        if self.recording:
            meanings = (
                *(given.fact for given in script.givens),
                *(record.meaning for record in self.recording.records),
            )
            self.recording = self.recording._replace(mentioned=frozenset(ids_in(meanings)))

    def history(self) -> tuple[PastMove, ...]:
        assert self.recording
        return history_of(
            self.session.game.rules,
            self.recording,
            len(self.session.scene.played),
            self._false_facts,
        )

    def _go_through(self, steps: Sequence[tuple[Step, Written]]) -> None:
        followers = [written for _, written in steps[1:]]
        for is_a_when, run in groupby(enumerate(steps), lambda each: each[1][0].role == "when"):
            if not is_a_when:
                self._thens([each for _, each in run])
            for index, (step, written) in run if is_a_when else ():
                if not self.problems:
                    self._blaming(step, self._when, written, followers[index])
            if self.problems:
                return

    def _blaming(self, step: Step, act: Callable[..., None], *arguments: object) -> None:
        """Act on a step, and put whatever goes wrong down to it."""
        try:
            act(step, *arguments)
        except Untrue as untrue:
            self._record(step, None, None, self._fail(step, untrue.failures))
        except DuelError as error:
            self.status, self.problems = "error", [step.locate(error.diagnostic)]

    def _when(self, step: Step, written: Written, following: Written) -> None:
        session, refused = self.session, None
        for reading in session.read_plays(written, step.text, as_an_answer=following == NOT_ASKED):
            if not refused:
                session.confirm(reading)
            for play in cast("tuple[Play, ...]", reading.meanings):
                # Only the last move of a line can be the one that is expected to be refused.
                result = refused or session.play(play)
                if refused or (
                    isinstance(result, Refused) and not expects_a_refusal(written, following)
                ):
                    self._record(
                        step,
                        play,
                        result,
                        self._fail(
                            step, [unexpected_refusal(cast(Refused, result), session.scene)]
                        ),
                    )
                    return
                refused = result if isinstance(result, Refused) else None
                self._record(step, play, result)
                self._linter.after_when(step, play, result)
                is_made = isinstance(result, Played) and _is_tried(written)
                self._just_tried = cast(Played, result) if is_made else None

    def _thens(self, steps: Sequence[tuple[Step, Written]]) -> None:
        """All are read first, since `nothing else changes` rests on those after it too."""
        readings: list[tuple[Step, Reading | Untrue]] = []
        for step, written in steps:
            try:
                readings.append((step, self.session.read_facts(written, step.text)))
            except Untrue as untrue:
                readings.append((step, untrue))
            except DuelError as error:
                self.status, self.problems = "error", [step.locate(error.diagnostic)]
                return
        beside = [
            cast(Fact, fact)
            for _, each in readings
            if isinstance(each, Reading)
            for fact in each.meanings
        ]
        for step, reading in readings:
            if self.status != "error":
                self._blaming(step, self._then, reading, beside)

    def _then(self, step: Step, reading: Reading | Untrue, beside: list[Fact]) -> None:
        if isinstance(reading, Untrue):
            raise reading
        self.session.confirm(reading)
        if self._just_tried:
            self._check_attempt(reading)
        if not reading.meanings:
            self._record(step, None)
        for fact in cast("tuple[Fact, ...]", reading.meanings):
            if failures := self.session.check(fact, beside):
                self._false_facts.append(fact)
                self._record(step, fact, None, self._fail(step, failures))
            else:
                self._record(step, fact)
                self._linter.after_then(step, fact, beside)

    def _check_attempt(self, reading: Reading) -> None:
        """After "tries to buy", "cannot buy" is of that try, and not of the position it led to."""
        tried, self._just_tried = self._just_tried, None
        denials = [fact for fact in reading.meanings if isinstance(fact, facts.Cannot)]
        if tried and any(fact.player == tried.player for fact in denials):
            move = self.session.reader.printer.move(tried.move)
            raise Untrue(Diagnostic("try-succeeded", move=move))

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


def expects_a_refusal(move: Written, following: Written) -> bool:
    """A move that is only tried may also be followed by what cannot be done."""
    is_tried = _is_tried(move)
    if not isinstance(following, Phrasing):
        return isinstance(following, facts.IsRefused) or (
            is_tried and isinstance(following, facts.Cannot)
        )
    denials = ("allowed", "can", "afford") if is_tried else ("allowed",)
    return any(
        sort in denials if frame.is_negated else sort == "refused"
        for sort, frame in following.clauses[0]
    )


def _is_tried(move: Written) -> bool:
    return isinstance(move, Phrasing) and any(frame.has("tries") for _, frame in move.clauses[-1])


def _has_a_clause(written: Written, sort: str) -> bool:
    return isinstance(written, Phrasing) and any(clause.has(sort) for clause in written.clauses)
