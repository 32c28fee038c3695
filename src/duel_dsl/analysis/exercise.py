"""What a scenario exercised, read off its recording."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from duel_dsl.engine.values import Snapshot, TraceEntry
from duel_dsl.ir.ruleset import Ruleset, per_ruleset
from duel_dsl.language.facts import ids_in
from duel_dsl.packs.tree import Node
from duel_dsl.scenario.outcomes import Recording, StepRecord
from duel_dsl.scenario.then.scene import Played

Keys = tuple[str, ...]
Way = Literal["applied", "not applied"]
Exercise = tuple[Keys, Way]
"""An entry, by its keys in the layered packs, and the way that it went."""

COUNTED_WHEN_ASKED = ("modifier",)
"""These show in what is allowed, and so need no move. The other kinds count when the game plays them out."""
TOLD_BY_THE_RECORD = ("requirement", "victory", "offer")
ENTRY_MAPS = frozenset(
    "do else gained require unless modify exchanges actions triggers replacements".split()  # noqa: SIM905
)
REMARKS = ("text", "unreachable", "tint", "letter")


def own_fields(entry: Node) -> Iterator[Node]:
    """The fields that say what an entry does, leaving out the entries within it."""
    for key, field in entry.children():
        holds_entries = key in ENTRY_MAPS and isinstance(field.value, dict)
        if key not in REMARKS and not holds_entries:
            yield field


def asked_about(recording: Recording) -> set[str]:
    """The ids that the scenario's facts name."""
    checks = (record for record in recording.records if record.step and record.step.role == "then")
    return set(ids_in(tuple(record.meaning for record in checks)))


def exercised(rules: Ruleset, recording: Recording) -> set[Exercise]:
    found: set[Exercise] = set()
    for record in recording.records:
        found.update(filter(None, (_of_entry(entry, record) for entry in record.trace)))
    for before, record in pairwise(recording.records):
        if record.played:
            found.update(
                (path, "applied")
                for path in _of_move(rules, record.played, before.snapshot, record)
            )
    copies = [card for card in rules.cards.values() if card.copy_of]
    found.update(
        (("cards", card.copy_of), "applied")
        for card in copies
        if (("cards", card.id), "applied") in found
    )
    in_abilities = [path for path, way in found if path[0] == "abilities" and way == "applied"]
    found.update((path[:2], "applied") for path in in_abilities)
    found.update((path, "applied") for path in _held_marks(rules, recording))
    found.update((path, "applied") for path in _components(rules, recording))
    return found


def _components(rules: Ruleset, recording: Recording) -> Iterator[Keys]:
    """The kinds and places that a move changed, or that a fact names."""
    ids = asked_about(recording)
    for before, record in pairwise(recording.records):
        if record.played:
            ids.update(_changed(before.snapshot, record.snapshot))
    yield from (("places", id) for id in ids & rules.places.keys())
    for id in ids & rules.kinds.keys():
        yield "markers" if rules.kinds[id].marker else "tokens", id


def _changed(old: Snapshot, new: Snapshot) -> Iterator[str]:
    for spot in old.tokens.keys() | new.tokens.keys():
        for kind, _ in old.tokens.get(spot, {}).items() ^ new.tokens.get(spot, {}).items():
            yield from (spot.id, kind)
    for grid, cells in new.cells.items():
        for one, other in zip(old.cells[grid], cells, strict=True):
            if one != other:
                yield from filter(None, (grid, one, other))
    for spot in old.cards.keys() | new.cards.keys():
        if old.cards.get(spot, []) != new.cards.get(spot, []):
            yield spot.id


def _of_entry(entry: TraceEntry, record: StepRecord) -> Exercise | None:
    kind, path = entry.site.kind, entry.site.path
    if not entry.applied:
        return path, "not applied"
    is_played_out = record.played is not None or record.step is None
    counts = kind in COUNTED_WHEN_ASKED or (is_played_out and kind not in TOLD_BY_THE_RECORD)
    return (path, "applied") if counts else None


def _of_move(
    rules: Ruleset, played: Played, before: Snapshot, record: StepRecord
) -> Iterator[Keys]:
    yield from (
        rules.sites[requirement.site].path
        for requirement in rules.moves[played.move.rule].requirements
    )
    yield from (("victories", id) for id in (record.result.by if record.result else ()))
    yield from (
        ("cards", card) for card in _active(rules, record.snapshot) - _active(rules, before)
    )
    if passive := passive_cards(rules):
        for spot, row in before.cards.items():
            for card in passive.intersection(row):
                if spot.player == played.player or _has_left(card, spot, record.snapshot):
                    yield "cards", card


@per_ruleset
def passive_cards(rules: Ruleset) -> frozenset[str]:
    """Those of a type that gains nothing by being active, and so may never be: a secret goal, an event."""
    if not any(place.active for place in rules.places.values()):
        return frozenset(rules.cards)
    summed = {quantity.sums for quantity in rules.quantities.values()}
    working = {type.id for type in rules.card_types.values() if summed.intersection(type.fields)}
    working |= {card.type for card in rules.cards.values() if card.abilities}
    return frozenset(card.id for card in rules.cards.values() if card.type not in working)


def _has_left(card: str, spot: object, snapshot: Snapshot) -> bool:
    return any(card in row for other, row in snapshot.cards.items() if other != spot)


def _active(rules: Ruleset, snapshot: Snapshot) -> set[str]:
    return {
        card for spot, row in snapshot.cards.items() if rules.places[spot.id].active for card in row
    }


def _held_marks(rules: Ruleset, recording: Recording) -> Iterator[Keys]:
    """An ability with no rules of its own is a mark that others ask about. It counts when its owner makes a move."""
    with_rules = {
        site.path[1] for site in rules.sites if site.path[0] == "abilities" and site.path[2:]
    }
    cards = rules.cards | {card.id: card for card in recording.extra_cards}
    for record in recording.records:
        for spot, row in record.snapshot.cards.items():
            is_the_movers = record.played and spot.player == record.played.player
            if is_the_movers and rules.places[spot.id].active:
                yield from (
                    ("abilities", id)
                    for card in row
                    for id in cards[card].abilities
                    if id not in with_rules
                )
