"""One pack: its files, and what they say of it."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from duel_dsl.diagnostics import Location
from duel_dsl.packs.lookup import shipped

FORMAT = 1


class PackFile(NamedTuple):
    path: Path
    content: bytes


class Header(NamedTuple):
    name: str
    description: str
    extends: tuple[tuple[str, Location], ...]


@dataclass(frozen=True, eq=False)
class Pack:
    path: Path
    """Its file or folder, which tells it from any other pack of the same name."""
    files: tuple[PackFile, ...]
    name: str
    description: str
    parents: tuple[Pack, ...]
    ancestors: frozenset[Pack]
    own: bool
    """Whether it lies in the project's own `rules` folder. In a checkout of this program, shipped packs do."""

    @property
    def shipped(self) -> bool:
        return self.path.is_relative_to(shipped("rules"))

    def builds_on(self, other: Pack) -> bool:
        return other is self or other in self.ancestors


def digest(path: Path, files: tuple[PackFile, ...]) -> bytes:
    hashes = [(str(file.path), hashlib.sha256(file.content).digest()) for file in files]
    return hashlib.sha256(ascii((str(path), hashes)).encode()).digest()
