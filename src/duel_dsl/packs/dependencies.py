"""Follows `extends` to every pack that is needed.

This runs on every start, so that a change to any file is noticed. With a warm cache it parses no
YAML, and must not touch `documents`, whose imports are slow.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from duel_dsl import limits
from duel_dsl.cache import cached
from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.files import UnreadableFile, is_folder, read_bytes
from duel_dsl.packs import documents
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.lookup import (
    PackFinder,
    PackName,
    UnknownPack,
    files_of,
    name_of,
    nearest_rules,
    search_path,
)
from duel_dsl.packs.pack import Header, Pack, PackFile, digest
from duel_dsl.packs.tables.files import TABLE_ENDINGS, path_of, read_tables


def gather(
    names: Sequence[PackName], faults: FaultLog, finder: PackFinder | None = None
) -> tuple[Pack, ...]:
    """These packs and all that they extend, each once and after those that it builds on."""
    collector = _Collector([name.folder for name in names], faults, finder or PackFinder())
    for name, folder in names:
        collector.visit(collector.finder.find(name, folder, search_path(folder)), children=())
    return tuple(collector.packs.values())


def read_files(path: Path, faults: FaultLog) -> tuple[PackFile, ...]:
    """Those of a pack's files that can be read, or none if together they are too large."""
    files: list[PackFile] = []
    limit, size = limits.PACK_FILE_SIZE, 0
    for file in files_of(path):
        try:
            content = read_bytes(file, limit)
        except UnreadableFile as error:
            faults.add_fatal(error.diagnostic)
            continue
        files.append(PackFile(file, content))
        size += len(content)
        if size > limit.most:
            faults.add_fatal(Diagnostic("pack-too-large", limit=limit).at(Location(str(file), 1)))
            return ()
    return tuple(files)


def _header_of(path: Path, files: tuple[PackFile, ...]) -> Header:
    return cached("header", digest(path, files), lambda: documents.parse(path, files).header)


def _tables_of(header: Header) -> list[Path]:
    return [path_of(name, location) for name, location in header.tables]


class _Collector:
    """Walks `extends` depth first, and keeps the packs in the order in which it finishes them."""

    def __init__(self, folders: list[Path], faults: FaultLog, finder: PackFinder) -> None:
        self.finder = finder
        self.roots = search_path(*folders)
        self.own_roots = set(filter(None, map(nearest_rules, set(folders))))
        self.faults = faults
        self.packs: dict[Path, Pack] = {}

    def visit(self, path: Path, children: tuple[Path, ...]) -> Pack:
        """The pack at a path, which was reached through the `extends` of these children."""
        if path in self.packs:
            return self.packs[path]
        files = read_files(path, self.faults)
        header = _header_of(path, files)
        if files:
            files += (*read_tables(header, self.faults), *self.stray_files(path, header))
        parents = [
            parent
            for name, location in header.extends
            if (parent := self.parent(name, location, (*children, path)))
        ]
        self.packs[path] = Pack(
            path,
            files,
            header.name,
            header.description,
            tuple(parents),
            number=len(self.packs),
            own=any(map(path.is_relative_to, self.own_roots)),
        )
        return self.packs[path]

    def stray_files(self, path: Path, header: Header) -> list[PackFile]:
        """The data files beside a pack that neither it nor a pack in the same folder names."""
        found = [file for file in self.finder.stray_files(path) if file not in _tables_of(header)]
        if not is_folder(path) and any(file.suffix.lower() in TABLE_ENDINGS for file in found):
            for neighbour in files_of(path.parent):
                named = _tables_of(_header_of(neighbour, read_files(neighbour, FaultLog())))
                found = [file for file in found if file not in named]
        return [PackFile(file, b"", is_stray=True) for file in found]

    def parent(self, name: str, location: Location, children: tuple[Path, ...]) -> Pack | None:
        """The pack that the last of the children extends by this name, unless that is a fault."""
        folder = Path(location.file).parent
        # A pack that was named by its path may need its neighbours in another project.
        roots = list(dict.fromkeys([*self.roots, *search_path(folder)]))
        try:
            path = self.finder.find(name, folder, roots, child=children[-1])
        except UnknownPack as error:
            self.faults.add_fatal(error.diagnostic.at(location))
            return None
        if path in children:
            fault = _circle(children[children.index(path) :])
        elif len(children) >= limits.NESTING.most:
            fault = Diagnostic("extends-too-deep", limit=limits.NESTING)
        else:
            return self.visit(path, children)
        self.faults.add_fatal(fault.at(location))
        return None


def _circle(packs: tuple[Path, ...]) -> Diagnostic:
    """The fault of packs that each extend the next, while the last extends the first."""
    chain = Message("pack-name", name=name_of(packs[0]))
    for pack in reversed(packs):
        chain = Message("extends-link", name=name_of(pack), parent=chain)
    return Diagnostic("circular-extends", chain=chain)
