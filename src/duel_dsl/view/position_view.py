"""A position as it looks from one seat, in the pack's ids and with no word of how it is drawn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from duel_dsl.engine.values import Spot
from duel_dsl.ir.ruleset import Place
from duel_dsl.scenario.position import Position, is_stand_in

Total = int | Mapping[str, int]
"""A number, or a number for each kind of token."""


class PlaceView(NamedTuple):
    """A shared place, or one player's. Only the field for its kind of place is filled in."""

    place: Place
    owner: int | None
    tokens: Mapping[str, int] = {}
    """For a pile, the count of each kind that it has, markers included."""
    cells: Mapping[str, str | None] = {}
    """For a grid, what each cell holds, by its name, row by row."""
    cards: tuple[str | None, ...] = ()
    """For a row, or a deck from the top down. A card that is not seen is None."""

    @property
    def spot(self) -> Spot:
        return Spot(self.place.id, self.owner)

    @property
    def seen_cards(self) -> list[str]:
        return [card for card in self.cards if card is not None]


class CardFace(NamedTuple):
    """What a card shows now. It leaves out empty fields, and those that its whole deck shares."""

    id: str
    deck: str | None
    features: tuple[tuple[str, int | str], ...]
    """Each field that holds a number or a kind of token, with its value."""
    prices: tuple[tuple[str, Mapping[str, int]], ...]
    """Each field that holds tokens, with their counts."""
    abilities: tuple[str, ...]


class PositionView:
    """What the player in `seat` sees. With no seat it is the referee's view, which hides nothing.

    Stand-ins are not shown as cards, and count only in the totals.

    >>> PositionView(position, seat=0).places[Spot("tokens", 1)].tokens
    {'red': 2}
    """

    def __init__(self, position: Position, seat: int | None = None) -> None:
        self.rules = position.rules
        self.seat = seat
        self._position = position

    @cached_property
    def places(self) -> dict[Spot, PlaceView]:
        """Every place, in the pack's order."""
        return {
            Spot(place.id, owner): self._place(place, owner)
            for place in self.rules.places.values()
            for owner in self.rules.seats.owners(place.per_player)
        }

    def places_of(self, owner: int | None, kind: str) -> Iterator[PlaceView]:
        """One player's places of one kind or, for None, the shared ones."""
        return (
            each for each in self.places.values() if each.owner == owner and each.place.kind == kind
        )

    @property
    def counters(self) -> Mapping[Spot, int]:
        return self._position.snapshot.counters

    @cached_property
    def totals(self) -> dict[Spot, Total]:
        """What each player's cards add up to, unless that would give away a hidden card."""
        active = [place for place in self.rules.places.values() if place.active]
        return {
            spot: total
            for spot, total in self._position.totals.items()
            if all(self._sees_into(place, spot.player) for place in active)
        }

    @cached_property
    def changed_fields(self) -> dict[str, dict[str, Any]]:
        """By card, the fields that play has changed."""
        changed: dict[str, dict[str, Any]] = {}
        for (card, field), value in self._position.snapshot.fields.items():
            if self.seat is None or any(card in each.cards for each in self.places.values()):
                changed.setdefault(card, {})[field] = value
        return changed

    def face(self, id: str) -> CardFace:
        """The face of a card that is seen."""
        rules, card = self.rules, self._position.all_cards[id]
        deck = rules.deck_of(card)
        shared = dict(rules.places[deck].holds) if deck else {}
        fields = [
            (field, value)
            for field in rules.card_types[card.type].fields
            if (value := self._position.field(id, field)) and shared.get(field) != value
        ]
        features = tuple(each for each in fields if not isinstance(each[1], dict))
        prices = tuple(each for each in fields if isinstance(each[1], dict))
        return CardFace(id, deck, features, prices, card.abilities)

    def _place(self, place: Place, owner: int | None) -> PlaceView:
        spot, snapshot = Spot(place.id, owner), self._position.snapshot
        if place.kind == "pile":
            return PlaceView(place, owner, tokens=snapshot.tokens[spot])
        if place.kind == "grid":
            return PlaceView(place, owner, cells=self._position.cells(place.id))
        cards = [card for card in snapshot.cards[spot] if not is_stand_in(card)]
        is_seen = self._sees_into(place, owner)
        return PlaceView(place, owner, cards=tuple(cards) if is_seen else (None,) * len(cards))

    def _sees_into(self, place: Place, owner: int | None) -> bool:
        if self.seat is None or place.seen_by == "everyone":
            return True
        return place.seen_by == "owner" and owner == self.seat
