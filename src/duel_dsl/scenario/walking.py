"""One scenario, step by step: the game before and after each, and the rules that bore on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Violation
from duel_dsl.errors import DuelError
from duel_dsl.scenario import choosing, facts
from duel_dsl.scenario.cases import Case
from duel_dsl.scenario.outcomes import Frame, Outcome
from duel_dsl.scenario.problems import ScenarioError
from duel_dsl.scenario.runner import Options, run_case, session_at
from duel_dsl.scenario.scene import Played, Refused
from duel_dsl.scenario.selection import Target, find_targets
from duel_dsl.scenario.session import Session
from duel_dsl.scenario.suite import collect

MOST_LISTED = 20


class Stop(NamedTuple):
    frame: Frame
    before: Game
    after: Game
    played: Played | None = None
    broken: tuple[Violation, ...] = ()
    """What stands in the way of the move that the step tries, or says cannot be made."""


class Walk(NamedTuple):
    outcome: Outcome
    start: Game | None = None
    """None if the scenario could not begin."""
    names: Sequence[str] = ()
    stops: Sequence[Stop] = ()


def scenario_at(place: str) -> tuple[Case, int]:
    """The scenario that FILE:LINE means, and that line or 0. Of several examples, it is the first. Raises DuelError."""
    targets = find_targets([place]).targets
    if len(targets) != 1:
        raise DuelError(f"{place} is a folder. Name one scenario, as FILE:LINE.")
    cases = list(collect(targets))
    starts = {case.line: case for case in cases}
    if len(starts) != 1:
        raise DuelError(_which_one(targets[0], list(starts.values())))
    if cases[0].problems:
        raise ScenarioError(*run_case(cases[0]).problems)
    return cases[0], min(targets[0].lines, default=0)


def _which_one(target: Target, cases: list[Case]) -> str:
    if not cases:
        return f"{target.path} has no scenario."
    listed = [f"  {target.path}:{case.line}  {case.title}" for case in cases[:MOST_LISTED]]
    more = [f"  and {len(cases) - MOST_LISTED} more"] if cases[MOST_LISTED:] else []
    return "\n".join(
        [f"This file has {len(cases)} scenarios. Name one by its line:", *listed, *more]
    )


def walk(case: Case, options: Options) -> Walk:
    """It goes as far as `check` does, and comes to the same outcome."""
    outcome = run_case(case, options._replace(record=True, explain=False))
    if outcome.recording is None:
        return Walk(outcome)
    session = session_at(case, 0, options)
    start = session.game.copy()
    return Walk(
        outcome, start, session.reader.names, list(_stops(session, outcome.recording.frames))
    )


def reasons_against(game: Game, phrase: facts.MovePhrase, player: int) -> tuple[Violation, ...]:
    """The rules that every way to make the move breaks or, if they share none, that any way does."""
    return choosing.broken_by(game, phrase, player) or choosing.broken_by_some(game, phrase, player)


def _stops(session: Session, frames: Sequence[Frame]) -> Iterator[Stop]:
    for frame in frames:
        if frame.step is None:
            continue
        before, meaning = session.game.copy(), session.reader.step(frame.step)
        result = session.play(meaning) if isinstance(meaning, facts.Play) else None
        stop = Stop(frame, before, session.game.copy())
        if isinstance(result, Refused):
            yield stop._replace(broken=reasons_against(before, result.phrase, result.player))
        elif isinstance(meaning, facts.Cannot) and not frame.problems:
            yield stop._replace(broken=reasons_against(before, meaning.move, meaning.player))
        else:
            yield stop._replace(played=result)
