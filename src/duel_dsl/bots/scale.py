"""What progress, discounts and tokens are worth at one moment of a game, in ordinary tokens."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from duel_dsl.bots.economy import Economy
from duel_dsl.bots.market import Tables
from duel_dsl.bots.weights import Weights
from duel_dsl.engine.game import Game
from duel_dsl.engine.probe import purchases_of
from duel_dsl.ir.ruleset import Ruleset, per_ruleset

LEAST_TIME_LEFT = 0.05
TURNS_A_CARD = 4
"""A game is overdue once each player has had so many turns for each card that a win takes."""
IMPATIENCE = 6
"""The power by which tokens lose their worth as a game grows overdue."""
TABLES_KEPT = 4

Progress = tuple[tuple[int, int], ...]


class Knowledge(NamedTuple):
    """What the bot knows of some rules. Cards are known by their numbers."""

    economy: Economy
    at_once: dict[int, float]
    """What a card's abilities give as it is gained."""
    lasting: dict[int, float]
    """What they give over a whole game."""
    milestones: dict[str, list[float]]
    """By total and by its value, how much of the next reward for that total has been earned."""
    rewards: dict[str, list[float]]
    """By total and by its value, all the rewards up to there."""


class Errand(NamedTuple):
    """For an experiment: one player must buy this card, and the others must leave it."""

    player: int
    card: int


class Scale:
    """It stays the same through a search, so that the positions in it can be compared."""

    def __init__(
        self,
        game: Game,
        seen: Collection[int],
        knowledge: Knowledge,
        weights: Weights,
        errand: Errand | None = None,
    ) -> None:
        """Only the cards that are `seen` count: the others were merely imagined."""
        self.knowledge, self.weights, self.errand = knowledge, weights, errand
        self.purchases, self.seats = purchases_of(game.rules), list(game.rules.seats)
        self.seen = [set(seen) for _ in self.seats]
        if errand:
            for seat in self.seats:
                if seat != errand.player:
                    self.seen[seat].discard(errand.card)
        economy = knowledge.economy
        self.tables = _tables_for(game.rules, economy, weights)

        shares = [share for seat in self.seats for share in _shares(game.progress(seat))]
        self.time_left: float = max(1 - max(shares, default=0), LEAST_TIME_LEFT) ** weights.fading
        self._saving: float = weights.saving * economy.cards_to_win * self.time_left
        # Two players who hoard could otherwise wait for each other for ever.
        overdue = game.turns / (len(self.seats) * economy.cards_to_win * TURNS_A_CARD)
        self.token: float = 1 / (1 + overdue**IMPATIENCE)
        self._worths: dict[Progress, float] = {}

    def progress_worth(self, progress: Progress) -> float:
        """The usual victory counts from the start, and the others only as they come near."""
        if progress not in self._worths:
            weights, economy, shares = self.weights, self.knowledge.economy, _shares(progress)
            worth = weights.winning if meets_a_target(progress) else 0.0
            for share, odds in zip(shares, economy.odds, strict=True):
                finish = weights.finish * max(share, 0) ** weights.steepness
                worth += economy.price_to_win * (weights.progress * odds * share + finish)
            self._worths[progress] = worth
        return self._worths[progress]

    def discount_worth(self, kind: int, cut: int) -> float:
        """Of paying that many tokens less of one kind. It ends at what the dearest card costs."""
        savings = self.knowledge.economy.savings[kind]
        cut = min(cut, len(savings) - 1)
        return self.weights.discount * cut + self._saving * savings[cut]


@lru_cache(maxsize=1024)
def meets_a_target(progress: Progress) -> bool:
    return any(score >= target > 0 for score, target in progress)


def _shares(progress: Progress) -> list[float]:
    return [score / target if target > 0 else 0 for score, target in progress]


def _tables_for(rules: Ruleset, economy: Economy, weights: Weights) -> Tables:
    kept = _tables_kept(rules)
    if weights not in kept:
        if len(kept) > TABLES_KEPT:
            kept.clear()
        kept[weights] = Tables(economy, weights)
    return kept[weights]


@per_ruleset
def _tables_kept(rules: Ruleset) -> dict[Weights, Tables]:
    return {}
