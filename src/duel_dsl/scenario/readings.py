"""What each step of a scenario was read as, in plain facts and moves."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest
from typing import cast

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError, ScenarioError
from duel_dsl.language import facts
from duel_dsl.language.dialect import Role
from duel_dsl.language.everyday.frames import Phrasing
from duel_dsl.language.facts import Meaning, MovePhrase, Play
from duel_dsl.language.printer import Printer, Sentence
from duel_dsl.language.reader import Written
from duel_dsl.language.steps import Step
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.discourse import Reading
from duel_dsl.scenario.execution import NOT_ASKED, expects_a_refusal, start
from duel_dsl.scenario.resolver import Attempt
from duel_dsl.scenario.script import Script
from duel_dsl.scenario.session import Session
from duel_dsl.scenario.then.scene import Played, Refused


@dataclass
class StepReading:
    """The plain steps that do what one step does. What it rightly says in passing is left out."""

    step: Step
    written: Written
    plain: list[tuple[Role, Meaning]] = field(default_factory=list)
    fault: Diagnostic | None = None
    """Why no plain steps can stand for it."""

    @property
    def is_plain(self) -> bool:
        return [meaning for _, meaning in self.plain] == [self.written]

    def sentences(self, printer: Printer) -> list[Sentence]:
        return [printer.step(role, meaning) for role, meaning in self.plain]


def readings_of(case: Case, script: Script) -> list[StepReading]:
    """One for each step that stands in the case's own file. Unlike a run, this goes on past a failure."""
    try:
        session = start(case, script, 0, traced=True)
    except ScenarioError as error:
        later = [_without_a_game(step, written, error) for step, written in script.steps]
    else:
        followers = [written for _, written in script.steps[1:]]
        later = [
            _in_the_game(session, step, written, following)
            for (step, written), following in zip_longest(script.steps, followers)
        ]
    return [*_givens(case, script), *later]


def _givens(case: Case, script: Script) -> Iterator[StepReading]:
    # Several everyday givens may add up to one plain one, which the first of them then stands for.
    seen: set[tuple[int, Meaning]] = set()
    own = {step.line: step for step, _ in chain(*case.givens) if step.file == case.file}
    for step in own.values():
        reading = StepReading(step, script.reader.step(step))
        for _, fact, layer in (given for given in script.givens if given.step == step):
            is_news = (layer, fact) not in seen or fact == reading.written
            if is_news and ("given", fact) not in reading.plain:
                reading.plain.append(("given", fact))
            seen.add((layer, fact))
        yield reading


def _without_a_game(step: Step, written: Written, error: DuelError) -> StepReading:
    if isinstance(written, Phrasing):
        return StepReading(step, written, fault=error.diagnostic)
    return StepReading(step, written, [(cast(Role, step.role), written)])


def _in_the_game(
    session: Session, step: Step, written: Written, following: Written | None
) -> StepReading:
    result = StepReading(step, written)
    try:
        if step.role == "when":
            result.plain += _moves(session, step, written, following)
        else:
            reading = session.read_facts(written, step.text)
            result.plain += _false_checks(session, reading)
            result.plain += [("then", _as_meant(session, fact)) for fact in reading.meanings]
    except DuelError as error:
        return _without_a_game(step, written, error)
    return result


def _moves(
    session: Session, step: Step, written: Written, following: Written | None
) -> Iterator[tuple[Role, Meaning]]:
    as_an_answer = following == NOT_ASKED
    for reading in session.read_plays(written, step.text, as_an_answer=as_an_answer):
        yield from _false_checks(session, reading)
        for play in cast(tuple[Play, ...], reading.meanings):
            result = session.play(play)
            yield "when", play if play is written else _as_played(play, result)
    if following and expects_a_refusal(written, following) and not _says_so(following):
        refused = session.latest if isinstance(session.latest, Refused) else None
        rule = refused.violations[0].rule if refused and refused.violations else None
        yield "then", facts.IsRefused(rule)


def _says_so(following: Written) -> bool:
    """Whether it speaks of the last move's refusal, and not only of what cannot be done."""
    if isinstance(following, Phrasing):
        return following.clauses[0].has("refused", "allowed")
    return isinstance(following, facts.IsRefused)


def _as_played(play: Play, result: Played | Refused) -> Play:
    """Of the moves that everyday words could mean, the one that was made."""
    if isinstance(result, Refused):
        return play
    made = result.move
    fitting = (
        move
        for move in play.move.readings
        if move.rule == made.rule
        and all(made.details[id] == move.details[id] for id in move.details)
    )
    return replace(play, move=MovePhrase.of(next(fitting, play.move.readings[0])))


def _as_meant(session: Session, fact: Meaning) -> Meaning:
    """Of the moves that share a sentence, the one that the position picks comes first."""
    if not isinstance(fact, facts.Can | facts.Cannot | facts.Must | facts.Ways):
        return fact
    with suppress(DuelError):
        meant = Attempt(session.game, fact.move, fact.player).patterns[0]
        if session.reader.printer.move(meant) != session.reader.printer.move(fact.move.readings[0]):
            return replace(fact, move=MovePhrase.of(meant))
    return fact


def _false_checks(session: Session, reading: Reading) -> Iterator[tuple[Role, Meaning]]:
    return (("then", fact) for fact in reading.checks if session.copy().check(fact))
