"""Which cards each player knows: those in the places that they see into, and some that they saw.

A card that is known where it cannot be seen stays known until it moves, or its deck is shuffled.
"""

from __future__ import annotations

from collections.abc import Iterable

from duel_dsl.engine.runtime.card_table import CardTable
from duel_dsl.engine.runtime.state import KNOWN, NOWHERE, WHERE, State, layout_of
from duel_dsl.ir.ruleset import Ruleset, SeenBy, per_ruleset
from duel_dsl.ir.types import NONE


def is_seen(seen_by: SeenBy, owner: int | None, player: int) -> bool:
    """Whether a player sees a place or a counter that has this owner."""
    return seen_by == "everyone" or (seen_by == "owner" and owner == player)


@per_ruleset
def _viewers(rules: Ruleset) -> dict[int, frozenset[int]]:
    """By slot, the players who see into each place."""
    viewers = {NOWHERE: frozenset[int]()}
    for (id, owner), slot in layout_of(rules).place_slots.items():
        seen_by = rules.places[id].seen_by
        viewers[slot] = frozenset(seat for seat in rules.seats if is_seen(seen_by, owner, seat))
    return viewers


@per_ruleset
def _remembered(rules: Ruleset) -> frozenset[int]:
    slots = layout_of(rules).place_slots
    return frozenset(slot for spot, slot in slots.items() if rules.places[spot.id].remembered)


class Sight:
    def __init__(self, rules: Ruleset, cards: CardTable) -> None:
        self.viewers = _viewers(rules)
        self.remembered = _remembered(rules)
        """The slots of the places where a card stays known to those who saw it come."""
        self._homes = cards.homes

    def sees(self, state: State, player: int, card: int) -> bool:
        return player in self.viewers[state[WHERE][card]] or (card, player) in state[KNOWN]

    def show(self, state: State, cards: Iterable[int], players: Iterable[int]) -> None:
        in_play = [card for card in cards if state[WHERE][card] != NOWHERE]
        pairs = [(card, player) for card in in_play for player in players]
        state[KNOWN] |= {pair for pair in pairs if not self.sees(state, pair[1], pair[0])}

    def follow(self, state: State, card: int, source: int, target: int) -> None:
        """Keep up who knows a card that has just changed places."""
        knew = {player for known, player in state[KNOWN] if known == card}
        state[KNOWN] -= {(card, player) for player in knew}
        if target in self.remembered:
            self.show(state, [card], knew | self.viewers[source])

    def looks(self, state: State, player: int, cards: Iterable[int]) -> list[int]:
        """Each card as the player sees it: itself, or else its back, which is minus its deck."""
        return [self._look(state, player, card) for card in cards if card != NONE]

    def that_look_like(
        self, state: State, player: int, cards: Iterable[int], look: int
    ) -> list[int]:
        return [card for card in cards if card != NONE and self._look(state, player, card) == look]

    def _look(self, state: State, player: int, card: int) -> int:
        # A card that a scenario makes up may belong to no deck, and so have no back.
        deck = self._homes[card]
        return card if deck == NOWHERE or self.sees(state, player, card) else -deck
