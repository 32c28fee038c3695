"""One pack: its files, and what they say of it."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from duel_dsl.diagnostics import Location
from duel_dsl.packs.shipped import shipped

FORMAT = 1


class PackFile(NamedTuple):
    path: Path
    content: bytes
    is_stray: bool = False
    """Whether it only lies with the pack, and is not read. Its content is then left empty."""
    is_table: bool = False
    """Whether it is one that `cards-from` names."""


class Header(NamedTuple):
    name: str
    description: str
    extends: tuple[tuple[str, Location], ...]
    """Each name, and where it is written."""
    tables: tuple[tuple[str, Location], ...] = ()
    """The same for `cards-from`."""


@dataclass(eq=False)
class Pack:
    path: Path
    """Its file or folder, which tells it from any other pack of the same name."""
    files: tuple[PackFile, ...]
    """Its YAML files, its tables, then any stray files, so that caches notice when those come and go."""
    name: str
    description: str
    parents: tuple[Pack, ...] = field(repr=False)
    number: int
    """Its position among the packs that are loaded together, counted from 0."""
    own: bool
    """Whether it lies in the project's `rules` folder, as shipped packs do in a checkout."""
    ancestors: int = field(init=False, default=0)
    """One bit, by number, for each pack that it extends, directly or not. Sets of packs would
    take quadratic time and memory on a tall stack."""

    def __post_init__(self) -> None:
        for parent in self.parents:
            self.ancestors |= parent.bit | parent.ancestors

    @property
    def bit(self) -> int:
        return 1 << self.number

    @property
    def shipped(self) -> bool:
        return self.path.is_relative_to(shipped("rules"))

    def builds_on(self, other: Pack) -> bool:
        """Whether it is that pack, or extends it."""
        return other is self or bool(self.ancestors & other.bit)


def digest(path: Path, files: tuple[PackFile, ...]) -> bytes:
    """A hash of all that is read of one pack, to key caches by."""
    hashes = [(str(file.path), hashlib.sha256(file.content).digest()) for file in files]
    return hashlib.sha256(ascii((str(path), hashes)).encode()).digest()
