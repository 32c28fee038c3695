"""Entries of layered packs, found by id and written back as YAML."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from duel_dsl.errors import DuelError, did_you_mean
from duel_dsl.packs.fault_log import where
from duel_dsl.packs.schema.shapes import Keys, Shape, pack_schema
from duel_dsl.packs.tree import Node
from duel_dsl.text import listed, printable, quote


class Excerpt(NamedTuple):
    path: Keys
    node: Node

    @property
    def setters(self) -> list[str]:
        """The pack that added it, then any that changed or added to it."""
        return list(dict.fromkeys(node.pack for node in _nodes(self.node)))


def every_entry(root: Node) -> Iterator[Excerpt]:
    return _entries(root, Shape(pack_schema()), ())


def as_change(root: Node, id: str) -> str:
    """The entries with this id or dotted path, as a `change` that a pack can use as it stands."""
    entries, wanted = list(every_entry(root)), tuple(id.lower().split("."))
    found = {entry.path: entry for entry in entries if entry.path[-len(wanted) :] == wanted}
    outermost = [
        entry
        for path, entry in found.items()
        if not any(path[:n] in found for n in range(len(path)))
    ]
    if not outermost:
        known = {".".join(entry.path[-len(wanted) :]) for entry in entries}
        raise DuelError(f"These rules have no id {quote(id)}.{did_you_mean(id, known)}")
    changes = {".".join(path[:-1]): {path[-1]: _as_change(node)} for path, node in outermost}
    notes = [
        f"# {where(entry.node.location)}, set by {printable(listed(entry.setters, 'and'))}\n"
        for entry in outermost
    ]
    return "".join(notes) + _dumped({"change": changes})


def _as_change(node: Node) -> Any:
    """A change must give some field, so an entry that has none is shown with an empty text."""
    return {"text": ""} if node.value == {} else node.plain()


def _entries(node: Node, shape: Shape, path: Keys) -> Iterator[Excerpt]:
    for key, inner in node.value.items() if isinstance(node.value, dict) else ():
        inner_shape = shape.inner(key) or Shape({})
        if shape.is_map and (len(path) == 1 or inner_shape.is_entry or path[-1] == "also"):
            yield Excerpt((*path, key), inner)
        yield from _entries(inner, inner_shape, (*path, key))


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for inner in node.value.values() if isinstance(node.value, dict) else ():
        yield from _nodes(inner)


class _Dumper(yaml.SafeDumper):
    """Writes a short map of plain values on one line, as the shipped packs do."""

    def represent_mapping(
        self, tag: str, mapping: Any, flow_style: bool | None = None
    ) -> yaml.MappingNode:
        is_flat = not any(isinstance(value, dict) for value in mapping.values())
        return super().represent_mapping(tag, mapping, is_flat and len(str(mapping)) < 70)


def _dumped(data: dict[str, Any]) -> str:
    return yaml.dump(
        data,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        width=1000,
        default_flow_style=None,
    )
