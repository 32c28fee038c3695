"""What a pack does to the rules under it, as a list of single edits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from duel_dsl import limits
from duel_dsl.errors import did_you_mean
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.pack import Pack
from duel_dsl.packs.schema.shapes import (
    HEADER,
    Keys,
    Shape,
    describe,
    sections,
    sentence,
    shape_at,
    unknown_key,
)
from duel_dsl.packs.schema.validation import lose
from duel_dsl.packs.tree import Node
from duel_dsl.text import quote

Verb = Literal["remove", "add", "change"]
VERBS: tuple[Verb, ...] = ("remove", "add", "change")
"""In this order, a pack can remove an id and add it anew, and change what it has added."""


class Edit(NamedTuple):
    verb: Verb
    path: Keys
    """An entry to add or remove, or a field or setting to change."""
    node: Node
    """The new value; None for what is removed or dropped."""
    pack: Pack


def edits_of(
    pack: Pack, documents: Iterable[Node], everything: list[Node], faults: FaultLog
) -> list[Edit]:
    """`everything` is the documents of all the packs, and serves only to suggest a section."""
    reader = _EditReader(pack, everything, faults)
    edits = [edit for document in documents for edit in reader.document(document)]
    return sorted(edits, key=lambda edit: (VERBS.index(edit.verb), _rank(edit)))


def _rank(edit: Edit) -> int:
    """An entry is added before what goes inside it, and removed after."""
    return -len(edit.path) if edit.verb == "remove" else len(edit.path)


class _EditReader:
    def __init__(self, pack: Pack, everything: list[Node], faults: FaultLog) -> None:
        self.pack = pack
        self.everything = everything
        self.faults = faults

    def document(self, document: Node) -> Iterator[Edit]:
        for key, node in document.value.items():
            if key == "change":
                for path, inner in self.paths(self.members((key,), node), nearby=()):
                    yield from self.changes(path, inner)
            elif key == "remove":
                for path, inner in self.paths(self.members((key,), node), nearby=()):
                    yield from self.removals(path, inner)
            elif key not in HEADER:
                for path, inner in self.paths([(key, node)], nearby=(*HEADER, "change", "remove")):
                    yield from self.additions(path, inner)

    def paths(
        self, members: Iterable[tuple[str, Node]], nearby: Keys
    ) -> Iterator[tuple[Keys, Node]]:
        for key, node in members:
            path = tuple(key.split("."))
            if len(path) + node.depth() > limits.NESTING.most:
                self.refuse(key, node, f"{quote(key)} passes {limits.NESTING}.")
            elif path[0] not in sections():
                self.unknown_section(path[0], node, nearby)
            elif shape_at(path) is None:
                known = next(
                    length for length in range(len(path), 0, -1) if shape_at(path[:length])
                )
                self.refuse(key, node, unknown_key(path[:known], path[known]))
            else:
                yield path, node

    def unknown_section(self, key: str, node: Node, nearby: Keys) -> None:
        homes = (
            name for name in sections() for document in self.everything if document.at((name, key))
        )
        if home := next(homes, None):
            advice = f"To alter it, indent it under '{home}:', and that under 'change:'."
            self.refuse(
                key, node, f"{quote(key)} is not a section, but one of the {home}. {advice}"
            )
            return
        suggestion = did_you_mean(key, [*sections(), *nearby])
        advice = (
            suggestion
            or f" Is it indented under its section? The sections are {', '.join(sections())}."
        )
        self.refuse(key, node, f"There is no section {quote(key)}.{advice}")
        self.faults.incomplete |= "'extends'" in suggestion

    def additions(self, path: Keys, node: Node) -> Iterator[Edit]:
        if _opens_a_map(path, node):
            yield from (
                self.edit("add", (*path, key), inner) for key, inner in self.members(path, node)
            )
        elif _shape(path[:-1]).is_map:
            yield self.edit("add", path, node)
        else:
            self.refuse(
                path[-1],
                node,
                f"Nothing can be added to {describe(path)}. Give it whole, under 'change'.",
            )

    def changes(self, path: Keys, node: Node) -> Iterator[Edit]:
        if _opens_a_map(path, node):
            for key, inner in self.members(path, node):
                yield from self.changes((*path, key), inner)
        elif _shape(path).is_entry and _shape(path[:-1]).is_map:
            yield from self.field_changes(path, node)
        else:
            yield self.edit("change", path, node)

    def field_changes(self, path: Keys, node: Node) -> Iterator[Edit]:
        shape = _shape(path)
        if not isinstance(node.value, dict) or not node.value:
            example = f"{quote(path[-1])[1:-1]}: {{{shape.fields[0]}: …}}"
            self.faults.add(
                node.location, f"Say which fields of {describe(path)} to change, as in '{example}'."
            )
            return
        for key, inner in node.value.items():
            if shape.inner(key):
                yield self.edit("change", (*path, key), inner)
            else:
                self.refuse(key, inner, unknown_key(path, key))

    def removals(self, path: Keys, node: Node) -> Iterator[Edit]:
        items = [node] if isinstance(node.value, str) else node.value
        if not _shape(path).is_map:
            self.faults.add(node.location, _cannot_remove_from(path))
        elif items and not (
            isinstance(items, list) and all(isinstance(item.value, str) for item in items)
        ):
            self.faults.add(
                node.location,
                f"List the ids to remove from {describe(path)} in brackets: [one, other].",
            )
        else:
            yield from (
                self.edit("remove", (*path, item.value), Node(None, item.location))
                for item in items or ()
            )

    def members(self, path: Keys, node: Node) -> list[tuple[str, Node]]:
        if isinstance(node.value, dict):
            return list(node.value.items())
        form = {"remove": "SECTION: [ID, ID]", "change": "SECTION:"}.get(path[0], "ID: …")
        advice = (
            "a space after the colon"
            if ":" in str(node.value)[:100] and not node.depth()
            else "no dash"
        )
        message = (
            f"Under {describe(path)}, indent each entry on its own line as '{form}', with {advice}."
        )
        self.faults.add_gap(node.location, message)
        return []

    def edit(self, verb: Verb, path: Keys, node: Node) -> Edit:
        return Edit(verb, path, _signed(node, self.pack.name), self.pack)

    def refuse(self, key: str, node: Node, message: str) -> None:
        self.faults.add(node.location, message)
        lose(key, node, self.faults)


def _opens_a_map(path: Keys, node: Node) -> bool:
    """A section always does. A field may be a map on one card and a number on another, so its value decides."""
    return _shape(path).is_map and (len(path) == 1 or isinstance(node.value, dict))


def _cannot_remove_from(path: Keys) -> str:
    if _shape(path[:-1]).is_map:
        return (
            f"To remove {describe(path)}, write {quote('.'.join(path[:-1]) + f': [{path[-1]}]')}."
        )
    return sentence(
        f"{describe(path)} has no entries to remove. Give it whole, or as null, under 'change'."
    )


def _shape(path: Keys) -> Shape:
    return shape_at(path) or Shape({})


def _signed(node: Node, pack: str) -> Node:
    """A copy that names its pack, and shares nothing with the parsed file."""
    value = node.value
    if isinstance(value, dict):
        value = {key: _signed(inner, pack) for key, inner in value.items()}
    elif isinstance(value, list):
        value = [_signed(inner, pack) for inner in value]
    return Node(value, node.location, pack)
