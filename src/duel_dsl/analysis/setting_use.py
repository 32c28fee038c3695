"""Which settings a scenario puts to use, by way of the rules that read them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from duel_dsl.analysis.exercise import Exercise, Keys, asked_about, own_fields
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.packs.tree import Node
from duel_dsl.scenario.outcomes import Recording

NAME = re.compile(r"\w+(?:-\w+)*")
DEFINITIONS = ("quantities", "shapes", "places", "counters")
"""A rule that names an entry of these sections reads whatever that entry reads."""


class SettingUse:
    def __init__(self, rules: Ruleset, root: Node) -> None:
        self._rules = rules
        self._definitions = {
            id: node for section in DEFINITIONS for id, node in root.entries(section)
        }
        self._requirements = {site.path for site in rules.sites if site.kind == "requirement"}
        self._entries = {site.path: node for site in rules.sites if (node := root.at(site.path))}
        self._paying = {rules.sites[move.site].path for move in rules.moves.values() if move.pays}
        self._preferences = root.get("preferences")
        self._read_by: dict[Keys, set[str]] = {}

    def in_scenario(self, recording: Recording, exercises: set[Exercise]) -> set[Exercise]:
        """A scenario that gives a setting its own value does not test the pack's."""
        asked = asked_about(recording)
        overridden = recording.mentioned - asked
        used = {id for exercise in exercises for id in self._used_in(*exercise)}
        used.update(id for name in asked for id in self._settings_behind({name}))
        return {(("settings", id), "applied") for id in used - overridden}

    def _used_in(self, path: Keys, way: str) -> Iterator[str]:
        took_effect = way == "applied" or path in self._requirements
        for id in self._settings_read_by(path):
            # One that is off, zero or empty may show only in that its rule does nothing.
            if took_effect or not self._rules.settings[id]:
                yield id

    def _settings_read_by(self, path: Keys) -> set[str]:
        if path not in self._read_by:
            # The preferences choose among the payments of any move that pays.
            entries = (self._entries.get(path), self._preferences if path in self._paying else None)
            self._read_by[path] = set().union(*map(self._settings_in, filter(None, entries)))
        return self._read_by[path]

    def _settings_in(self, entry: Node) -> set[str]:
        return self._settings_behind(set(_names_in(entry)))

    def _settings_behind(self, names: set[str]) -> set[str]:
        unread = list(names)
        while unread:
            if definition := self._definitions.get(unread.pop()):
                fresh = set(_names_in(definition)) - names
                names |= fresh
                unread += fresh
        return names & self._rules.settings.keys()


def _names_in(node: Node) -> Iterator[str]:
    """Every word of an entry, leaving out its remarks and the entries within it."""
    if isinstance(node.value, str):
        yield from NAME.findall(node.value)
    for inner in node.value if isinstance(node.value, list) else own_fields(node):
        yield from _names_in(inner)
