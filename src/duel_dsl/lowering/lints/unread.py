"""Finds what a pack defines and no rule reads."""

from __future__ import annotations

from collections.abc import Iterator

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.ir.nodes import FieldOf, QuantityOf, Reference
from duel_dsl.ir.statements import SetField
from duel_dsl.ir.types import ABILITY, SHAPE
from duel_dsl.lowering.context import Context

CODES = ("unread-field", "unread-setting", "unread-shape", "unread-refusal", "idle-ability")
KEYS_WITHOUT_EFFECT = {"text", "unreachable", "chooses"}


def find(context: Context) -> Iterator[Diagnostic]:
    rules = context.rules
    parts = [part for each in context.written if each.is_whole for part in each.value.walk()]
    named = {(part.type, part.id) for part in parts if isinstance(part, Reference)}

    # To set a field is not to read it.
    only_set = {id(each.field) for each in rules.statements if isinstance(each, SetField)}
    fields = {
        part.field for part in parts if isinstance(part, FieldOf) and id(part) not in only_set
    }
    fields |= {name for each in rules.quantities.values() for name in (each.sums, each.by)}
    fields |= {name for place in rules.places.values() for name, _ in place.holds}
    for card_type in context.section("card-types").values():
        for field in card_type.entries("fields"):
            if field.id not in fields:
                yield Diagnostic("unread-field", id=field.id).at(field.node.location)

    settings = {part.quantity for part in parts if isinstance(part, QuantityOf)}
    shapes = {name for type, name in named if type == SHAPE}
    refusals = {choice.refusal for move in rules.moves.values() for choice in move.choices}
    refusals |= {exchange.last_resort for exchange in rules.exchanges}
    refusals |= {site.id for site in rules.sites if site.kind == "requirement"}
    abilities = {name for type, name in named if type == ABILITY}
    for name, entry in context.section("abilities").items():
        # One that no card has gets another warning.
        is_held = any(name in card.abilities for card in rules.cards.values())
        if entry.node.value.keys() - KEYS_WITHOUT_EFFECT or not is_held:
            abilities.add(name)
    for section, read, code in (
        ("settings", settings, "unread-setting"),
        ("shapes", shapes, "unread-shape"),
        ("refusals", refusals, "unread-refusal"),
        ("abilities", abilities, "idle-ability"),
    ):
        for name, entry in context.section(section).items():
            if name not in read:
                yield Diagnostic(code, id=name).at(entry.node.location)
