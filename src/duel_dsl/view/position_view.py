"""A position as it looks from one seat, in the pack's ids and with no word of how it is drawn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from duel_dsl.engine.hidden import as_seen_by
from duel_dsl.engine.values import HIDDEN, Player, Snapshot, Spot
from duel_dsl.ir.ruleset import Place
from duel_dsl.ir.secrets import is_secret_quantity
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
    unseen_tokens: int = 0
    """For a pile that is not seen, how much it holds."""
    backs: tuple[str | None, ...] = ()
    """For a row, the deck of each of its cards, which even a card's back shows."""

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
    players: tuple[tuple[str, int], ...] = ()
    """Each field that names a player, with their seat."""


class PositionView:
    """What the player in `seat` sees. With no seat it is the referee's view, which hides nothing.

    Given several seats, as when people share a screen, it has only what they all see.
    Stand-ins are not shown as cards, and count only in the totals.

    >>> PositionView(position, seat=0).places[Spot("tokens", 1)].tokens
    {'red': 2}
    """

    def __init__(self, position: Position, seat: int | tuple[int, ...] | None = None) -> None:
        self.rules = position.rules
        self._viewers = (seat,) if isinstance(seat, int) else seat
        self._position = position

    @cached_property
    def _seen(self) -> Snapshot:
        snapshot = self._position.snapshot
        return as_seen_by(self.rules, snapshot, self._viewers) if self._viewers else snapshot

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
        """Those that are not secret."""
        return self._seen.counters

    @cached_property
    def totals(self) -> dict[Spot, Total]:
        """What each player's cards add up to, unless that would give a secret away."""
        return {
            spot: total
            for spot, total in self._position.totals.items()
            if self._viewers is None
            or not is_secret_quantity(self.rules, spot.id, is_own=self._viewers == (spot.player,))
        }

    @cached_property
    def changed_fields(self) -> dict[str, dict[str, Any]]:
        """By card, the fields that play has changed. A player is given by their seat."""
        changed: dict[str, dict[str, Any]] = {}
        for (card, field), value in self._seen.fields.items():
            changed.setdefault(card, {})[field] = value.seat if isinstance(value, Player) else value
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
        features = tuple(each for each in fields if isinstance(each[1], int | str))
        prices = tuple(each for each in fields if isinstance(each[1], dict))
        players = tuple((field, each.seat) for field, each in fields if isinstance(each, Player))
        return CardFace(id, deck, features, prices, card.abilities, players)

    def _place(self, place: Place, owner: int | None) -> PlaceView:
        spot = Spot(place.id, owner)
        if place.kind == "pile":
            held = self._seen.tokens[spot]
            if HIDDEN in held:
                return PlaceView(place, owner, unseen_tokens=held[HIDDEN])
            return PlaceView(place, owner, tokens=held)
        if place.kind == "grid":
            return PlaceView(place, owner, cells=self._position.cells(place.id))
        pairs = zip(self._position.snapshot.cards[spot], self._seen.cards[spot], strict=True)
        real = [(card, seen) for card, seen in pairs if not is_stand_in(card)]
        cards = tuple(None if seen == HIDDEN else seen for _, seen in real)
        all_cards = self._position.all_cards
        backs = [self.rules.deck_of(all_cards[card]) for card, _ in real if place.kind == "row"]
        return PlaceView(place, owner, cards=cards, backs=tuple(backs))
