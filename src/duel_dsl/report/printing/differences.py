"""Compares the rules that some packs make with the rules that they start from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.layers.excerpts import every_entry
from duel_dsl.packs.layers.merge import Layered, layer
from duel_dsl.packs.lookup import PackName, search_path
from duel_dsl.packs.pack import Pack
from duel_dsl.packs.schema.shapes import PLACEMENTS, Keys
from duel_dsl.packs.tree import Node
from duel_dsl.workspace import Workspace

UNPLAYED = ("text", "unreachable", "name", "says", "tint", "letter", "stand-in", *PLACEMENTS)
"""The fields that make no difference to play, or are told in other ways."""


class Difference(NamedTuple):
    """One entry, as it was and as it is."""

    path: Keys
    old: Node | None
    new: Node | None
    inner: tuple[Difference, ...]
    """Those of the entries that lie within it."""
    fields: tuple[str, ...]
    """Its own fields that differ, other than its text."""

    @property
    def status(self) -> Literal["new", "changed", "removed"]:
        return "removed" if self.new is None else "changed" if self.old else "new"

    @property
    def node(self) -> Node:
        node = self.new or self.old
        assert node
        return node

    @property
    def text(self) -> str:
        text: str = self.node.field("text", "")
        return text

    @property
    def is_reworded(self) -> bool:
        """Whether the packs gave it a text of their own, which then tells the change."""
        old_text = self.old.field("text", "") if self.old else ""
        return self.new is not None and bool(self.text) and self.text != old_text


class Comparison:
    """The packs that were named, against all that they extend."""

    def __init__(self, names: Sequence[PackName], workspace: Workspace) -> None:
        self.after: Layered = workspace.layers(names)
        find = workspace.finder.find
        paths = {find(name, folder, search_path(folder)) for name, folder in names}
        self.named = [pack for pack in self.after.packs if pack.path in paths]
        if any(pack.parents for pack in self.named):
            # Whoever names the game beside its variant wants no copy of the game.
            self.named = [pack for pack in self.named if pack.parents]
        self.assumed: list[Pack] = [pack for pack in self.after.packs if pack not in self.named]
        """Those that the players are taken to own and to know."""
        # They may conflict until a named pack settles it, so their faults are no concern here.
        self.before = layer(self.assumed, FaultLog()).root
        self._inner_paths: dict[Keys, dict[Keys, None]] = {}
        for root in (self.after.root, self.before):
            paths_in_root = dict.fromkeys(entry.path for entry in every_entry(root))
            for path in paths_in_root:
                holders = (path[:end] for end in range(len(path) - 1, 0, -1))
                holder = next((each for each in holders if each in paths_in_root), ())
                self._inner_paths.setdefault(holder, {})[path] = None

    def differences(self, holder: Keys = ()) -> Iterator[Difference]:
        """Of the entries at the top, or of those within one."""
        for path in self._inner_paths.get(holder, ()):
            old, new = self.before.at(path), self.after.root.at(path)
            if (old and old.plain()) == (new and new.plain()) and (old is None) == (new is None):
                continue
            maps = {inner[len(path)] for inner in self._inner_paths.get(path, ())}
            keys = {key: None for node in (new, old) if node for key, _ in node.children()}
            fields = tuple(
                key
                for key in keys
                if key not in (*UNPLAYED, *maps)
                and (old and old.field(key)) != (new and new.field(key))
            )
            yield Difference(path, old, new, tuple(self.differences(path)), fields)
