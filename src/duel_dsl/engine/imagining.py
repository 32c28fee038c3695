"""Positions that a player cannot tell from the real one."""

from __future__ import annotations

from random import Random

from duel_dsl.engine.chance import first_state
from duel_dsl.engine.game import Game
from duel_dsl.engine.state import RANDOM, WHERE
from duel_dsl.engine.values import Spot


def imagine(game: Game, player: int, chance: Random) -> Game:
    """A copy in which the cards that the player does not see are dealt anew, and no draw can be foretold.

    A card's back shows its deck, so each unseen card trades places only with others of that deck.
    """
    imagined = game.copy()
    state, machine, homes = imagined.state, game.machine, game.machine.catalogue.homes
    unseen = [
        machine.layout.places[place.id] + (owner or 0)
        for place in game.rules.places.values()
        for owner in ((0, 1) if place.per_player else (None,))
        if place.kind in ("deck", "row") and not game.sees_into(player, Spot(place.id, owner))
    ]
    # Sorting first leaves nothing of the real order for the shuffle to pass on.
    cards = sorted(card for slot in unseen for card in state[slot])
    chance.shuffle(cards)
    by_deck: dict[int, list[int]] = {}
    for card in cards:
        by_deck.setdefault(homes[card], []).append(card)
    for slot in unseen:
        state[slot] = [by_deck[deck].pop() for deck in sorted(homes[card] for card in state[slot])]
        for card in state[slot]:
            state[WHERE][card] = slot
        if slot in machine.dealer.owners:
            machine.dealer.recount(state, machine.dealer.owners[slot])
    state[RANDOM] = first_state(chance.getrandbits(64))
    return imagined
