"""How two positions differ, thing by thing, and the facts that say so."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from duel_dsl.engine.values import Snapshot, Spot
from duel_dsl.ir.ruleset import Ruleset


class Difference(NamedTuple):
    sort: Literal["count", "cell", "card", "counter", "field"]
    spot: Spot
    """The pile, grid or counter. For a card or its field, the card's id."""
    id: str
    """The kind, the cell's name or the field."""
    before: Any
    after: Any
    """Counts, a cell's kinds, or a card's spots. None is an empty cell, a card out of play or a field as printed."""


def differences(rules: Ruleset, before: Snapshot, after: Snapshot) -> list[Difference]:
    return [
        *_counts(rules, before, after),
        *_cells(rules, before, after),
        *_cards(before, after),
        *_counters(rules, before, after),
        *_fields(before, after),
    ]


def say_difference(rules: Ruleset, names: Sequence[str], difference: Difference) -> str:
    """A fact that holds once it has come about."""
    sort, spot, id, before, after = difference
    if sort == "count":
        holder = rules.places[spot.id].says if spot.player is None else names[spot.player]
        return f"{holder} {'gains' if after > before else 'loses'} {abs(after - before)} {id}"
    if sort == "cell":
        return f"{rules.places[spot.id].says} has {after or 'nothing'} at {id}"
    if sort == "counter":
        return f"{'game' if spot.player is None else names[spot.player]} has {after} {rules.counters[spot.id].says}"
    if sort == "field":
        value = "its printed" if after is None else after
        return f"{spot.id} is {value}" if isinstance(after, str) else f"{spot.id} has {value} {id}"
    return say_whereabouts(rules, names, spot.id, after)


def say_whereabouts(rules: Ruleset, names: Sequence[str], card: str, spot: Spot | None) -> str:
    if spot is None:
        return f"{card} is out of play"
    place = rules.places[spot.id]
    if spot.player is not None:
        return f"{names[spot.player]} {place.says} {card}"
    return f"{place.says} shows {card}" if place.kind == "row" else f"{card} is in {place.says}"


def whereabouts(snapshot: Snapshot) -> dict[str, Spot]:
    return {card: spot for spot, cards in snapshot.cards.items() for card in cards}


def _counts(rules: Ruleset, before: Snapshot, after: Snapshot) -> Iterator[Difference]:
    for spot in sorted(
        before.tokens | after.tokens, key=lambda spot: (spot.player is None, spot.player, spot.id)
    ):
        old, new = before.tokens.get(spot, {}), after.tokens.get(spot, {})
        for kind in rules.kinds:
            if old.get(kind, 0) != new.get(kind, 0):
                yield Difference("count", spot, kind, old.get(kind, 0), new.get(kind, 0))


def _cells(rules: Ruleset, before: Snapshot, after: Snapshot) -> Iterator[Difference]:
    for grid in before.cells | after.cells:
        names = rules.places[grid].cell_names
        blank: list[str | None] = [None] * len(names)
        for name, old, new in zip(
            names, before.cells.get(grid, blank), after.cells.get(grid, blank), strict=True
        ):
            if old != new:
                yield Difference("cell", Spot(grid), name, old, new)


def _cards(before: Snapshot, after: Snapshot) -> Iterator[Difference]:
    old, new = whereabouts(before), whereabouts(after)
    for card in old | new:
        if old.get(card) != new.get(card):
            yield Difference("card", Spot(card), "", old.get(card), new.get(card))


def _counters(rules: Ruleset, before: Snapshot, after: Snapshot) -> Iterator[Difference]:
    for spot in before.counters | after.counters:
        old, new = (
            snapshot.counters.get(spot, rules.counters[spot.id].starts)
            for snapshot in (before, after)
        )
        if old != new:
            yield Difference("counter", spot, "", old, new)


def _fields(before: Snapshot, after: Snapshot) -> Iterator[Difference]:
    for card, field in before.fields | after.fields:
        old, new = before.fields.get((card, field)), after.fields.get((card, field))
        if old != new:
            yield Difference("field", Spot(card), field, old, new)
