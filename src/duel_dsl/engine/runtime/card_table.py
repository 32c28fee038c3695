"""The cards of one game, as tables by card number."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from typing import Any

from duel_dsl.engine.runtime.state import NOWHERE, layout_of
from duel_dsl.ir.ruleset import Card, Field, Ruleset, per_ruleset
from duel_dsl.ir.types import NONE


class CardTable:
    """Each tuple ends with an entry for no card, which the index NONE finds."""

    def __init__(self, rules: Ruleset) -> None:
        """A table with no cards yet."""
        self._rules = rules
        self._abilities = {id: number for number, id in enumerate(rules.abilities)}
        self.kinds = {id: number for number, id in enumerate(rules.kinds)}
        self.token_kinds = [kind.id for kind in rules.tokens]
        self.cards: dict[str, Card] = {}
        self.ids: list[str] = []
        self.numbers: dict[str, int] = {}
        self.homes: tuple[int, ...] = (NOWHERE,)
        """The slot of each card's deck."""
        self.types: tuple[str, ...] = ("",)
        self.abilities: tuple[tuple[int, ...], ...] = ((),)
        self.markers: tuple[dict[tuple[int, int], int], ...] = ({},)
        """By the numbers of a field of tokens and of a marker, how many are printed there."""
        self.printed: dict[str, tuple[Any, ...]] = {
            id: (self.encode(field, field.empty),) for id, field in rules.fields.items()
        }
        """By field, the value that each card starts with."""

    def adding(self, cards: Iterable[Card]) -> CardTable:
        """A table with these cards too. Scenarios often add a few, so the rest are reused."""
        added, table = list(cards), copy(self)
        table.cards = self.cards | {card.id: card for card in added}
        table.ids = list(table.cards)
        table.numbers = {id: number for number, id in enumerate(table.ids)}
        table.homes = _extended(self.homes, map(self._home, added))
        table.types = _extended(self.types, (card.type for card in added))
        table.abilities = _extended(self.abilities, map(self._abilities_of, added))
        table.markers = _extended(self.markers, map(self._markers_on, added))
        table.printed = {}
        for id, field in self._rules.fields.items():
            values = [self.encode(field, card.fields.get(id, field.empty)) for card in added]
            table.printed[id] = _extended(self.printed[id], values)
        return table

    def encode(self, field: Field, value: Any) -> Any:
        """A field's value in the engine's numbers."""
        if field.type == "tokens":
            return tuple([value.get(kind, 0) for kind in self.token_kinds])
        if field.type == "kind":
            return NONE if value is None else self.kinds[value]
        if field.type == "player":
            return NONE if value is None else value.seat
        return value

    def _home(self, card: Card) -> int:
        deck = self._rules.deck_of(card)
        return layout_of(self._rules).places[deck] if deck else NOWHERE

    def _markers_on(self, card: Card) -> dict[tuple[int, int], int]:
        return {
            (list(self._rules.fields).index(field), self.kinds[kind]): count
            for field, counts in card.fields.items()
            if isinstance(counts, dict)
            for kind, count in counts.items()
            if self._rules.kinds[kind].marker
        }

    def _abilities_of(self, card: Card) -> tuple[int, ...]:
        return tuple([self._abilities[id] for id in card.abilities])


def _extended(column: tuple[Any, ...], values: Iterable[Any]) -> tuple[Any, ...]:
    return (*column[:-1], *values, column[-1])


@per_ruleset
def cards_of_packs(rules: Ruleset) -> CardTable:
    return CardTable(rules).adding(rules.cards.values())
