"""What a recording keeps of a game beside where things lie, because only the engine can work it out."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Spot
from duel_dsl.errors import DuelError
from duel_dsl.scenario.printing import say_standing


class Standing(NamedTuple):
    text: str
    """How the game ended, or what it waits for."""
    totals: dict[Spot, int | dict[str, int]]
    """Each quantity that adds up a player's cards: a number, or counts by kind."""


def standing_of(game: Game, names: Sequence[str]) -> Standing:
    totals = {}
    for spot in (
        Spot(id, player)
        for id, each in game.rules.quantities.items()
        if each.sums
        for player in (0, 1)
    ):
        # No step asked for this, so a limit that it passes must not change the outcome.
        with suppress(DuelError):
            totals[spot] = game.quantity(spot.id, spot.player or 0)
    return Standing(say_standing(game, names), totals)
