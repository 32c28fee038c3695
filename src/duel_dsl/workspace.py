"""A project's packs, loaded once and remembered until the files are looked at again."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from duel_dsl.cache import cached
from duel_dsl.errors import DuelError, PackError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.lowering import checking
from duel_dsl.packs import listing
from duel_dsl.packs.dependencies import gather
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.layers import merge
from duel_dsl.packs.lookup import PackName, seen_from, shipped
from duel_dsl.packs.pack import Pack, digest

if TYPE_CHECKING:
    from duel_dsl.packs.layers.merge import Layered

DEFAULT_PACK = "base"


class Workspace:
    """Owns all that is remembered of the user's files. Whatever is worked out from a ruleset is kept
    with that ruleset, so dropping a workspace drops it all.
    """

    def __init__(self) -> None:
        self._by_names: dict[tuple[PackName, ...], Ruleset | PackError] = {}
        self._by_fingerprint: dict[bytes, Ruleset] = {}
        self._layers: dict[tuple[PackName, ...], Layered] = {}
        self._added: dict[tuple[str, PackName], PackName] = {}

    def __reduce__(self) -> tuple[type[Workspace], tuple[()]]:
        """Another process looks at the files for itself."""
        return Workspace, ()

    def rules(self, names: Sequence[PackName]) -> Ruleset:
        """The checked rules of these packs and of all that they extend. Raises PackError."""
        key = _absolute(names)
        if key not in self._by_names:
            try:
                self._by_names[key] = self._load(key)
            except PackError as error:
                self._by_names[key] = error
        loaded = self._by_names[key]
        if isinstance(loaded, PackError):
            raise PackError(loaded.diagnostics)
        return loaded

    def layers(self, names: Sequence[PackName]) -> Layered:
        """The merged tree of these packs, before its names and types are checked."""
        key = _absolute(names)
        if key not in self._layers:
            faults = FaultLog()
            layered = merge.layer(gather(key, faults), faults)
            if faults.found:
                raise faults.error()
            self._layers[key] = layered
        return self._layers[key]

    def added_to(self, folder: str, pack: PackName) -> PackName:
        """A pack that is added to every scenario, as one in this folder would look it up."""
        if (folder, pack) not in self._added:
            self._added[folder, pack] = seen_from(pack, [Path(folder)])
        return self._added[folder, pack]

    def rules_within_reach(self, folder: Path) -> list[Ruleset]:
        """Each pack that can be named from a folder, alone. Those that do not load are left out."""
        rulesets = []
        for found in listing.packs_within_reach(folder):
            with suppress(DuelError):
                rulesets.append(self.rules([PackName(str(found.path), folder)]))
        return rulesets

    def _load(self, names: Sequence[PackName]) -> Ruleset:
        faults = FaultLog()
        packs = gather(names, faults)
        fingerprint = _fingerprint(packs)

        def build() -> Ruleset:
            ruleset = checking.checked(packs, faults)
            ruleset.packs = tuple(pack.name for pack in packs)
            ruleset.fingerprint = fingerprint
            return ruleset

        if faults.found:
            # The fingerprint knows nothing of a file that could not be read.
            return build()
        if fingerprint not in self._by_fingerprint:
            schema = (shipped("schemas") / "pack.schema.json").read_bytes()
            self._by_fingerprint[fingerprint] = cached("rules", fingerprint + schema, build)
        return self._by_fingerprint[fingerprint]


def _absolute(names: Sequence[PackName]) -> tuple[PackName, ...]:
    return tuple(PackName(name, folder.absolute()) for name, folder in names)


def _fingerprint(packs: Sequence[Pack]) -> bytes:
    parts = [
        (digest(pack.path, pack.files), [packs.index(parent) for parent in pack.parents])
        for pack in packs
    ]
    return hashlib.sha256(repr(parts).encode()).digest()


_shared = Workspace()


def load_rules(names: Sequence[PackName]) -> Ruleset:
    return _shared.rules(names)


def layer_packs(names: Sequence[PackName]) -> Layered:
    return Workspace().layers(names)


def added_to(file: str, pack: PackName) -> PackName:
    return _shared.added_to(str(Path(file).parent), pack)


def forget() -> None:
    global _shared
    _shared = Workspace()
