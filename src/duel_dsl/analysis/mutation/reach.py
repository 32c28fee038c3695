"""Which scenarios come to the place of a mutant, and which of those are likeliest to catch it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from duel_dsl.analysis.mutation.mutants import Mutant
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.packs.schema.shapes import Keys
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.outcomes import Recording

ALWAYS_NOTED = (
    "action",
    "question",
    "step",
    "branch",
    "trigger",
    "replacement",
    "procedure",
    "exchange",
)
"""A traced game notes these whenever they bear on it. Other entries may bear on any scenario."""
NAME = re.compile(r"\w+(?:-\w+)*")


class Footprint(NamedTuple):
    """What one scenario came to."""

    entries: frozenset[Keys]
    """With the abilities that a player held, and the cards that were out of their decks or on top."""
    applied: frozenset[Keys]
    names: frozenset[str]
    """The ids that its steps name, and the words of its title."""
    length: int


def footprint(case: Case, rules: Ruleset, recording: Recording) -> Footprint:
    trace = {
        (entry.site.path, entry.site.kind, entry.applied)
        for record in recording.records
        for entry in record.trace
    }
    entries = {path[:length] for path, _, _ in trace for length in range(2, len(path) + 1)}
    entries.update(_cards_in_sight(rules, recording))
    entries.update(("cards", id) for id in recording.mentioned if id in rules.cards)
    entries |= {
        ("cards", card.copy_of)
        for card in rules.cards.values()
        if card.copy_of and ("cards", card.id) in entries
    }
    applied = {path for path, kind, applied in trace if applied and kind != "offer"}
    names = recording.mentioned.union(NAME.findall(case.title.lower()))
    length = sum(map(len, case.givens)) + len(case.steps)
    return Footprint(frozenset(entries), frozenset(applied), names, length)


def _cards_in_sight(rules: Ruleset, recording: Recording) -> Iterator[Keys]:
    """The cards that were out of their decks or on top, and the abilities that a player held."""
    for position in recording.positions(rules):
        for spot, cards in position.snapshot.cards.items():
            place = rules.places[spot.id]
            yield from (("cards", card) for card in (cards[:1] if place.kind == "deck" else cards))
            for card in cards if place.active else ():
                yield from (("abilities", id) for id in position.all_cards[card].abilities)


class Reach:
    """The scenarios that play by one ruleset, by their numbers."""

    def __init__(self, rules: Ruleset, footprints: dict[int, Footprint]) -> None:
        self._footprints = footprints
        self._noted = {site.path for site in rules.sites if site.kind in ALWAYS_NOTED}
        self._sorting_fields = {name for place in rules.places.values() for name, _ in place.holds}

    def cases_for(self, mutant: Mutant) -> list[int]:
        entry = self._entry_of(mutant.path)
        reaching = [
            number
            for number, each in self._footprints.items()
            if not entry or entry in each.entries
        ]
        words = {*mutant.path[1:], *(word for key in mutant.path[1:] for word in key.split("-"))}
        return sorted(
            reaching,
            key=lambda number: _remoteness(self._footprints[number], mutant.path, entry, words),
        )

    def _entry_of(self, path: Keys) -> Keys:
        """The nearest entry that a scenario must come to for this to matter, or none if it always may."""
        if path[0] == "cards":
            return () if path[2] in (*self._sorting_fields, "copies") else path[:2]
        around = (path[:length] for length in range(len(path), 1, -1))
        return next(
            (each for each in around if each in self._noted),
            path[:2] if path[0] == "abilities" else (),
        )


def _remoteness(each: Footprint, path: Keys, entry: Keys, words: set[str]) -> tuple[int, ...]:
    names_it = path[0] == "cards" and path[1] in each.names
    return not names_it, entry not in each.applied, -len(words & each.names), each.length
