"""Layered packs → a checked ruleset. Every name and type is checked here, so the engine checks none."""

from __future__ import annotations

from dataclasses import replace

from duel_dsl.errors import PackError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.lowering import (
    cards,
    moves,
    payments,
    quantities,
    reactions,
    things,
    turn,
    warnings,
    work,
)
from duel_dsl.lowering.context import Context
from duel_dsl.messages import render
from duel_dsl.packs.tree import Node

PASSES = (
    things.lower_settings,
    things.lower_kinds,
    cards.lower_card_types,
    things.lower_places,
    things.lower_counters,
    things.lower_shapes,
    things.lower_words,
    cards.lower_cards,
    things.check_names_differ,
    moves.declare_moves,
    reactions.declare_reactions,
    quantities.lower_quantities,
    quantities.lower_modifiers,
    turn.lower_victories,
    payments.lower_exchanges,
    payments.lower_preferences,
    reactions.lower_procedures,
    reactions.lower_abilities,
    moves.lower_moves,
    turn.lower_set_up,
    turn.lower_phases,
    reactions.lower_card_events,
    work.check_work,
)


def lower_card(root: Node, id: str, rules: Ruleset) -> Ruleset:
    """What `lower` would give for packs that differ in this one card from those of `rules`, in far less time."""
    section = root.value["cards"]
    context = Context(
        replace(root, value=root.value | {"cards": replace(section, value={id: section.value[id]})})
    )
    context.rules = replace(rules, cards=dict(rules.cards), fingerprint=b"", warnings=())
    cards.lower_cards(context)
    if context.faults:
        raise PackError(sorted(context.faults, key=lambda fault: (fault.location, render(fault))))
    return context.rules


def lower(root: Node) -> Ruleset:
    context = Context(root)
    for lower_part in PASSES:
        lower_part(context)
        if context.past_a_limit:
            break
    if context.faults:
        raise PackError(sorted(context.faults, key=lambda fault: (fault.location, render(fault))))
    if context.whole:
        context.rules.warnings = tuple(warnings.find_warnings(context))
    return context.rules
