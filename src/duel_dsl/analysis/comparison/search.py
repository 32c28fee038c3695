"""Searches for a scenario that tells two sets of rules apart, by short walks from many positions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, count, islice
from random import Random
from time import monotonic
from typing import NamedTuple

from duel_dsl.analysis.comparison.clauses import plain_printer, restated
from duel_dsl.analysis.comparison.lockstep import (
    Finding,
    Lockstep,
    Pair,
    Playout,
    Showcase,
    Starter,
    random_move,
)
from duel_dsl.analysis.comparison.shrinking import shrink
from duel_dsl.analysis.comparison.starts import Inventor, from_a_game
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError, SentenceError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language import facts
from duel_dsl.language.dialects.detection import spoken_dialect
from duel_dsl.language.facts import Fact
from duel_dsl.language.printer import Sentence
from duel_dsl.scenario.collect.suite import cases_in_text
from duel_dsl.scenario.runner import Options, Runner

SHORT_WALK, LONG_WALK = 5, 60
LONG_WALK_EVERY, WHOLE_GAME_EVERY, NEW_GAME_EVERY = 25, 20, 90
SHARE_FOR_SHRINKING = 0.1
"""Of the time, kept back so that a late find is still made small."""
POSITIONS_IN_LOCKSTEP = 600
"""If so many show no difference that both rules can read, a showcase will do."""
POSITIONS_FOR_A_NOVELTY = 300
"""After so many, a showcase may be of a less telling novelty."""
POSITIONS_BEFORE_COUNTERS = 3000
"""That a counter moves says little of what it is for, so lockstep gets this long to show that."""


class Witness(NamedTuple):
    """A scenario that has been run, and passes under the second rules but not under the first."""

    steps: list[Sentence]
    failure: Diagnostic
    """What the first rules make of it."""


@dataclass
class Search:
    """The clock only ends a search: with enough time, one seed gives one scenario."""

    pair: Pair
    seed: int = 0
    suspects: Sequence[str] = ()
    """Cards that are worth trying often."""
    witness: Witness | None = None
    positions: int = 0
    moves: int = 0
    seconds: float = 0.0

    def run(self, seconds: float) -> Witness | None:
        chance, started = Random(self.seed), monotonic()
        attempts = self._attempts(chance, hurry=lambda: self.seconds > seconds / 2)
        for number, (start, clauses) in enumerate(attempts, 1):
            length = SHORT_WALK if number % LONG_WALK_EVERY else LONG_WALK
            with suppress(DuelError):
                if found := self._walk(start(clauses), chance, length):
                    smallest = shrink(
                        self.pair[1], start, found, lambda: monotonic() < started + seconds
                    )
                    self.witness = _verified(self.pair, smallest)
            self.seconds = monotonic() - started
            if self.witness or self.seconds > seconds * (1 - SHARE_FOR_SHRINKING):
                break
        return self.witness

    def _attempts(
        self, chance: Random, hurry: Callable[[], bool]
    ) -> Iterator[tuple[Starter, list[Fact]]]:
        """Positions in lockstep and then, in turn with them, positions for a showcase."""
        first, second = self.pair
        showcases = _showcases(first, second, chance)
        only_counters = set(chain(*novelties(second, first))) <= second.counters.keys()
        patience = POSITIONS_BEFORE_COUNTERS if only_counters else POSITIONS_IN_LOCKSTEP
        for number, clauses in enumerate(_starts(self.pair, chance, self.suspects)):
            yield partial(Lockstep, self.pair), clauses
            if number >= patience or hurry():
                yield from islice(showcases, 1)

    def _walk(self, playout: Playout, chance: Random, length: int) -> Finding | None:
        self.positions += 1
        found = playout.finding()
        for _ in range(length):
            if found or not (move := random_move(playout, chance)):
                break
            if playout.play(move):
                self.moves += 1
                found = playout.finding()
        return found


def novelties(rules: Ruleset, other: Ruleset) -> list[list[str]]:
    """The ids that only `rules` have, in groups, of which the first is the most telling."""
    groups = [
        [id for id, move in rules.moves.items() if id not in other.moves],
        [id for id in rules.cards if id not in other.cards],
        [id for id in _other_ids(rules) if id not in _other_ids(other)],
    ]
    return [group for group in groups if group]


def _other_ids(rules: Ruleset) -> list[str]:
    return [*rules.counters, *rules.victories, *rules.kinds, *rules.places]


def _showcases(
    first: Ruleset, second: Ruleset, chance: Random
) -> Iterator[tuple[Starter, list[Fact]]]:
    groups = novelties(second, first)
    new_cards = [id for id in second.cards if id not in first.cards]
    for number, clauses in enumerate(
        _starts((second, second), chance, new_cards) if groups else ()
    ):
        wanted = set(chain.from_iterable(groups[: 1 + number // POSITIONS_FOR_A_NOVELTY]))
        yield partial(Showcase, second, wanted), clauses


def _starts(pair: Pair, chance: Random, suspects: Sequence[str]) -> Iterator[list[Fact]]:
    yield []
    inventor = Inventor(*pair, chance, suspects)
    can_be_said = cache(partial(_can_be_said, pair))
    for number in count():
        with suppress(DuelError):
            if number % NEW_GAME_EVERY == 0:
                yield [facts.NewGame()]
            is_invented = (number + 1) % WHOLE_GAME_EVERY
            clauses = inventor.invent() if is_invented else from_a_game(pair[1], chance)
            yield list(filter(can_be_said, clauses))


def _can_be_said(pair: Pair, clause: Fact) -> bool:
    try:
        for rules in pair:
            restated(clause, pair[1], rules)
    except SentenceError:
        return False
    return True


def _verified(pair: Pair, found: Finding) -> Witness | None:
    """Runs the finding as the text that a user would get."""
    printer = plain_printer(pair[1], spoken_dialect())
    runner = Runner(options=Options(explain=False))
    steps = found.steps(printer)
    (case,) = cases_in_text(printer.scenario("", steps))
    under_first, under_second = (runner.run(case, rules) for rules in pair)
    if under_first.went_wrong and under_second.status == "passed":
        return Witness(steps, under_first.problems[0])
    return None
