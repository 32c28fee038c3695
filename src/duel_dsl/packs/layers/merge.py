"""Lays packs over each other, to make one tree of sections."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.packs.documents import parse
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.layers.conflicts import EditHistory
from duel_dsl.packs.layers.edits import Edit, edits_of, with_tables
from duel_dsl.packs.layers.ordering import apply_placements
from duel_dsl.packs.pack import Pack
from duel_dsl.packs.schema.descriptions import describe, suggesting_id
from duel_dsl.packs.schema.shapes import Keys, shape_at
from duel_dsl.packs.schema.validation import validated
from duel_dsl.packs.texts import PackWordings, translate_tree
from duel_dsl.packs.tree import Node

LIMITED_SECTIONS = {limits.CARDS: ("cards",), limits.TOKEN_KINDS: ("tokens", "markers")}

# The codes of messages: by the type of a setting, and by the verb of an edit.
SETTING_TYPES = {int: "value-number", bool: "value-truth", list: "value-numbers"}
NO_ENTRIES = {
    "add": "no-entries-to-add",
    "change": "no-entries-to-change",
    "remove": "no-entries-to-remove",
}
UNKNOWN_ID = {
    "add": "unknown-id-to-add-to",
    "change": "unknown-id-to-change",
    "remove": "unknown-id-to-remove",
}


class Layered(NamedTuple):
    """What some packs come to, before names and types are checked."""

    root: Node
    """Sections only. Each node has the location and the pack that last set it."""
    packs: tuple[Pack, ...]
    removals: tuple[Edit, ...]
    wordings: tuple[PackWordings, ...] = ()
    warnings: tuple[Diagnostic, ...] = ()


def layer(packs: Sequence[Pack], faults: FaultLog) -> Layered:
    """The merged tree, without whatever is at fault."""
    parsed = [parse(pack.path, pack.files) for pack in packs]
    for each in parsed:
        faults.include(each.faults)
    all_documents = [document for each in parsed for document in each.documents]
    edits_by_pack = [
        edits_of(pack, each.documents, all_documents, faults)
        for pack, each in zip(packs, parsed, strict=True)
    ]
    merger = _Merger(_empty_root(packs), faults)
    for pack, edits in zip(packs, edits_by_pack, strict=True):
        for edit in with_tables(pack, edits, merger.root, faults):
            merger.apply(edit)
            merger.check_limits(edit)
        apply_placements(merger.root, edits, faults)
    merger.report_conflicts()
    wordings = tuple(
        PackWordings(pack, language, node)
        for pack, each in zip(packs, parsed, strict=True)
        for language, node in each.wordings
    )
    root, warnings = translate_tree(validated(merger.root, faults), packs, wordings)
    return Layered(root, tuple(packs), tuple(merger.history.removals()), wordings, tuple(warnings))


def _empty_root(packs: Sequence[Pack]) -> Node:
    """It stands at the start of the last pack, where faults of the whole rules are then shown."""
    if not packs:
        return Node({}, Location(""))
    last = packs[-1]
    start = Location(str(last.files[0].path), 1) if last.files else Location("")
    return Node({}, start, last.name)


class _Merger:
    """Applies edits to a tree. Edits bring their own copies of nodes, so it works in place."""

    def __init__(self, root: Node, faults: FaultLog) -> None:
        self.root = root
        self.faults = faults
        self.history = EditHistory()
        self.disputed: list[Edit] = []
        """The edits that could not be applied, since another pack took away what they edit."""

    def apply(self, edit: Edit) -> None:
        siblings = self.map_holding(edit)
        if siblings is None:
            return
        if edit.verb == "add":
            self.add(edit, siblings)
        elif _is_field(edit.path):
            self.set_field(edit, siblings)
        elif edit.path[-1] not in siblings:
            self.missing(edit, edit.path, siblings)
        elif edit.verb == "remove":
            del siblings[edit.path[-1]]
            self.history.record(edit)
        else:
            self.set_value(edit, siblings)

    def check_limits(self, edit: Edit) -> None:
        """Stop at once, since validating thousands of entries would take seconds."""
        for limit, sections in LIMITED_SECTIONS.items():
            counts = (len(node.value) for section in sections if (node := self.root.get(section)))
            if edit.path[0] in sections and sum(counts) > limit.most:
                fault = Diagnostic("too-many-entries", id=edit.path[-1], limit=limit)
                self.faults.add(fault.at(edit.node.location))
                raise self.faults.error()

    def report_conflicts(self) -> None:
        for conflict in self.history.conflicts():
            self.faults.add(conflict)
        # Faults that name a disputed entry follow from its conflict, unless a later pack settled that.
        if self.faults.found:
            for edit in self.disputed:
                self.faults.note_dropped(edit.path[-1], edit.node)

    def map_holding(self, edit: Edit) -> dict[str, Node] | None:
        """The map for the edit's last key. A missing field is made on the way, but not an id."""
        entries: dict[str, Node] = self.root.value
        for length, key in enumerate(edit.path[:-1], 1):
            path = edit.path[:length]
            if key not in entries:
                if not _is_field(path):
                    self.missing(edit, path, entries)
                    return None
                entries[key] = Node({}, edit.node.location, edit.pack.name)
            if not isinstance(entries[key].value, dict):
                self.refuse(edit, Diagnostic(NO_ENTRIES[edit.verb], subject=describe(path)))
                return None
            entries = entries[key].value
        return entries

    def add(self, edit: Edit, siblings: dict[str, Node]) -> None:
        if taken := siblings.get(edit.path[-1]):
            fault = Diagnostic(
                "id-already-added",
                pack=edit.pack.name,
                entry=describe(edit.path),
                other_pack=taken.pack,
                other=taken.location,
            )
            self.refuse(edit, fault)
        else:
            self.put(edit, siblings)

    def set_field(self, edit: Edit, fields: dict[str, Node]) -> None:
        """Give a field of an entry its new value, or drop it if that is null."""
        entry_path, key = edit.path[:-1], edit.path[-1]
        shape = shape_at(entry_path)
        if edit.node.value is not None:
            self.put(edit, fields)
        elif shape and shape.requires(key):
            self.refuse(
                edit, Diagnostic("required-field-dropped", entry=describe(entry_path), key=key)
            )
        elif key in fields or self.history.is_disputed(edit.path, edit.pack):
            fields.pop(key, None)
            self.history.record(edit)
        else:
            fault = Diagnostic("no-field-to-drop", entry=describe(entry_path), key=key)
            self.refuse(edit, suggesting_id(fault, key, list(fields)))

    def set_value(self, edit: Edit, siblings: dict[str, Node]) -> None:
        """Replace a member of a map of plain values, such as a setting."""
        old, new = siblings[edit.path[-1]].value, edit.node.value
        must_keep_type = edit.path[0] == "settings" and type(old) in SETTING_TYPES
        if new is None:
            self.refuse(edit, Diagnostic("null-for-removal", entry=describe(edit.path)))
        elif must_keep_type and type(new) is not type(old):
            self.refuse(edit, _changed_type(edit.path[-1], old, new))
        else:
            self.put(edit, siblings)

    def put(self, edit: Edit, siblings: dict[str, Node]) -> None:
        siblings[edit.path[-1]] = edit.node
        self.history.record(edit)

    def missing(self, edit: Edit, path: Keys, siblings: dict[str, Node]) -> None:
        """Deal with an edit that needs the entry at `path`, which is not there."""
        if self.history.is_disputed(path, edit.pack):
            # It is reported as a conflict, unless a later pack settles it.
            self.history.record(edit)
            self.disputed.append(edit)
        elif not self.faults.may_have_dropped(path[-1]):
            self.refuse(edit, self.unknown_id(edit, path, siblings))

    def unknown_id(self, edit: Edit, path: Keys, siblings: dict[str, Node]) -> Diagnostic:
        removes_inside = edit.verb == "remove" and path != edit.path
        code = "unknown-id-to-remove-from" if removes_inside else UNKNOWN_ID[edit.verb]
        fault = Diagnostic(code, name=path[-1], map=describe(path[:-1]))
        for removal in self.history.removals():
            if removal.path == path:
                return fault.advising(
                    Message("removed-earlier", pack=removal.pack.name, other=removal.node.location)
                )
        return suggesting_id(fault, path[-1], list(siblings))

    def refuse(self, edit: Edit, fault: Diagnostic) -> None:
        self.faults.add(fault.at(edit.node.location))
        if edit.verb == "add":
            self.faults.note_dropped(edit.path[-1], edit.node)


def _is_field(path: Keys) -> bool:
    parent = shape_at(path[:-1])
    return bool(parent and parent.is_entry)


def _changed_type(setting: str, old: Any, new: Any) -> Diagnostic:
    expected = Message(SETTING_TYPES[type(old)])
    if isinstance(new, str | int):
        return Diagnostic(
            "setting-changes-type", id=setting, expected=expected, found=str(new).lower()
        )
    return Diagnostic("setting-changes-shape", id=setting, expected=expected)
