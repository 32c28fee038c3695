"""The cards of one game, as tables by card number. Each table ends with an entry for no card."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from duel_dsl.engine.state import NOWHERE, Layout
from duel_dsl.ir.ruleset import Card, Field, Ruleset
from duel_dsl.ir.types import NONE


class Catalogue:
    def __init__(
        self, rules: Ruleset, layout: Layout, cards: Iterable[Card], first: Catalogue | None = None
    ) -> None:
        """The cards of `first`, whose tables are reused, and then these."""
        added = list(cards)
        self.kinds = {id: index for index, id in enumerate(rules.kinds)}
        self.token_kinds = [kind.id for kind in rules.tokens]
        self.cards: dict[str, Card] = (first.cards if first else {}) | {
            card.id: card for card in added
        }
        self.ids = list(self.cards)
        self.numbers = {id: number for number, id in enumerate(self.ids)}
        abilities = {id: index for index, id in enumerate(rules.abilities)}

        def table(old: tuple[Any, ...], values: Iterable[Any], last: Any) -> tuple[Any, ...]:
            return (*old[:-1], *values, last)

        homes = (
            layout.places[deck] if (deck := rules.deck_of(card)) else NOWHERE for card in added
        )
        self.homes: tuple[int, ...] = table(first.homes if first else (), homes, NOWHERE)
        self.types: tuple[str, ...] = table(
            first.types if first else (), (card.type for card in added), ""
        )
        has = (tuple(abilities[id] for id in card.abilities) for card in added)
        self.abilities: tuple[tuple[int, ...], ...] = table(
            first.abilities if first else (), has, ()
        )
        self.fields: dict[str, tuple[Any, ...]] = {
            id: table(
                first.fields[id] if first else (),
                (self.encode(field, card.fields.get(id, field.empty)) for card in added),
                self.encode(field, field.empty),
            )
            for id, field in rules.fields.items()
        }

    def encode(self, field: Field, value: Any) -> Any:
        if field.type == "tokens":
            return tuple([value.get(kind, 0) for kind in self.token_kinds])
        if field.type == "kind":
            return NONE if value is None else self.kinds[value]
        return value
