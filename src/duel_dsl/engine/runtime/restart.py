"""Puts a game back in its box, so that it can start again with some things kept."""

from __future__ import annotations

from collections.abc import Collection

from duel_dsl.engine.runtime.card_table import CardTable
from duel_dsl.engine.runtime.state import (
    AGAIN,
    CANCELLED,
    DEFERRED,
    EARLIER_TURNS,
    FIRST_STARTER,
    KNOWN,
    NEXT,
    NOWHERE,
    STARTER,
    TURNS,
    USED,
    WHERE,
    State,
    layout_of,
)
from duel_dsl.engine.runtime.token_moves import set_cell
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.types import NONE


class StartingAgain(Exception):
    """Generated code raises this, so that no rule that is under way goes any further."""

    def __init__(self, starter: int, kept: Collection[str]) -> None:
        self.starter, self.kept = starter, kept


def pack_away(rules: Ruleset, cards: CardTable, state: State, kept: Collection[str]) -> None:
    """Only what is in play is gathered, so whatever a scenario left out of play stays out."""
    _gather_tokens(rules, state, kept)
    reset_fields(rules, cards, state, _gather_cards(rules, cards, state, kept))
    for (id, _), slot in layout_of(rules).counter_slots.items():
        if id not in kept:
            state[slot] = rules.counters[id].starts
    if state[FIRST_STARTER] is None:
        state[FIRST_STARTER] = state[STARTER]
    state[USED], state[DEFERRED], state[NEXT], state[AGAIN] = [], (), None, False
    state[CANCELLED], state[EARLIER_TURNS] = 0, state[TURNS]
    state[TURNS] += 1


def _gather_tokens(rules: Ruleset, state: State, kept: Collection[str]) -> None:
    layout, gathered = layout_of(rules), [0] * len(rules.kinds)
    for (id, _), slot in layout.place_slots.items():
        if id in kept:
            continue
        if rules.places[id].kind == "pile":
            gathered = [sum(pair) for pair in zip(gathered, state[slot], strict=True)]
            state[slot] = [0] * len(gathered)
        elif rules.places[id].kind == "grid":
            for cell, kind in enumerate(state[slot]):
                if kind != NONE:
                    gathered[kind] += 1
                    set_cell(state, slot, cell, NONE)
    for number, definition in enumerate(rules.kinds.values()):
        state[layout.places[definition.home]][number] += gathered[number]


def _gather_cards(
    rules: Ruleset, cards: CardTable, state: State, kept: Collection[str]
) -> set[int]:
    """Return cards to their decks, in the pack's order, and give those that were gathered."""
    gathered: set[int] = set()
    for (id, _), slot in layout_of(rules).place_slots.items():
        if id not in kept and rules.places[id].kind in ("deck", "row"):
            gathered.update(state[slot])
            state[slot] = []
    for card in sorted(gathered):
        deck = state[WHERE][card] = cards.homes[card]
        if deck != NOWHERE:
            state[deck].append(card)
    state[KNOWN] = frozenset(pair for pair in state[KNOWN] if pair[0] not in gathered)
    return gathered


def reset_fields(rules: Ruleset, cards: CardTable, state: State, which: Collection[int]) -> None:
    """Give these cards back the values that are printed on them."""
    for id, slot in layout_of(rules).fields.items():
        printed = cards.printed[id]
        if state[slot] is not printed:
            pairs = enumerate(zip(printed, state[slot], strict=True))
            state[slot] = tuple([old if card in which else now for card, (old, now) in pairs])
