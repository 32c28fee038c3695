"""Loading packs by name. With a warm cache, nothing here imports the YAML parser, the validator or the checker."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from duel_dsl.cache import cached
from duel_dsl.errors import PackError
from duel_dsl.packs.faults import Faults
from duel_dsl.packs.gathering import gather
from duel_dsl.packs.lookup import PackName, UnknownPack, seen_from, shipped
from duel_dsl.packs.pack import Pack, digest
from duel_dsl.packs.ruleset import Ruleset

if TYPE_CHECKING:
    from duel_dsl.packs.layers import Layered

__all__ = ["PackName", "UnknownPack", "added_to", "forget", "layer_packs", "load_rules", "shipped"]

_by_names: dict[tuple[PackName, ...], Ruleset | PackError] = {}
_by_fingerprint: dict[bytes, Ruleset] = {}


def load_rules(names: Sequence[PackName]) -> Ruleset:
    """The checked rules of these packs and all that they extend. The answer is remembered until `forget`."""
    key = tuple(PackName(name, folder.absolute()) for name, folder in names)
    if key not in _by_names:
        try:
            _by_names[key] = _load(key)
        except PackError as error:
            _by_names[key] = error
    outcome = _by_names[key]
    if isinstance(outcome, PackError):
        raise PackError(outcome.faults)
    return outcome


@lru_cache(maxsize=256)
def added_to(scenario_file: str, pack: PackName) -> PackName:
    """A pack that is added to every scenario, as this file would look it up."""
    return seen_from(pack, [Path(scenario_file).parent])


def forget() -> None:
    """Look at the files again on the next load."""
    added_to.cache_clear()
    _by_names.clear()
    _by_fingerprint.clear()


def layer_packs(names: Sequence[PackName]) -> Layered:
    """The merged tree of these packs, before its names and types are checked."""
    from duel_dsl.packs.layers import layer

    faults = Faults()
    layered = layer(gather(names, faults), faults)
    if faults.found:
        raise faults.error()
    return layered


def _load(names: Sequence[PackName]) -> Ruleset:
    faults = Faults()
    packs = gather(names, faults)
    fingerprint = _fingerprint(packs)

    def build() -> Ruleset:
        from duel_dsl.packs.checking import checked

        ruleset = checked(packs, faults)
        ruleset.packs = tuple(pack.name for pack in packs)
        ruleset.fingerprint = fingerprint
        return ruleset

    if faults.found:
        # The fingerprint knows nothing of a file that could not be read.
        return build()
    if fingerprint not in _by_fingerprint:
        _by_fingerprint[fingerprint] = cached("rules", fingerprint + _schema_bytes(), build)
    return _by_fingerprint[fingerprint]


def _fingerprint(packs: Sequence[Pack]) -> bytes:
    parts = [(digest(pack.path, pack.files), [packs.index(parent) for parent in pack.parents]) for pack in packs]
    return hashlib.sha256(repr(parts).encode()).digest()


def _schema_bytes() -> bytes:
    return (shipped("schemas") / "pack.schema.json").read_bytes()
