"""Counts, cells and cards, in the words that facts list them with."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from duel_dsl.engine.values import Spot
from duel_dsl.ir.ruleset import Ruleset, Setting
from duel_dsl.scenario import english
from duel_dsl.scenario.facts import Measure
from duel_dsl.scenario.made_up import chosen_field
from duel_dsl.scenario.printing import say_list
from duel_dsl.scenario.scene import Moment


def say_amount(rules: Ruleset, number: int, measure: Measure) -> str:
    singular, plural = _nouns(rules, measure)
    return f"{number or 'no'} {singular if number == 1 else plural}"


def say_amounts(rules: Ruleset, amounts: Mapping[Measure, int]) -> str:
    return say_list(say_amount(rules, number, measure) for measure, number in amounts.items())


def _nouns(rules: Ruleset, measure: Measure) -> tuple[str, str]:
    """A token's id is often an adjective, and a quantity's a mass noun, so neither is given an ending unasked."""
    id, part = measure.id, f"{measure.part} " if measure.part else ""
    if measure.sort == "tokens":
        return english.TOKEN, english.third_person(english.TOKEN)
    if measure.sort == "kind":
        return id, english.third_person(id) if rules.kinds[id].marker else id
    if measure.sort == "quantity":
        says = rules.quantities[id].says
        plural = english.third_person(says)
        return part + says, part + (plural if plural == id.replace("-", " ") else says)
    says = rules.counters[id].says if measure.sort == "counter" else id
    stems = english.without_ending(says)
    return stems.pop() if len(stems) == 1 else says, says


def totals_of(rules: Ruleset) -> list[Measure]:
    """The totals over a player's cards that a given can state, each share on its own."""
    return [
        Measure("quantity", quantity.id, part)
        for quantity in rules.quantities.values()
        if quantity.stand_in
        for part in (rules.fields[quantity.by].kinds if quantity.by else [None])
    ]


def say_counters(moment: Moment, player: int | None, *, every: bool = False) -> str:
    """A player's, or the game's. Unless `every`, only those that have left their first value."""
    rules = moment.game.rules
    return ", ".join(
        say_amount(rules, value, Measure("counter", spot.id))
        for spot, value in moment.snapshot.counters.items()
        if spot.player == player and (every or value != rules.counters[spot.id].starts)
    )


def say_cells(contents: Iterable[tuple[str, str | None]]) -> str:
    """Each is a cell's name and what it holds."""
    by_kind: dict[str | None, list[str]] = {}
    for cell, kind in contents:
        by_kind.setdefault(kind, []).append(cell)
    return say_list(f"{kind or 'nothing'} at {' '.join(cells)}" for kind, cells in by_kind.items())


def say_cards(moment: Moment, spot: Spot, cards: Iterable[str]) -> str:
    """Each with what its owner chose for it, if it is in play."""
    rules, said = moment.game.rules, []
    for card in cards:
        field = chosen_field(rules, moment.game.cards[card]) if rules.places[spot.id].active else ""
        chosen = moment.field(card, field) if field else None
        said.append(card if chosen is None else f"{card} as {chosen}")
    return say_list(said)


def say_setting(id: str, value: Setting) -> str:
    said = say_list(map(str, value)) if isinstance(value, tuple) else str(value).lower()
    return f"setting {id} is {said}"
