"""Reads what a pack does to the rules under it, as a list of single edits."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.pack import Pack
from duel_dsl.packs.schema.descriptions import describe, unknown_key
from duel_dsl.packs.schema.shapes import HEADER, PLAYERS, WORDINGS, Keys, Shape, sections, shape_at
from duel_dsl.packs.tables.files import TABLE_ENDINGS
from duel_dsl.packs.tables.reading import cards_in
from duel_dsl.packs.tree import Node
from duel_dsl.text import shortened

EditKind = Literal["remove", "add", "change"]
EDIT_KINDS: tuple[EditKind, ...] = ("remove", "add", "change")
"""In this order, a pack can remove an id and add it anew, and change what it has added."""

OTHER_TOP_LEVEL_KEYS = (*HEADER, PLAYERS, WORDINGS, "change", "remove")


class Edit(NamedTuple):
    verb: EditKind
    path: Keys
    """An entry to add or remove, or a field or setting to change."""
    node: Node
    """The new value. It holds None for what is removed or dropped."""
    pack: Pack


def edits_of(
    pack: Pack, documents: Iterable[Node], all_documents: list[Node], faults: FaultLog
) -> list[Edit]:
    """A pack's edits, in the order in which they apply.

    The documents of all the packs serve only to say in which section a misplaced id belongs.
    """
    reader = _EditReader(pack, all_documents, faults)
    edits = [edit for document in documents for edit in reader.document(document)]
    return sorted(edits, key=_order)


def with_tables(pack: Pack, edits: list[Edit], root: Node, faults: FaultLog) -> Iterator[Edit]:
    """The edits, with one for each card in the pack's tables. Apply each to `root` as it comes.

    A table is read by the card types and tokens as the pack leaves them, so its cards come last.
    """
    tables = [file for file in pack.files if file.is_table]
    if not tables:
        yield from edits
        return
    yield from (edit for edit in edits if edit.path[0] != "cards")
    of_cards = [edit for edit in edits if edit.path[0] == "cards"]
    for file in tables:
        for id, node in cards_in(file, root, faults):
            of_cards.append(Edit("add", ("cards", id), _copied(node, pack.name), pack))
    yield from sorted(of_cards, key=_order)


def _order(edit: Edit) -> tuple[int, int]:
    """An entry is added before what goes inside it, and removed after."""
    depth = len(edit.path)
    return EDIT_KINDS.index(edit.verb), -depth if edit.verb == "remove" else depth


class _EditReader:
    def __init__(self, pack: Pack, all_documents: list[Node], faults: FaultLog) -> None:
        self.pack = pack
        self.all_documents = all_documents
        self.faults = faults

    def document(self, document: Node) -> Iterator[Edit]:
        for key, node in document.children():
            if key in ("change", "remove"):
                read = self.changes if key == "change" else self.removals
                for dotted, inner in self.members((key,), node):
                    if (key, dotted) == ("change", PLAYERS):
                        yield self.edit("change", (PLAYERS,), inner)
                    elif path := self.path(dotted, inner, other_keys=()):
                        yield from read(path, inner)
            elif key == PLAYERS:
                yield self.edit("change", (PLAYERS,), node)
            elif key not in (*HEADER, WORDINGS) and (
                path := self.path(key, node, OTHER_TOP_LEVEL_KEYS)
            ):
                yield from self.additions(path, node)

    def path(self, key: str, node: Node, other_keys: Keys) -> Keys | None:
        """The path that a section's name or a dotted key spells, unless it leads nowhere."""
        path = tuple(key.split("."))
        if len(path) + node.depth() > limits.NESTING.most:
            self.refuse(key, node, Diagnostic("path-too-deep", path=key, limit=limits.NESTING))
        elif path[0] not in sections():
            self.refuse(path[0], node, self.unknown_section(path[0], other_keys))
        elif shape_at(path) is None:
            wrong = next(at for at in range(len(path)) if shape_at(path[: at + 1]) is None)
            self.refuse(key, node, unknown_key(path[:wrong], path[wrong]))
        else:
            return path
        return None

    def unknown_section(self, key: str, other_keys: Keys) -> Diagnostic:
        for section in sections():
            if any(document.at((section, key)) for document in self.all_documents):
                return Diagnostic("id-without-section", id=key, section=section)
        listing = Message("sections-are", sections=sections())
        fault = Diagnostic("unknown-section", name=key)
        fault = fault.suggesting(key, [*sections(), *other_keys], otherwise=listing)
        # With `extends` misspelt, all that the pack meant to build on is missing.
        self.faults.incomplete |= any(fix.new == "extends" for fix in fault.fixes)
        return fault

    def additions(self, path: Keys, node: Node) -> Iterator[Edit]:
        if _lists_members(path, node):
            for key, inner in self.members(path, node):
                yield self.edit("add", (*path, key), inner)
        elif _shape(path[:-1]).is_map:
            yield self.edit("add", path, node)
        else:
            self.refuse(path[-1], node, Diagnostic("cannot-add-to-field", field=describe(path)))

    def changes(self, path: Keys, node: Node) -> Iterator[Edit]:
        if _lists_members(path, node):
            for key, inner in self.members(path, node):
                yield from self.changes((*path, key), inner)
        elif _shape(path).is_entry and _shape(path[:-1]).is_map:
            yield from self.field_changes(path, node)
        else:
            yield self.edit("change", path, node)

    def field_changes(self, path: Keys, node: Node) -> Iterator[Edit]:
        shape = _shape(path)
        if not isinstance(node.value, dict) or not node.value:
            fault = Diagnostic(
                "change-without-fields",
                entry=describe(path),
                id=shortened(path[-1]),
                key=shape.fields[0],
            )
            self.faults.add(fault.at(node.location))
        for key, inner in node.children():
            if shape.inner(key):
                yield self.edit("change", (*path, key), inner)
            else:
                self.refuse(key, inner, unknown_key(path, key))

    def removals(self, path: Keys, node: Node) -> Iterator[Edit]:
        # One id needs no brackets, and a blank value removes nothing.
        is_one_id = isinstance(node.value, str) and not re.search("[ ,]", node.value)
        items = [node] if is_one_id else node.value or []
        if not _shape(path).is_map:
            self.faults.add(_cannot_remove_from(path).at(node.location))
        elif isinstance(items, list) and all(isinstance(item.value, str) for item in items):
            for item in items:
                yield self.edit("remove", (*path, item.value), Node(None, item.location))
        else:
            fault = Diagnostic("removal-not-a-list", map=describe(path))
            self.faults.add(fault.at(node.location))

    def members(self, path: Keys, node: Node) -> Iterator[tuple[str, Node]]:
        """The entries of what must be a map."""
        if not isinstance(node.value, dict):
            self.faults.add_fatal(_not_a_map(path, node).at(node.location))
        return node.children()

    def edit(self, verb: EditKind, path: Keys, node: Node) -> Edit:
        return Edit(verb, path, _copied(node, self.pack.name), self.pack)

    def refuse(self, key: str, node: Node, fault: Diagnostic) -> None:
        self.faults.add(fault.at(node.location))
        self.faults.note_dropped(key, node)


