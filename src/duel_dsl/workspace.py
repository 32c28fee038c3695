"""A project's packs, loaded once and remembered until the files are looked at again."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from duel_dsl.cache import cached
from duel_dsl.errors import DuelError, PackError
from duel_dsl.files import expanded, is_folder
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.lowering import checking
from duel_dsl.packs import listing
from duel_dsl.packs.dependencies import gather
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.layers import merge
from duel_dsl.packs.lookup import PackFinder, PackName, UnknownPack, search_path
from duel_dsl.packs.pack import Pack, digest
from duel_dsl.packs.shipped import shipped
from duel_dsl.packs.tree import Node

DEFAULT_PACK = "base"
KEPT_RULESETS = 32
"""How many of those that were used last outlive `look_again`."""


class Workspace:
    """Owns all that is remembered of the user's files. Whatever is worked out from a ruleset is kept
    with that ruleset, so dropping a workspace drops it all.
    """

    def __init__(self) -> None:
        self.finder = PackFinder()
        self._by_names: dict[tuple[PackName, ...], Ruleset | PackError] = {}
        self._by_fingerprint: dict[bytes, Ruleset | PackError] = {}
        self._layers: dict[tuple[PackName, ...], merge.Layered] = {}
        self._packs: dict[tuple[PackName, ...], tuple[Pack, ...]] = {}
        self._trees: dict[tuple[PackName, ...], Node] = {}
        self._added: dict[tuple[str, PackName], PackName] = {}

    def __reduce__(self) -> tuple[type[Workspace], tuple[()]]:
        """Another process looks at the files for itself."""
        return Workspace, ()

    def look_again(self) -> None:
        """Read the files afresh when they are next needed. Packs that are unchanged keep their rules."""
        self.finder = PackFinder()
        self._by_names, self._layers, self._added = {}, {}, {}
        self._packs, self._trees = {}, {}
        self._by_fingerprint = dict(list(self._by_fingerprint.items())[-KEPT_RULESETS:])

    def pack_names(self, arguments: Iterable[str], folder: Path | None = None) -> list[PackName]:
        """The packs that a command line names. An argument is a path, or names between commas."""
        folder = folder or Path.cwd()
        names = (
            name.strip()
            for argument in expanded(arguments)
            for name in ([argument] if os.path.lexists(argument) else argument.split(","))
        )
        return [PackName(self._name_or_path(name, folder), folder) for name in names]

    def has_pack(self, name: str, folder: Path) -> bool:
        try:
            self.finder.find(name, folder, search_path(folder))
        except UnknownPack:
            return False
        return True

    def rules(self, names: Sequence[PackName]) -> Ruleset:
        """The checked rules of these packs and of all that they extend. Raises PackError."""
        key = _absolute(names)
        if (loaded := self._by_names.get(key)) is None:
            try:
                loaded = self._load(key)
            except PackError as error:
                loaded = error
            self._by_names[key] = loaded
        if isinstance(loaded, PackError):
            raise PackError(loaded.diagnostics)
        return loaded

    def layers(self, names: Sequence[PackName]) -> merge.Layered:
        """The merged tree of these packs, before its names and types are checked."""
        key = _absolute(names)
        if key not in self._layers:
            faults = FaultLog()
            layered = merge.layer(gather(key, faults, self.finder), faults)
            if faults.found:
                raise faults.error()
            self._layers[key] = layered
        return self._layers[key]

    def packs(self, names: Sequence[PackName]) -> tuple[Pack, ...]:
        """These packs and all that they extend, each after those that it builds on."""
        key = _absolute(names)
        if key not in self._packs:
            faults = FaultLog()
            packs = gather(key, faults, self.finder)
            if faults.found:
                raise faults.error()
            self._packs[key] = packs
        return self._packs[key]

    def tree(self, names: Sequence[PackName]) -> Node:
        """The root of their `layers`. With a warm cache, it takes no YAML parser to get it."""
        key = _absolute(names)
        if key not in self._trees:
            content = _cache_key(self.packs(names))
            self._trees[key] = cached("tree", content, lambda: self.layers(names).root)
        return self._trees[key]

    def added_to(self, folder: str, pack: PackName) -> PackName:
        """A pack that is added to every scenario, as one in this folder would look it up."""
        if (folder, pack) not in self._added:
            self._added[folder, pack] = self.finder.seen_from(pack, [Path(folder)])
        return self._added[folder, pack]

    def rules_within_reach(self, folder: Path) -> list[Ruleset]:
        """Each pack that can be named from a folder, alone. Those that do not load are left out."""
        rulesets = []
        for found in listing.packs_within_reach(folder):
            with suppress(DuelError):
                rulesets.append(self.rules([PackName(str(found.path), folder)]))
        return rulesets

    def _name_or_path(self, text: str, folder: Path) -> str:
        """A folder can be given as the shell completes it, but a pack's name comes first."""
        is_a_path = text and is_folder(folder / text) and not self.has_pack(text, folder)
        return f"./{text}" if is_a_path else text

    def _load(self, names: Sequence[PackName]) -> Ruleset | PackError:
        faults = FaultLog()
        packs = self._packs.get(tuple(names)) or gather(names, faults, self.finder)
        fingerprint = _fingerprint(packs)

        def build() -> Ruleset:
            ruleset = checking.checked(packs, faults)
            ruleset.fingerprint = fingerprint
            return ruleset

        if faults.found:
            # The fingerprint knows nothing of a file that could not be read.
            return build()
        if (loaded := self._by_fingerprint.pop(fingerprint, None)) is None:
            try:
                loaded = cached("rules", _cache_key(packs), build)
            except PackError as error:
                loaded = error
        self._by_fingerprint[fingerprint] = loaded
        return loaded


def _absolute(names: Sequence[PackName]) -> tuple[PackName, ...]:
    return tuple(PackName(name, folder.absolute()) for name, folder in names)


def _cache_key(packs: Sequence[Pack]) -> bytes:
    return _fingerprint(packs) + (shipped("schemas") / "pack.schema.json").read_bytes()


def _fingerprint(packs: Sequence[Pack]) -> bytes:
    parts = [
        (digest(pack.path, pack.files), [packs.index(parent) for parent in pack.parents])
        for pack in packs
    ]
    return hashlib.sha256(repr(parts).encode()).digest()
