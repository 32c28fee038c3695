"""The passes that turn layered packs into a ruleset, in their order."""

from __future__ import annotations

from dataclasses import replace

from duel_dsl.errors import PackError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.lowering import (
    autoplay,
    cards,
    components,
    exchanges,
    lints,
    marker_prices,
    moves,
    quantities,
    reactions,
    seating,
    turn,
    warnings,
    work_limit,
)
from duel_dsl.lowering.context import Context
from duel_dsl.packs.tree import Node

PASSES = (
    # What is in the box. None of it has an expression.
    seating.lower_seats,
    components.lower_settings,
    components.lower_kinds,
    cards.lower_card_types,
    components.lower_places,
    components.lower_counters,
    components.lower_shapes,
    components.lower_words,
    cards.lower_cards,
    components.check_names_differ,
    # Rules can name each other in any order, so all are declared before any is lowered.
    moves.declare_moves,
    reactions.declare_reactions,
    # The rules.
    quantities.lower_quantities,
    quantities.lower_modifiers,
    turn.lower_victories,
    exchanges.lower_exchanges,
    exchanges.lower_preferences,
    reactions.lower_procedures,
    reactions.lower_abilities,
    moves.lower_moves,
    autoplay.lower_autoplay,
    turn.lower_set_up,
    turn.lower_phases,
    reactions.lower_card_events,
    reactions.watch_modified_totals,
    marker_prices.check_markers_are_charged,
    seating.check_opponent_is_clear,
    work_limit.check_work,
)


def lower(root: Node, warn: bool = True) -> Ruleset:
    """The rules of these layered packs. Raises PackError, with every fault that it finds."""
    context = Context(root)
    for lower_part in PASSES:
        lower_part(context)
        if context.past_a_limit:
            break
    _raise_any_faults(context)
    if warn and context.complete:
        context.rules.warnings = (*warnings.find_warnings(context), *lints.find_lints(context))
    return context.rules


def lower_card(root: Node, id: str, rules: Ruleset) -> Ruleset:
    """What `lower` gives for packs that differ from those of `rules` in this card alone.

    It takes far less time, which matters when every card is mutated in turn.
    """
    section = root.value["cards"]
    only_this_card = replace(section, value={id: section.value[id]})
    context = Context(replace(root, value=root.value | {"cards": only_this_card}))
    context.rules = replace(rules, cards=dict(rules.cards), fingerprint=b"", warnings=())
    cards.lower_cards(context)
    _raise_any_faults(context)
    return context.rules


def _raise_any_faults(context: Context) -> None:
    if context.faults:
        raise PackError(sorted(context.faults, key=lambda fault: fault.location))
