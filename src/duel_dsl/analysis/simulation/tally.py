"""What is counted over many games. Counts are whole numbers, so they add up alike in any order."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game

FAULTS_KEPT = 5
TURN_ORDER = ("first", "second", "third", "fourth")
"""The endings in which a player wins, by how long that player waited for a first turn."""


class GameFault(NamedTuple):
    """A game that showed something wrong with the rules."""

    number: int
    seed: int
    diagnostic: Diagnostic


@dataclass
class Tally:
    turns: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    """By number of turns, the games that ended. Those that were cut off would swamp the mean."""
    endings: Counter[str] = field(default_factory=Counter)
    """Those of `TURN_ORDER`, and draw, cut-off and fault."""
    wins_of: Counter[int] = field(default_factory=Counter)
    """By seat, whoever started."""
    wins_by: Counter[str] = field(default_factory=Counter)
    """A win by several victories at once counts under the first, in the pack's order."""
    gained: Counter[str] = field(default_factory=Counter)
    """By card, the games at whose end it was active for a player."""
    gained_by_winner: Counter[str] = field(default_factory=Counter)
    faults: list[GameFault] = field(default_factory=list)
    """The first few."""
    seconds: float = field(default=0.0, compare=False)
    """For one batch, how long it took."""

    @property
    def games(self) -> int:
        return self.endings.total()

    def add_game(self, game: Game, max_turns: int) -> None:
        result, seats = game.result, game.rules.seats
        winner = result.winner if result else None
        self.turns += min(game.turns, max_turns)
        if result:
            self.lengths[game.turns] += 1
        if result is None or winner is None:
            self.endings["draw" if result else "cut-off"] += 1
        else:
            self.endings[TURN_ORDER[seats.seen_from(game.starter, winner)]] += 1
            self.wins_of[winner] += 1
            self.wins_by.update(result.by[:1])
        for seat in seats:
            cards = game.active_cards(seat)
            self.gained.update(cards)
            if seat == winner:
                self.gained_by_winner.update(cards)

    def add_fault(self, fault: GameFault) -> None:
        self.endings["fault"] += 1
        self.faults = [*self.faults, fault][:FAULTS_KEPT]

    def add(self, later: Tally) -> None:
        for name, counter in vars(self).items():
            if isinstance(counter, Counter):
                counter.update(getattr(later, name))
        self.turns += later.turns
        self.faults = [*self.faults, *later.faults][:FAULTS_KEPT]
