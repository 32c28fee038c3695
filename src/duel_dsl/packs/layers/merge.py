"""Laying packs over each other, to make one tree of sections."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Location
from duel_dsl.messages import render
from duel_dsl.packs.documents import parse
from duel_dsl.packs.fault_log import FaultLog, where
from duel_dsl.packs.layers.conflicts import Ledger
from duel_dsl.packs.layers.edits import Edit, edits_of
from duel_dsl.packs.layers.ordering import arrange, suggest
from duel_dsl.packs.pack import Pack
from duel_dsl.packs.schema.shapes import Keys, Shape, describe, pack_schema, sentence, shape_at
from duel_dsl.packs.schema.validation import lose, validated
from duel_dsl.packs.tree import Node
from duel_dsl.text import quote

COUNTED = {limits.CARDS: ("cards",), limits.TOKEN_KINDS: ("tokens", "markers")}
SETTING_TYPES = {
    int: "a whole number",
    bool: "true or false",
    list: "a list of numbers in square brackets",
}


class Layered(NamedTuple):
    root: Node
    """Sections only. Each node has the origin and the pack that last set it."""
    packs: tuple[Pack, ...]
    removals: tuple[Edit, ...]


def layer(packs: Sequence[Pack], faults: FaultLog) -> Layered:
    """The merged tree, without whatever is at fault."""
    parsed = [parse(pack.path, pack.files) for pack in packs]
    for each in parsed:
        faults.include(each.faults)
    documents = [document for each in parsed for document in each.documents]
    edits = [
        edits_of(pack, each.documents, documents, faults)
        for pack, each in zip(packs, parsed, strict=True)
    ]
    tree = _Tree(Node({}, _start_of(packs), packs[-1].name if packs else ""), faults)
    for of_one_pack in edits:
        for edit in of_one_pack:
            tree.apply(edit)
            _check_count(tree.root, edit, faults)
        arrange(tree.root, Shape(pack_schema()), (), faults)
    for conflict in tree.ledger.conflicts():
        faults.add(conflict.location, render(conflict))
    return Layered(validated(tree.root, faults), tuple(packs), tuple(tree.ledger.removals()))


def _check_count(root: Node, edit: Edit, faults: FaultLog) -> None:
    """Checked here, since validating thousands of entries would take seconds before the refusal came."""
    for limit, sections in COUNTED.items():
        counts = (len(node.value) for section in sections if (node := root.get(section)))
        if edit.path[0] in sections and sum(counts) > limit.most:
            faults.add(edit.node.location, f"With {quote(edit.path[-1])}, the rules pass {limit}.")
            raise faults.error()


def _start_of(packs: Sequence[Pack]) -> Location:
    return Location(str(packs[-1].files[0].path), 1) if packs and packs[-1].files else Location("")


class _Tree:
    """Edits bring their own copies of nodes, so this tree can be changed in place until it is handed over."""

    def __init__(self, root: Node, faults: FaultLog) -> None:
        self.root = root
        self.faults = faults
        self.ledger = Ledger()

    def apply(self, edit: Edit) -> None:
        siblings = self.reach(edit)
        if siblings is None:
            return
        if edit.verb == "add":
            self.add(edit, siblings)
        elif _is_field(edit.path):
            self.set_field(edit, siblings)
        elif edit.path[-1] not in siblings:
            self.unknown(edit, edit.path, siblings)
        elif edit.verb == "remove":
            del siblings[edit.path[-1]]
            self.ledger.record(edit)
        else:
            self.set_value(edit, siblings)

    def reach(self, edit: Edit) -> dict[str, Node] | None:
        """The map that holds the edit's last key. An entry's missing map is made on the way; a missing id is not."""
        entries: dict[str, Node] = self.root.value
        for length, key in enumerate(edit.path[:-1], 1):
            if key not in entries:
                if not _is_field(edit.path[:length]):
                    self.unknown(edit, edit.path[:length], entries)
                    return None
                entries[key] = Node({}, edit.node.location, edit.pack.name)
            if not isinstance(entries[key].value, dict):
                self.refuse(
                    edit, sentence(f"{describe(edit.path[:length])} has no entries to {edit.verb}.")
                )
                return None
            entries = entries[key].value
        return entries

    def add(self, edit: Edit, siblings: dict[str, Node]) -> None:
        if taken := siblings.get(edit.path[-1]):
            by = f"by {quote(taken.pack)} at {where(taken.location)}"
            advice = "To alter it, put it under 'change'; otherwise give this one another id."
            self.refuse(
                edit,
                f"{quote(edit.pack.name)} adds {describe(edit.path)}, but that id is already taken {by}. {advice}",
            )
        else:
            self.put(edit, siblings)

    def set_field(self, edit: Edit, fields: dict[str, Node]) -> None:
        key, entry = edit.path[-1], shape_at(edit.path[:-1])
        if edit.node.value is not None:
            self.put(edit, fields)
        elif entry and entry.requires(key):
            self.refuse(
                edit,
                sentence(
                    f"{describe(edit.path[:-1])} needs its {quote(key)}, so it cannot be null."
                ),
            )
        elif key in fields or self.ledger.is_disputed(edit.path, edit.pack):
            fields.pop(key, None)
            self.ledger.record(edit)
        else:
            advice = suggest(key, list(fields))
            self.refuse(
                edit, sentence(f"{describe(edit.path[:-1])} has no {quote(key)} to drop.{advice}")
            )

    def set_value(self, edit: Edit, siblings: dict[str, Node]) -> None:
        old, new = siblings[edit.path[-1]].value, edit.node.value
        if new is None:
            self.faults.add(
                edit.node.location, f"To take away {describe(edit.path)}, list it under 'remove'."
            )
        elif (
            edit.path[0] == "settings" and type(old) in SETTING_TYPES and type(new) is not type(old)
        ):
            message = f"The setting {quote(edit.path[-1])} must stay {SETTING_TYPES[type(old)]}{_instead(new)}."
            self.faults.add(edit.node.location, message)
        else:
            self.put(edit, siblings)

    def put(self, edit: Edit, siblings: dict[str, Node]) -> None:
        siblings[edit.path[-1]] = edit.node
        self.ledger.record(edit)

    def unknown(self, edit: Edit, path: Keys, siblings: dict[str, Node]) -> None:
        if self.ledger.is_disputed(path, edit.pack):
            self.ledger.record(edit)
            lose(edit.path[-1], edit.node, self.faults)
        elif not self.faults.incomplete and path[-1] not in self.faults.lost:
            purpose, advice = _purpose(edit, path), self.advice(path, siblings)
            self.refuse(
                edit,
                f"There is no {quote(path[-1])} in {describe(path[:-1])} to {purpose}.{advice}",
            )

    def advice(self, path: Keys, siblings: dict[str, Node]) -> str:
        for removal in self.ledger.removals():
            if removal.path == path:
                return f" {quote(removal.pack.name)} removes it at {where(removal.node.location)}."
        return suggest(path[-1], list(siblings))

    def refuse(self, edit: Edit, message: str) -> None:
        self.faults.add(edit.node.location, message)
        if edit.verb == "add":
            lose(edit.path[-1], edit.node, self.faults)


def _is_field(path: Keys) -> bool:
    parent = shape_at(path[:-1])
    return bool(parent and parent.is_entry)


def _purpose(edit: Edit, path: Keys) -> str:
    """What the edit would do to the entry at `path`, which is its own or one that holds it."""
    if edit.verb == "add":
        return "add to"
    return "remove from" if edit.verb == "remove" and path != edit.path else edit.verb


def _instead(value: Any) -> str:
    return f", but is {quote(str(value).lower())}" if isinstance(value, str | int) else ""
