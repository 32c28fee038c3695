"""What is counted over many games. Counts are whole numbers, so they add up alike in any order."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import MoveCode

FAULTS_KEPT = 5
TURN_ORDER = ("first", "second", "third", "fourth")
"""The endings in which a player wins, by how long that player waited for a first turn."""


class PlayedGame(NamedTuple):
    """All that it takes to play a game again."""

    number: int
    seed: int
    moves: list[MoveCode]
    diagnostic: Diagnostic | None
    """What it showed to be wrong with the rules, if anything."""


@dataclass
class Tally:
    turns: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    """By number of turns, the games that ended. Those that were cut off would swamp the mean."""
    endings: Counter[str] = field(default_factory=Counter)
    """Those of `TURN_ORDER`, and shared, draw, cut-off and fault."""
    wins_of: Counter[int] = field(default_factory=Counter)
    """By seat, whoever started."""
    wins_by: Counter[str] = field(default_factory=Counter)
    """A win by several victories at once counts under the first, in the pack's order."""
    gained: Counter[str] = field(default_factory=Counter)
    """By card, the games in which it became active for a player, if only for a moment."""
    gained_by_winner: Counter[str] = field(default_factory=Counter)
    gains: Counter[str] = field(default_factory=Counter)
    """By card, how often it became active, which can be several times in a game."""
    moves: Counter[str] = field(default_factory=Counter)
    """By the id of their rule."""
    reactions: Counter[tuple[str, ...]] = field(default_factory=Counter)
    """The triggers that fired and the replacements that applied, by the path of their site."""
    faults: list[PlayedGame] = field(default_factory=list)
    """The first few."""
    kept: list[PlayedGame] = field(default_factory=list)
    """For one batch, its games, if they were asked for."""
    seconds: float = field(default=0.0, compare=False)
    """For one batch, how long it took."""

    @property
    def games(self) -> int:
        return self.endings.total()

    def add_game(self, game: Game, played: PlayedGame, max_turns: int) -> None:
        if played.diagnostic:
            self.endings["fault"] += 1
            self.faults = [*self.faults, played][:FAULTS_KEPT]
            return
        result, seats = game.result, game.rules.seats
        winner = result.winner if result else None
        winners = result.winners if result else ()
        self.turns += min(game.turns, max_turns)
        if result:
            self.lengths[game.turns] += 1
        if result is None or winner is None:
            self.endings["shared" if winners else "draw" if result else "cut-off"] += 1
        else:
            self.endings[TURN_ORDER[seats.seen_from(game.first_starter, winner)]] += 1
            self.wins_of[winner] += 1
        self.wins_by.update(result.by[:1] if result else ())
        self._add_uses(game, played, winners)

    def _add_uses(self, game: Game, played: PlayedGame, winners: tuple[int, ...]) -> None:
        reactions, gains = game.log()
        # A card that was dealt to a player is active without having been gained.
        held = {(seat, card) for seat in game.rules.seats for card in game.active_cards(seat)}
        gains += held.difference(gains)
        self.gains.update([card for _, card in gains])
        self.gained.update({card for _, card in gains})
        self.gained_by_winner.update({card for seat, card in gains if seat in winners})
        self.moves.update(game.rules_of(played.moves))
        self.reactions.update([site.path for site in reactions])

    def add(self, later: Tally) -> None:
        for name, counter in vars(self).items():
            if isinstance(counter, Counter):
                counter.update(getattr(later, name))
        self.turns += later.turns
        self.faults = [*self.faults, *later.faults][:FAULTS_KEPT]
