"""A game that stands still, to be asked how much of anything there is, and where."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from typing import Any

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Snapshot, Spot
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import Card, Ruleset
from duel_dsl.language.facts import Holder, Measure, NamesPlayer

Totals = Mapping[Spot, Any]
"""By quantity and seat, each total over a player's cards: a number, or counts by kind."""

STAND_IN = "stand-in "
"""Begins the id of every stand-in. No card that can be named has a space in its id."""


def is_stand_in(card: str) -> bool:
    return card.startswith(STAND_IN)


class Position:
    """A position as plain data, such as a recording keeps."""

    def __init__(
        self, rules: Ruleset, all_cards: Mapping[str, Card], snapshot: Snapshot, totals: Totals
    ) -> None:
        self.rules, self.all_cards = rules, all_cards
        self._snapshot: Snapshot | None = snapshot
        self._totals = totals

    @property
    def snapshot(self) -> Snapshot:
        assert self._snapshot
        return self._snapshot

    @property
    def totals(self) -> Totals:
        return self._totals

    def count(self, holder: Holder, measure: Measure) -> int:
        match measure.sort:
            case "kind":
                return self.tokens(holder.spot).get(measure.id, 0)
            case "tokens":
                held = self.tokens(holder.spot).items()
                return sum(count for kind, count in held if not self.rules.kinds[kind].marker)
            case "quantity":
                assert holder.spot.player is not None
                return self.quantity(holder.spot.player, measure)
            case "counter":
                return self.counter(Spot(measure.id, holder.spot.player))
            case "field":
                return int(self.field(holder.spot.id, measure.id))
            case "cards":
                cards = self.cards(holder.spot)
                return sum(
                    not measure.id or self.field(card, measure.id) == measure.part for card in cards
                )

    def quantity(self, player: int, measure: Measure) -> int:
        value = self._quantity(measure.id, player)
        if isinstance(value, int):
            return value
        return int(sum(value.values()) if measure.part is None else value.get(measure.part, 0))

    def _quantity(self, id: str, player: int) -> Any:
        return self._totals.get(Spot(id, player), 0)

    def tokens(self, spot: Spot) -> dict[str, int]:
        """What a pile or a grid holds, markers included."""
        if cells := self.snapshot.cells.get(spot.id):
            return {kind: cells.count(kind) for kind in self.rules.kinds if kind in cells}
        return self.snapshot.tokens.get(spot, {})

    def cells(self, grid: str) -> dict[str, str | None]:
        """What each cell holds, by its name, row by row."""
        return dict(zip(self.rules.places[grid].cell_names, self.snapshot.cells[grid], strict=True))

    def cards(self, spot: Spot) -> list[str]:
        """The cards in a place, without stand-ins."""
        return [card for card in self.snapshot.cards.get(spot, ()) if not is_stand_in(card)]

    def stand_ins(self, spot: Spot) -> list[str]:
        return [card for card in self.snapshot.cards.get(spot, ()) if is_stand_in(card)]

    def counter(self, spot: Spot) -> int:
        return self.snapshot.counters.get(spot, self.rules.counters[spot.id].starts)

    def field(self, card: str, field: str) -> Any:
        return self.snapshot.fields.get(
            (card, field), self.rules.printed(self.all_cards[card], field)
        )


class LivePosition(Position):
    """The position of a game that is not played on meanwhile. It works out only what it is asked."""

    def __init__(self, game: Game) -> None:
        self.game, self.rules, self.all_cards = game, game.rules, game.cards
        self._snapshot = None

    @property
    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            self._snapshot = self.game.snapshot()
        return self._snapshot

    def tokens(self, spot: Spot) -> dict[str, int]:
        place = self.rules.places.get(spot.id)
        is_a_pile = place and place.kind == "pile" and place.per_player == (spot.player is not None)
        return self.game.pile(spot) if is_a_pile and not self._snapshot else super().tokens(spot)

    @property
    def totals(self) -> Totals:
        totals = {}
        summed = [id for id, quantity in self.rules.quantities.items() if quantity.sums]
        for id, seat in product(summed, self.rules.seats):
            # No step asked for this, so a limit that it passes must not change the outcome.
            with suppress(DuelError):
                totals[Spot(id, seat)] = self.game.quantity(id, seat)
        return totals

    def _quantity(self, id: str, player: int) -> Any:
        return self.game.quantity(id, player, noted=True)


def totals_of(rules: Ruleset) -> list[Measure]:
    """The totals over a player's cards that a given can state, each share on its own."""
    return [
        Measure("quantity", quantity.id, part)
        for quantity in rules.quantities.values()
        if quantity.stand_in
        for part in (rules.fields[quantity.by].kinds if quantity.by else [None])
    ]


def whereabouts(snapshot: Snapshot) -> dict[str, Spot]:
    return {card: spot for spot, cards in snapshot.cards.items() for card in cards}


def naming_of(position: Position, card: str, field: str) -> NamesPlayer:
    """The fact of whom a card's field names."""
    player = position.field(card, field)
    return NamesPlayer(card, field, player.seat if player else None)