def _lists_members(path: Keys, node: Node) -> bool:
    """Whether the node holds members of the map at `path`, which are each an edit of their own.

    A section always does. A field may be a map on one card and a number on another, so there the
    value decides.
    """
    return _shape(path).is_map and (len(path) == 1 or isinstance(node.value, dict))


def _not_a_map(path: Keys, node: Node) -> Diagnostic:
    if path == ("cards",) and str(node.value).endswith(TABLE_ENDINGS):
        return Diagnostic("table-under-cards", name=node.value)
    if path[0] == "remove":
        form = Message("form-of-removal")
    elif path[0] == "change":
        form = Message("form-of-change")
    else:
        form = Message("form-of-entry")
    if isinstance(node.value, str) and ":" in node.value:
        return Diagnostic("entries-without-space", map=describe(path), form=form)
    if isinstance(node.value, list):
        return Diagnostic("entries-with-dashes", map=describe(path), form=form)
    return Diagnostic("entries-without-colon", map=describe(path), form=form)


def _cannot_remove_from(path: Keys) -> Diagnostic:
    if _shape(path[:-1]).is_map:
        line = f"{'.'.join(path[:-1])}: [{path[-1]}]"
        return Diagnostic("removal-by-path", entry=describe(path), line=line)
    return Diagnostic("cannot-remove-from-field", field=describe(path))


def _shape(path: Keys) -> Shape:
    """The shape at a path, taking an unknown one for a plain value."""
    return shape_at(path) or Shape({})


def _copied(node: Node, pack: str) -> Node:
    """A copy that names its pack, and shares nothing with the parsed file."""
    value = node.value
    if isinstance(value, dict):
        value = {key: _copied(inner, pack) for key, inner in value.items()}
    elif isinstance(value, list):
        value = [_copied(inner, pack) for inner in value]
    return Node(value, node.location, pack)
