"""Says how good a position is for a player, in ordinary tokens.

A player's standing has three parts:

    progress     how near the pack's victories are, by their scores and targets
    assets       the discounts and lasting abilities of their cards, for the time that is left
    prospects    their tokens, and the profit on the cards that those bring within reach

A judge serves one decision. Most positions in a search differ only in a hand, so it remembers what
follows from each set of cards.
"""

from __future__ import annotations

from collections.abc import Hashable

from duel_dsl.bots.outlook import Outlook
from duel_dsl.bots.scale import Scale, meets_a_target
from duel_dsl.engine.game import Game
from duel_dsl.engine.probe import Probe

WIN = 10_000.0
TARGET_MET = 150.0
"""For a player who has only to wait for the round to end. It outweighs any prospects."""


class Judge:
    def __init__(self, scale: Scale) -> None:
        self.scale = scale
        self._outlooks: list[dict[Hashable, Outlook]] = [{} for _ in scale.seats]

    def value(self, game: Game, player: int) -> float:
        """The player's standing, less the others'."""
        mover = game.player
        if mover is None:
            return outcome_for(game, player) * WIN
        probe, scale, weights = game.probe(), self.scale, self.scale.weights
        standings = []
        for seat in scale.seats:
            outlook, hand = self.outlook(probe, seat), probe.hand(seat)
            in_full = seat == player or weights.rival
            prospects = outlook.market(probe).value(hand) if in_full else outlook.tokens_worth(hand)
            progress = probe.progress(seat)
            standing = scale.progress_worth(progress) + outlook.assets + prospects
            if seat != mover and meets_a_target(progress):
                standing += TARGET_MET
            standings.append(standing)
        own = standings.pop(player)
        if not standings:
            return own - weights.tempo * game.turns
        # The leader matters most, but harming them alone hands the game to the rest.
        field = (max(standings) + sum(standings) / len(standings)) / 2
        return own - field + (weights.tempo if mover == player else 0)

    def outlook(self, probe: Probe, player: int) -> Outlook:
        outlooks, tableau = self._outlooks[player], probe.tableau(player)
        if (outlook := outlooks.get(tableau)) is None:
            outlook = outlooks[tableau] = Outlook(self.scale, probe, player)
        return outlook


def outcome_for(game: Game, player: int) -> float:
    """1 for a win, -1 for a loss and 0 for a draw. A win that is shared counts for less."""
    result = game.result
    if result is None or not result.winners:
        return 0
    return 1 / len(result.winners) if player in result.winners else -1
