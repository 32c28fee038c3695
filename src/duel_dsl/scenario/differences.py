"""Finds how two positions differ, thing by thing."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from duel_dsl.engine.values import Snapshot, Spot
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.scenario.position import whereabouts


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
