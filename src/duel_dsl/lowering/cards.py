"""Card types, their fields, and cards."""

from __future__ import annotations

from typing import Any

from duel_dsl import limits
from duel_dsl.ir.ruleset import Card, CardType, Field
from duel_dsl.lowering.context import Context, Entry, Mistake
from duel_dsl.packs.tree import Node

KEYS_OF_EVERY_CARD = ("type", "abilities", "text", "unreachable")


def lower_card_types(context: Context) -> None:
    types = context.rules.card_types
    for id, entry in context.section("card-types").items():
        fields = []
        for field in entry.entries("fields"):
            with context.at(field.node):
                fields.append(_field(context, field).id)
        default = entry.node.field("default", False)
        if default and (
            other := next((other.id for other in types.values() if other.default), None)
        ):
            context.report(
                entry.node, f"'{id}' cannot be the default card type: '{other}' already is."
            )
        types[id] = CardType(id, tuple(fields), default)


def _field(context: Context, entry: Entry) -> Field:
    if entry.id in (*KEYS_OF_EVERY_CARD, "deck"):
        raise Mistake(f"A field cannot be called '{entry.id}': every card already has that.")
    kinds = context.rules.tokens
    if (trait := entry.node.get("trait")) and context.known(
        trait, context.section("traits"), "trait"
    ):
        kinds = [kind for kind in kinds if trait.value in kind.traits]
    required, text = entry.node.field("required", False), entry.node.field("text", "")
    field = Field(
        entry.id, entry.need("type").value, required, tuple(kind.id for kind in kinds), text
    )
    shared = context.rules.fields.setdefault(entry.id, field)
    if shared._replace(text=text) != field:
        context.report(
            entry.node,
            f"Another card type defines '{entry.id}' differently. Make them agree, or rename it.",
        )
    return field


def lower_cards(context: Context) -> None:
    for entry in context.section("cards").values():
        with context.at(entry.node):
            context.rules.cards[entry.id] = _card(context, entry)


def _card(context: Context, entry: Entry) -> Card:
    rules, node, faults_before = context.rules, entry.node, len(context.faults)
    abilities = context.section("abilities")
    has = tuple(
        item.value for item in node.items("abilities") if context.known(item, abilities, "ability")
    )
    type = rules.card_types[context.name(entry.need("type"), rules.card_types, "card type")]
    fields = {}
    for name, value in node.value.items():
        if name in KEYS_OF_EVERY_CARD:
            continue
        with context.at(value):
            if context.known(
                value, (*type.fields, "abilities", "text"), f"field of a {type.id} called", name
            ):
                fields[name] = field_value(context, rules.fields[name], value)
    card = Card(entry.id, type.id, fields, has, node.location, node.pack, node.field("text", ""))
    if len(context.faults) == faults_before:
        _check_complete(context, card)
    return card


def _check_complete(context: Context, card: Card) -> None:
    rules = context.rules
    for name in rules.card_types[card.type].fields:
        if rules.fields[name].required and name not in card.fields:
            raise Mistake(f"The {card.type} '{card.id}' needs a '{name}'.")
    a_deck_is_at_fault = any(
        place.kind == "deck" and not place.holds for place in rules.places.values()
    )
    a_deck_is_at_fault |= any(id not in rules.places for id in context.section("places"))
    if rules.deck_of(card) is None and not a_deck_is_at_fault:
        decks = "; ".join(
            f"{place.id} holds {', '.join(f'{name} {value}' for name, value in place.holds)}"
            for place in rules.places.values()
            if place.holds
        )
        raise Mistake(
            f"No deck holds '{card.id}', so it could never come into play ({decks or 'there is no deck'})."
        )


def field_value(context: Context, field: Field, node: Node) -> Any:
    if field.type == "number":
        return _count(node, f"'{field.id}'")
    if field.type == "kind":
        return None if node.value is None else context.name(node, field.kinds, field.id)
    if not isinstance(node.value, dict):
        example = f"{{{field.kinds[0]}: 2}}" if field.kinds else "{}"
        raise Mistake(
            f"'{field.id}' lists tokens with their counts, such as {example}, but is '{node.plain()}'."
        )
    counts = {}
    for kind, count in node.value.items():
        with context.at(count):
            if context.known(count, field.kinds, "token", kind):
                counts[kind] = _count(count, f"The count of {kind}")
                context.within(count, limits.TOKEN_COUNT, counts[kind])
                if counts[kind] < 0:
                    raise Mistake(f"The count of {kind} cannot be below 0, but is {counts[kind]}.")
    return counts


def _count(node: Node, what: str) -> int:
    if type(node.value) is not int:
        found = "empty" if node.value is None else f"'{node.plain()}'"
        raise Mistake(f"{what} must be a whole number, but is {found}.")
    return node.value
