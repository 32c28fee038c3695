"""Following `extends` to every pack that is needed, each once and after those that it builds on."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from duel_dsl import limits
from duel_dsl.cache import cached
from duel_dsl.diagnostics import Location
from duel_dsl.files import UnreadableFile, read_bytes
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.lookup import (
    PackName,
    UnknownPack,
    files_of,
    find,
    name_of,
    nearest_rules,
    shelves_for,
    shipped,
)
from duel_dsl.packs.pack import Header, Pack, PackFile, digest
from duel_dsl.text import quote


def gather(names: Sequence[PackName], faults: FaultLog) -> tuple[Pack, ...]:
    gatherer = _Gatherer([name.folder for name in names], faults)
    for name, folder in names:
        gatherer.visit(find(name, folder, shelves_for(folder)), trail=())
    return tuple(gatherer.packs.values())


def read_files(path: Path, faults: FaultLog) -> tuple[PackFile, ...]:
    files: list[PackFile] = []
    size = 0
    for file in files_of(path):
        try:
            files.append(PackFile(file, read_bytes(file, limits.PACK_FILE_SIZE)))
        except UnreadableFile as error:
            faults.add_gap(Location(str(file), 1), str(error))
            continue
        size += len(files[-1].content)
        if size > limits.PACK_FILE_SIZE.most:
            faults.add_gap(
                Location(str(file), 1),
                f"Together, the files of this pack pass {limits.PACK_FILE_SIZE}.",
            )
            return ()
    return tuple(files)


def header_of(path: Path, files: tuple[PackFile, ...]) -> Header:
    """Cached by itself, so that a warm start can follow `extends` afresh without parsing any YAML."""

    def parse_header() -> Header:
        from duel_dsl.packs.documents import parse

        return parse(path, files).header

    return cached("header", digest(path, files), parse_header)


class _Gatherer:
    def __init__(self, folders: list[Path], faults: FaultLog) -> None:
        self.shelves = shelves_for(*folders)
        self.own_shelves = [shelf for shelf in map(nearest_rules, folders) if shelf]
        self.faults = faults
        self.packs: dict[Path, Pack] = {}

    def visit(self, path: Path, trail: tuple[Path, ...]) -> Pack:
        if path not in self.packs:
            files = read_files(path, self.faults)
            name, description, extends = header_of(path, files)
            parents = tuple(
                filter(None, (self.parent(*named, (*trail, path)) for named in extends))
            )
            ancestors = frozenset(parents).union(*(parent.ancestors for parent in parents))
            own = any(map(path.is_relative_to, self.own_shelves))
            self.packs[path] = Pack(path, files, name, description, parents, ancestors, own)
        return self.packs[path]

    def parent(self, name: str, location: Location, trail: tuple[Path, ...]) -> Pack | None:
        folder = Path(location.file).parent
        # A pack that was named by its path may come from another project, and need its neighbours there.
        shelves = list(dict.fromkeys([*self.shelves, nearest_rules(folder) or shipped("rules")]))
        try:
            path = find(name, folder, shelves, asker=trail[-1])
        except UnknownPack as error:
            self.faults.add_gap(location, str(error))
            return None
        if path in trail:
            circle = " extends ".join(
                quote(name_of(pack)) for pack in (*trail[trail.index(path) :], path)
            )
            self.faults.add_gap(
                location, f"These packs extend each other in a circle: {circle}. Take one link out."
            )
        elif len(trail) >= limits.NESTING.most:
            self.faults.add_gap(location, f"This chain of 'extends' passes {limits.NESTING}.")
        else:
            return self.visit(path, trail)
        return None
