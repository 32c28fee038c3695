"""The search itself: many short walks from many positions, until one shows a difference."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from random import Random
from time import monotonic
from typing import NamedTuple

from duel_dsl.analysis.comparison.givens import Clause
from duel_dsl.analysis.comparison.lockstep import Disagreement, Lockstep, Pair
from duel_dsl.analysis.comparison.positions import Inventor, from_a_game
from duel_dsl.analysis.comparison.shrinking import shrink
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.scenario.describing.text import scenario_text
from duel_dsl.scenario.problems import SentenceError
from duel_dsl.scenario.reader import reader_for
from duel_dsl.scenario.runner import Options, run_case
from duel_dsl.scenario.suite import cases_in_text

SHORT_WALK, LONG_WALK = 5, 60
LONG_WALK_EVERY, WHOLE_GAME_EVERY, NEW_GAME_EVERY = 25, 20, 90
SHARE_FOR_SHRINKING = 0.1
"""Of the time, kept back so that a late find is still made small."""


class Witness(NamedTuple):
    """A scenario that has been run, and passes under the second rules and fails under the first."""

    steps: list[tuple[str, str]]
    failure: str
    """What the first rules make of it."""


@dataclass
class Search:
    pair: Pair
    witness: Witness | None = None
    positions: int = 0
    moves: int = 0
    seconds: float = 0.0


def compare(
    first: Ruleset,
    second: Ruleset,
    seed: int = 0,
    seconds: float = 20,
    told: Callable[[float], None] = lambda _: None,
    suspects: Sequence[str] = (),
) -> Search:
    """`told` hears how long it has gone on, and `suspects` are cards worth trying often.

    The clock only ends the search: with enough time, one seed gives one scenario.
    """
    search, chance, started = Search((first, second)), Random(seed), monotonic()
    for number, clauses in enumerate(_starts(search.pair, chance, suspects)):
        with suppress(DuelError):
            if found := _walk(
                search, clauses, chance, SHORT_WALK if (number + 1) % LONG_WALK_EVERY else LONG_WALK
            ):
                smallest = shrink(search.pair, found, lambda: monotonic() < started + seconds)
                search.witness = _verified(search.pair, smallest)
        search.seconds = monotonic() - started
        if search.witness or search.seconds > seconds * (1 - SHARE_FOR_SHRINKING):
            break
        told(search.seconds)
    return search


def _starts(pair: Pair, chance: Random, suspects: Sequence[str]) -> Iterator[list[Clause]]:
    yield []
    inventor = Inventor(*pair, chance, suspects)
    for number in count():
        with suppress(DuelError):
            if number % NEW_GAME_EVERY == 0:
                yield [Clause("new game"), Clause("seed", str(chance.randrange(1000)))]
            clauses = (
                inventor.invent()
                if (number + 1) % WHOLE_GAME_EVERY
                else from_a_game(pair[1], chance)
            )
            yield [
                clause for clause in clauses if all(_can_be_said(clause, rules) for rules in pair)
            ]


@lru_cache(maxsize=8192)
def _can_be_said(clause: Clause, rules: Ruleset) -> bool:
    try:
        reader_for(rules).fact(" ".join(clause).strip())
    except SentenceError:
        return False
    return True


def _walk(
    search: Search, clauses: Sequence[Clause], chance: Random, length: int
) -> Disagreement | None:
    games = Lockstep(search.pair, clauses)
    search.positions += 1
    found = games.disagreement()
    for _ in range(length):
        if found or not (move := games.random_move(chance)):
            break
        if games.play(move):
            search.moves += 1
            found = games.disagreement()
    return found


def _verified(pair: Pair, found: Disagreement) -> Witness | None:
    """Its draws are written out, unless it is the drawing itself that differs."""
    for pinned in (True, False):
        steps = found.steps(pair[1], pinned=pinned)
        (case,) = cases_in_text(scenario_text("Witness", steps))
        under_first, under_second = (
            run_case(case, Options(explain=False), rules) for rules in pair
        )
        if (under_first.status, under_second.status) == ("failed", "passed"):
            return Witness(steps, under_first.problems[0].message)
    return None
