"""Finds the entries of layered packs by id, and writes them back as YAML."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from duel_dsl.diagnostics import Diagnostic, Text
from duel_dsl.errors import DuelError
from duel_dsl.messages import say
from duel_dsl.packs.schema.shapes import Keys, Shape, pack_schema
from duel_dsl.packs.tree import Node

LONGEST_INLINE_MAP = 70


class Excerpt(NamedTuple):
    """One entry of a layered tree, with the path that leads to it."""

    path: Keys
    node: Node

    @property
    def setters(self) -> list[str]:
        """The pack that added it, then any that changed or added to it."""
        return list(dict.fromkeys(node.pack for node in _nodes(self.node)))


def every_entry(root: Node) -> Iterator[Excerpt]:
    """All that has an id, at any depth, each before what it holds."""
    return _entries(root, Shape(pack_schema()), ())


def as_change(root: Node, id: str) -> str:
    """The entries with this id or dotted path, as a `change` that a pack can use as it stands."""
    entries, wanted = list(every_entry(root)), tuple(id.lower().split("."))
    found = {entry.path: entry for entry in entries if entry.path[-len(wanted) :] == wanted}
    if not found:
        known = {".".join(entry.path[-len(wanted) :]) for entry in entries}
        fault = Diagnostic("no-entry-with-id", name=id)
        raise DuelError(fault.suggesting(id, known))
    outermost = [
        entry
        for path, entry in found.items()
        if not any(path[:length] in found for length in range(len(path)))
    ]
    changes = {".".join(path[:-1]): {path[-1]: _as_change(node)} for path, node in outermost}
    origins = [
        say("entry-origin", location=entry.node.location, packs=entry.setters)
        for entry in outermost
    ]
    return "".join(f"# {origin}\n" for origin in origins) + _dumped({"change": changes})


def _as_change(node: Node) -> Any:
    """A change must give some field, so an entry that has none is shown with an empty text."""
    return {"text": ""} if node.value == {} else node.plain()


def _entries(node: Node, shape: Shape, path: Keys) -> Iterator[Excerpt]:
    for key, inner in node.children():
        inner_shape = shape.inner(key) or Shape({})
        # Of the maps of plain values, only sections and `also` are keyed by ids of their own.
        if shape.is_map and (inner_shape.is_entry or len(path) == 1 or path[-1] == "also"):
            yield Excerpt((*path, key), inner)
        yield from _entries(inner, inner_shape, (*path, key))


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for _, inner in node.children():
        yield from _nodes(inner)


class _Dumper(yaml.SafeDumper):
    """Writes a short map of plain values on one line, as the shipped packs do."""

    def represent_data(self, data: Any) -> yaml.Node:
        return super().represent_data(str(data) if isinstance(data, Text) else data)

    def represent_mapping(
        self, tag: str, mapping: Any, flow_style: bool | None = None
    ) -> yaml.MappingNode:
        is_flat = not any(isinstance(value, dict) for value in mapping.values())
        return super().represent_mapping(
            tag, mapping, is_flat and len(str(mapping)) < LONGEST_INLINE_MAP
        )


def _dumped(data: dict[str, Any]) -> str:
    return yaml.dump(
        data,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        width=1000,
        default_flow_style=None,
    )
