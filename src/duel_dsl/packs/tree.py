"""YAML data that remembers where it was written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from duel_dsl.diagnostics import Location


@dataclass(frozen=True, slots=True)
class Node:
    """A dict of nodes by key, a list of nodes, text, a whole number, a truth value or None.

    Nodes are shared between packs and their layered result, so they are replaced and never edited.
    """

    value: Any
    location: Location
    """Where its key stands; for an item of a list, where the item does."""
    pack: str = ""
    """The name of the pack that set it, once packs have been layered."""

    def get(self, key: str) -> Node | None:
        found: Node | None = self.value.get(key) if isinstance(self.value, dict) else None
        return found

    def at(self, path: Iterable[str]) -> Node | None:
        """What lies under each key in turn."""
        node: Node | None = self
        for key in path:
            node = node and node.get(key)
        return node

    def children(self) -> Iterator[tuple[str, Node]]:
        """Its own keys and their nodes, if it is a map."""
        return iter(self.value.items() if isinstance(self.value, dict) else ())

    def entries(self, key: str) -> Iterator[tuple[str, Node]]:
        """The entries of the map under `key`, if there is one."""
        inner = self.get(key)
        return inner.children() if inner else iter(())

    def items(self, key: str) -> list[Node]:
        """The items of the list under `key`, if there is one."""
        inner = self.get(key)
        return inner.value if inner and isinstance(inner.value, list) else []

    def field(self, key: str, default: Any = None) -> Any:
        """The plain value under `key`."""
        inner = self.get(key)
        return default if inner is None else inner.plain()

    def depth(self) -> int:
        """How many maps and lists lie within each other here."""
        if not isinstance(self.value, dict | list):
            return 0
        inner = self.value.values() if isinstance(self.value, dict) else self.value
        return 1 + max((node.depth() for node in inner), default=0)

    def plain(self) -> Any:
        """The value as ordinary dicts and lists, with no locations."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value
