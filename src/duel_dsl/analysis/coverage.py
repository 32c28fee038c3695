"""Which entries of the packs the scenarios exercise, and in which ways."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from duel_dsl.analysis.exercise import Exercise, Keys, Way, exercised, own_fields, passive_cards
from duel_dsl.analysis.setting_use import SettingUse
from duel_dsl.diagnostics import Location, Message
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.packs.listing import packs_in
from duel_dsl.packs.lookup import PackName, nearest_rules
from duel_dsl.packs.pack import Pack
from duel_dsl.packs.tree import Node
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.workspace import Workspace

OUTCOMES = {
    "action": ("played", ""),
    "question": ("answered", ""),
    "source": ("picked from", ""),
    "requirement": ("met", "broken"),
    "exception": ("needed", ""),
    "trigger": ("fired", "held back"),
    "replacement": ("applied", "held back"),
    "autoplay": ("played by", "held back"),
    "branch": ("taken", "skipped"),
    "step": ("run", ""),
    "procedure": ("called", ""),
    "ability": ("used", ""),
    "modifier": ("applied", "held back"),
    "exchange": ("needed", ""),
    "victory": ("won by", ""),
    "card": ("gained", ""),
    "setting": ("used", ""),
    "token": ("used", ""),
    "marker": ("used", ""),
    "place": ("used", ""),
}
"""For each kind of entry, the words for its applying and, where a condition can stop it, for its not applying."""

COMPONENTS = {"settings": "setting", "tokens": "token", "markers": "marker", "places": "place"}
"""The sections whose entries are things and not rules, with the kind of each."""


class Item(NamedTuple):
    """One way in which one entry should be exercised."""

    location: Location
    kind: str
    path: Keys
    outcome: str
    """What some scenario should see happen to it, as in `broken`."""
    pack: str
    covered: bool
    excluded: str = ""
    """The pack's reason why no scenario can."""

    @property
    def id(self) -> str:
        return self.path[1] if self.kind == "modifier" else self.path[-1]

    @property
    def name(self) -> str:
        """Its id, after those of the entries that it is part of."""
        return "/".join(self.path[1::2] if self.path[0] != "setup" else ("setup", *self.path[1::2]))


class Coverage(NamedTuple):
    items: tuple[Item, ...]
    """By file and line."""
    packs: tuple[str, ...]
    """Those that count."""
    warnings: tuple[Message, ...] = ()
    """One for each pack that should count and cannot be measured."""

    @property
    def total(self) -> int:
        return sum(not item.excluded for item in self.items)

    @property
    def covered(self) -> int:
        return self.total - len(self.missed)

    @property
    def missed(self) -> list[Item]:
        return [item for item in self.items if not item.covered and not item.excluded]

    @property
    def excluded(self) -> list[Item]:
        return [item for item in self.items if item.excluded]

    @property
    def percent(self) -> float:
        return 100 * self.covered / self.total if self.total else 0.0


class CoverageCounter:
    """Takes recorded outcomes. It counts the packs `asked` for or, with none, all of the projects' own."""

    def __init__(self, workspace: Workspace, asked: Sequence[PackName] = ()) -> None:
        self._workspace = workspace
        self._asked = {self._workspace.packs([name])[-1].path: name for name in asked}
        self._folders: set[Path] = set()
        self._played: dict[Ruleset, tuple[Sequence[PackName], set[Exercise]]] = {}
        self._setting_use: dict[Ruleset, SettingUse] = {}

    def add(self, outcome: Outcome) -> None:
        """A scenario that fails, even as a known fault, vouches for nothing."""
        self._folders.add(Path(outcome.file).absolute().parent)
        if recording := outcome.recording:
            rules = self._workspace.rules(recording.packs)
            _, seen = self._played.setdefault(rules, (recording.packs, set()))
            if outcome.status == "passed" and not outcome.is_known_fault:
                if rules not in self._setting_use:
                    root = self._workspace.tree(recording.packs)
                    self._setting_use[rules] = SettingUse(rules, root)
                exercises = exercised(rules, recording)
                seen |= exercises | self._setting_use[rules].in_scenario(recording, exercises)

    def result(self) -> Coverage:
        counted, played, warnings = self._asked or self._own_packs(), dict(self._played), []
        # Each also counts as it stands alone, since no scenario may play by it, or only with parts of it removed.
        for path, name in counted.items():
            try:
                played.setdefault(self._workspace.rules([name]), ([name], set()))
            except DuelError:
                if not any(
                    path == pack.path
                    for names, _ in played.values()
                    for pack in self._workspace.packs(names)
                ):
                    warnings.append(Message("left-out-of-coverage", pack=Location(str(path))))
        items: dict[tuple[str, Keys, str], Item] = {}
        names: dict[str, None] = {}
        for rules, (pack_names, seen) in played.items():
            root, packs = self._workspace.tree(pack_names), self._workspace.packs(pack_names)
            chosen = [pack for pack in packs if pack.path in counted]
            names.update(dict.fromkeys(pack.name for pack in chosen))
            for item in _items(rules, root, chosen, seen):
                known = items.setdefault(key := (item.pack, item.path, item.outcome), item)
                items[key] = known._replace(covered=known.covered or item.covered)
        return Coverage(
            tuple(sorted(items.values(), key=lambda item: item.location)),
            tuple(names),
            tuple(warnings),
        )

    def _own_packs(self) -> dict[Path, PackName]:
        roots = sorted(set(filter(None, map(nearest_rules, self._folders))))
        return {
            pack.path.resolve(): PackName(str(pack.path), root)
            for root in roots
            for pack in packs_in(root)
        }


def _items(
    rules: Ruleset, root: Node, packs: Sequence[Pack], seen: set[Exercise]
) -> Iterator[Item]:
    """An entry counts for the pack that adds it, and again for each that changes it."""
    pack_of = {str(file.path): pack.name for pack in packs for file in pack.files}
    entries = {site.path: site.kind for site in rules.sites if site.kind in OUTCOMES}
    entries |= {("cards", card.original): "card" for card in rules.cards.values()}
    for section, kind in COMPONENTS.items():
        entries |= {(section, id): kind for id, _ in root.entries(section)}
    for path, kind in entries.items():
        reason = _reason_to_exclude(root, path)
        for way, location in _ways(root, kind, path):
            if location.file in pack_of:
                is_passive = kind == "card" and path[1] in passive_cards(rules)
                outcome = "used" if is_passive else OUTCOMES[kind][way == "not applied"]
                yield Item(
                    location,
                    kind,
                    path,
                    outcome,
                    pack_of[location.file],
                    (path, way) in seen,
                    reason,
                )


def _ways(root: Node, kind: str, path: Keys) -> Iterator[tuple[Way, Location]]:
    node = root.at(path)
    assert node
    yield from (("applied", each.location) for each in (node, *own_fields(node)))
    if OUTCOMES[kind][1] and (condition := _condition(root, node, kind, path)):
        yield "not applied", (node if condition.pack == node.pack else condition).location


def _condition(root: Node, node: Node, kind: str, path: Keys) -> Node | None:
    of_the_whole_modifier = root.at((*path[:-2], "if")) if kind == "modifier" else None
    return (
        node.get("that") or node.get("if") or node.at(("event", "marks")) or of_the_whole_modifier
    )


def _reason_to_exclude(root: Node, path: Keys) -> str:
    """Its own, or that of an entry that it is part of."""
    reasons = (root.at((*path[:length], "unreachable")) for length in range(len(path), 1, -1))
    return next(
        (reason.value for reason in reasons if reason and isinstance(reason.value, str)), ""
    )
