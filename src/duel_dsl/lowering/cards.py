"""Lowers card types, their fields, and cards."""

from __future__ import annotations

from typing import Any

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.ir.ruleset import Card, CardType, Field, Place
from duel_dsl.lowering.context import Context, Entry, LoweringError
from duel_dsl.lowering.names import NAMED_SECTIONS
from duel_dsl.packs.tree import Node

KEYS_OF_EVERY_CARD = ("type", "abilities", "text", "unreachable")


def lower_card_types(context: Context) -> None:
    types = context.rules.card_types
    for id, entry in context.section("card-types").items():
        fields = []
        for field in entry.entries("fields"):
            with context.reporting_at(field.node):
                fields.append(_field(context, field).id)
        default = entry.node.field("default", False)
        earlier_defaults = [other.id for other in types.values() if other.default]
        if default and earlier_defaults:
            fault = Diagnostic("two-default-types", id=id, other=earlier_defaults[0])
            context.report(entry.node, fault)
        types[id] = CardType(id, tuple(fields), default)


def _field(context: Context, entry: Entry) -> Field:
    node = entry.node
    if entry.id in (*KEYS_OF_EVERY_CARD, "deck"):
        raise LoweringError(Diagnostic("field-name-taken", id=entry.id))
    kinds, trait = context.rules.tokens, node.get("trait")
    if trait and context.is_known(trait, context.section("traits"), "undefined-trait"):
        kinds = [kind for kind in kinds if trait.value in kind.traits]
    field = Field(
        id=entry.id,
        type=entry.need("type").value,
        required=node.field("required", False),
        kinds=tuple(kind.id for kind in kinds),
        text=node.field("text", ""),
        assumed=node.field("assumed", 0),
    )
    if node.get("assumed") and field.type != "number":
        context.report(node, Diagnostic("assumed-needs-number", id=entry.id))
    if field.type == "player" and field.required:
        raise LoweringError(Diagnostic("player-printed", field=field.id))
    shared = context.rules.fields.setdefault(entry.id, field)
    if shared._replace(text=field.text, assumed=field.assumed) != field:
        context.report(node, Diagnostic("field-defined-twice", id=entry.id))
    return field


def lower_cards(context: Context) -> None:
    for entry in context.section("cards").values():
        with context.reporting_at(entry.node):
            card = context.rules.cards[entry.id] = _card(context, entry)
            if written := _written_copies(context, card.type, entry.node):
                with context.reporting_at(written):
                    _add_copies(context, card, written)
        if context.past_a_limit:
            return


def _written_copies(context: Context, type: str, card: Node) -> Node | None:
    """A card type may have a field of that name, and then the key is that field."""
    return None if "copies" in context.rules.card_types[type].fields else card.get("copies")


def _add_copies(context: Context, card: Card, written: Node) -> None:
    cards, count = context.rules.cards, written.value
    if type(count) is not int or count < 1:
        raise LoweringError(Diagnostic("copies-not-number", found=_found(written)))
    copies_so_far = sum(bool(each.copy_of) for each in cards.values())
    in_all = len(context.section("cards")) + copies_so_far + count - 1
    context.check_limit(written, limits.CARDS, in_all)
    for number in range(2, count + 1) if not context.past_a_limit else ():
        id = f"{card.id}-{number}"
        if any(id in context.section(section) for section in NAMED_SECTIONS):
            raise LoweringError(Diagnostic("copy-id-taken", id=card.id, copy=id))
        cards[id] = card._replace(id=id, copy_of=card.id)


def _card(context: Context, entry: Entry) -> Card:
    rules, node, faults_before = context.rules, entry.node, len(context.faults)
    abilities = context.known_names(
        node.items("abilities"), context.section("abilities"), "undefined-ability"
    )
    type = context.known_name(entry.need("type"), rules.card_types, "undefined-card-type")
    keys = (*rules.card_types[type].fields, "abilities", "text")
    fields = {}
    for name, value in node.value.items():
        if name in KEYS_OF_EVERY_CARD or value is _written_copies(context, type, node):
            continue
        with context.reporting_at(value):
            if context.is_known(value, keys, "undefined-field-of-type", name, type=type):
                fields[name] = field_value(context, rules.fields[name], value)
    card = Card(entry.id, type, fields, abilities, node.location, node.pack, node.field("text", ""))
    if len(context.faults) == faults_before:
        _check_complete(context, card)
    return card


def _check_complete(context: Context, card: Card) -> None:
    rules = context.rules
    for name in rules.card_types[card.type].fields:
        if rules.fields[name].required and name not in card.fields:
            raise LoweringError(Diagnostic("field-missing", type=card.type, id=card.id, name=name))
    if rules.deck_of(card) is None and not _a_deck_is_at_fault(context):
        decks = [_what_it_holds(place) for place in rules.places.values() if place.holds]
        if not decks:
            raise LoweringError(Diagnostic("card-without-decks", id=card.id))
        raise LoweringError(Diagnostic("card-in-no-deck", id=card.id, decks=decks))


def _a_deck_is_at_fault(context: Context) -> bool:
    """If so, it may have been meant to hold the card."""
    places = context.rules.places
    left_out = any(id not in places for id in context.section("places"))
    return left_out or any(place.kind == "deck" and not place.holds for place in places.values())


def _what_it_holds(deck: Place) -> Message:
    values = [f"{name} {value}" for name, value in deck.holds]
    return Message("deck-holds-values", deck=deck.id, values=values)


def field_value(context: Context, field: Field, node: Node) -> Any:
    """A number, a kind's id or None, or counts by kind's id."""
    if field.type == "tokens":
        return _tokens(context, field, node)
    if field.type == "player":
        raise LoweringError(Diagnostic("player-printed", field=field.id))
    if field.type == "kind":
        if node.value is None:
            return None
        return context.known_name(node, field.kinds, "undefined-field-value", field=field.id)
    if type(node.value) is not int:
        raise LoweringError(Diagnostic("field-not-number", field=field.id, found=_found(node)))
    return node.value


def _tokens(context: Context, field: Field, node: Node) -> dict[str, int]:
    if not isinstance(node.value, dict):
        example = f"{{{field.kinds[0]}: 2}}" if field.kinds else "{}"
        text = str(node.plain())
        raise LoweringError(
            Diagnostic("field-not-tokens", field=field.id, example=example, text=text)
        )
    counts = {}
    for kind, count in node.value.items():
        with context.reporting_at(count):
            is_marker = kind in context.section("markers")
            if is_marker or context.is_known(count, field.kinds, "undefined-token", kind):
                counts[kind] = _count(context, kind, count)
    return counts


def _count(context: Context, kind: str, node: Node) -> int:
    if type(node.value) is not int:
        raise LoweringError(Diagnostic("count-not-number", kind=kind, found=_found(node)))
    context.check_limit(node, limits.TOKEN_COUNT, node.value)
    if node.value < 0:
        raise LoweringError(Diagnostic("count-below-zero", kind=kind, number=node.value))
    return node.value


def _found(node: Node) -> Message:
    if node.value is None:
        return Message("field-left-empty")
    return Message("field-as-written", text=str(node.plain()))
