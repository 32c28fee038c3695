"""Lists the packs that a `rules` folder holds."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from duel_dsl.cache import cached
from duel_dsl.errors import PackError
from duel_dsl.files import is_folder, listing_fault
from duel_dsl.packs import documents
from duel_dsl.packs.dependencies import read_files
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.lookup import candidates, files_of, name_of, nearest_rules, search_path
from duel_dsl.packs.pack import digest
from duel_dsl.packs.texts import description_in
from duel_dsl.packs.tree import Node


class ListedPack(NamedTuple):
    name: str
    """What it is looked up by."""
    path: Path
    description: str


def packs_in(root: Path) -> list[ListedPack]:
    """The packs under a `rules` folder. Every YAML file is in one, even a file at fault."""
    paths = list(candidates(root))
    folders = {path for path in paths if is_folder(path) and _is_one_pack(path, root)}
    files = {path for path in paths if not is_folder(path) and path.parent not in folders}
    return sorted(
        ListedPack(name_of(path, root), path, description_in(_documents_of(path)))
        for path in folders | files
    )


def packs_within_reach(folder: Path) -> list[ListedPack]:
    """The project's packs, then the shipped ones that those do not hide."""
    found: dict[str, ListedPack] = {}
    for root in search_path(folder):
        for pack in packs_in(root):
            found.setdefault(pack.name, pack)
    return list(found.values())


def pack_holding(file: Path) -> Path:
    """The pack that a YAML file is, or the folder of the one that it is a part of."""
    folder, root = file.parent, nearest_rules(file.parent)
    if root and folder != root and folder.is_relative_to(root):
        return folder if _is_one_pack(folder, root) else file
    return file


def _is_one_pack(folder: Path, root: Path) -> bool:
    """Whether a folder's files make one pack, or are each a pack. Their headers tell which."""
    if listing_fault(folder):
        return True
    files = files_of(folder)
    declared_names = {
        file: str(document.field("name", ""))
        for file in files
        for document in _documents_of(file)
        if document.get("format") or document.get("name")
    }
    if name_of(folder, root) in declared_names.values():
        return True
    if any(name in (file.stem, name_of(file, root)) for file, name in declared_names.items()):
        return False
    return len(files) > 1 and len(declared_names) <= 1


def _documents_of(path: Path) -> tuple[Node, ...]:
    """What can be parsed of a pack. Its faults are reported when it is loaded."""
    try:
        files = read_files(path, FaultLog())
        return cached("yaml", digest(path, files), lambda: documents.parse(path, files).documents)
    except PackError:
        return ()
