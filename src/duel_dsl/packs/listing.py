"""The packs that a `rules` folder holds."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from duel_dsl.errors import PackError
from duel_dsl.files import is_folder
from duel_dsl.packs.dependencies import read_files
from duel_dsl.packs.documents import parse
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.lookup import candidates, files_of, name_of, shelves_for
from duel_dsl.packs.tree import Node


class Listing(NamedTuple):
    name: str
    """What it is looked up by."""
    path: Path
    description: str


def packs_in(shelf: Path) -> list[Listing]:
    """Every YAML file is in one of these, so that a file at fault is not overlooked."""
    paths = list(candidates(shelf))
    folders = {path for path in paths if is_folder(path) and _is_one_pack(path, shelf)}
    files = {path for path in paths if not is_folder(path) and path.parent not in folders}
    return sorted(
        Listing(name_of(path, shelf), path, _description(path)) for path in folders | files
    )


def packs_within_reach(folder: Path) -> list[Listing]:
    """The project's packs, then the shipped ones that those do not shadow."""
    found: dict[str, Listing] = {}
    for shelf in shelves_for(folder):
        for listing in packs_in(shelf):
            found.setdefault(listing.name, listing)
    return list(found.values())


def _is_one_pack(folder: Path, shelf: Path) -> bool:
    """Or else it only gathers packs, as `house` does. The files' own headers tell which."""
    headed = {
        file: str(document.field("name", ""))
        for file in files_of(folder)
        for document in _documents(file)
        if document.get("format") or document.get("name")
    }
    if name_of(folder, shelf) in headed.values():
        return True
    if any(name in (file.stem, name_of(file, shelf)) for file, name in headed.items()):
        return False
    return len(headed) <= 1 < len(files_of(folder))


def _description(path: Path) -> str:
    return next(
        (
            str(document.field("description"))
            for document in _documents(path)
            if document.get("description")
        ),
        "",
    )


def _documents(path: Path) -> Iterator[Node]:
    with suppress(PackError):
        yield from parse(path, read_files(path, FaultLog())).documents
