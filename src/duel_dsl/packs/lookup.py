"""Finds packs by name or by path."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic, Fix, Location, Message, closest
from duel_dsl.errors import DuelError
from duel_dsl.files import children_of, exists, folded, is_folder, listing_fault, on_disk
from duel_dsl.packs import aliases
from duel_dsl.packs.shipped import shipped

YAML_ENDINGS = (".yaml", ".yml")
DATA_ENDINGS = (
    *(".csv", ".tsv", ".xls", ".xlsx", ".ods", ".numbers", ".json", ".toml", ".xml", ".ini"),
    *(".yaml.txt", ".yml.txt", ".csv.txt", ".yalm", ".yam", ".ymal"),
)
"""The endings of files that are not read, though they look like part of a pack."""


class PackName(NamedTuple):
    name: str
    folder: Path
    """Where look-up starts, and what a path is relative to."""


class UnknownPack(DuelError):
    """A name that leads to no pack, or to more than one."""

    @property
    def name(self) -> str:
        """The name as it was written."""
        return str(self.diagnostic.arguments["name"])


def nearest_rules(folder: Path) -> Path | None:
    """The `rules` folder in this folder, or else in the closest one above it."""
    start = _real(folder)
    for above in (start, *start.parents):
        if is_folder(above / "rules"):
            return _real(above / "rules")
    return None


def search_path(*folders: Path) -> list[Path]:
    """The `rules` folders in which a name that is used in these folders is looked up, in order."""
    own = filter(None, map(nearest_rules, dict.fromkeys(folders)))
    return list(dict.fromkeys([*own, shipped("rules")]))


def find(name: str, folder: Path, roots: Sequence[Path]) -> Path:
    """The file or folder of one pack. To look up many, keep a `PackFinder`."""
    return PackFinder().find(name, folder, roots)


class PackFinder:
    """Looks packs up. It lists each folder only once, so make a new one to see changes."""

    def __init__(self) -> None:
        self._indexes: dict[Path, dict[str, list[Path]]] = {}
        self._data_files: dict[Path, list[Path]] = {}

    def find(
        self, name: str, folder: Path, roots: Sequence[Path], child: Path | None = None
    ) -> Path:
        """The file or folder of a pack: by a path from `folder`, or by a name under `roots`.

        `child` is the pack that extends it. One that extends its own name means the pack that it
        hides, if there is one. Raises UnknownPack.
        """
        spelling = name.replace("\\", "/")
        if _is_path(spelling):
            return _pack_at(name, on_disk(folder / spelling))
        found = None
        for root in roots:
            found = self._under(root, spelling) or found
            if found and found != child:
                break
        found = found or _by_alias(name, roots)
        if found is None:
            raise UnknownPack(_unknown_name(name, spelling, roots))
        return found

    def seen_from(self, pack: PackName, folders: Iterable[Path]) -> PackName:
        """A name from the command line, tried first beside the scenarios in these folders."""
        spelling = pack.name.replace("\\", "/")
        if not _is_path(spelling):
            for folder in folders:
                root = nearest_rules(folder)
                if root and self._under(root, spelling):
                    return PackName(pack.name, folder.absolute())
        return pack

    def stray_files(self, pack: Path) -> list[Path]:
        """The data files that their author probably takes for a part of this pack."""
        if is_folder(pack):
            # A folder with YAML in it is another pack, which answers for its own files.
            inner = [path for path in _visible_in(pack) if is_folder(path) and not files_of(path)]
            folders = [pack, *inner]
        else:
            # Outside `rules`, a pack of one file may lie among files of any kind.
            is_among_packs = any(above.name == "rules" for above in pack.parents)
            folders = [pack.parent] if is_among_packs else []
        for folder in folders:
            if folder not in self._data_files:
                self._data_files[folder] = list(filter(_is_data, _visible_in(folder)))
        return [file for folder in folders for file in self._data_files[folder]]

    def _under(self, root: Path, name: str) -> Path | None:
        # Matching against listings forgives capitals and accents, and leaves `..` no way out.
        *parents, last = name.removesuffix("/").split("/")
        folder = root
        for part in parents:
            inner = next(filter(is_folder, self._named(folder, part)), None)
            if inner is None:
                return None
            if listing_fault(inner):
                return _real(inner)
            folder = inner
        found = [path for path in self._named(folder, last) if is_folder(path) and files_of(path)]
        found += [path for ending in YAML_ENDINGS for path in self._named(folder, last + ending)]
        # A folder that cannot be listed may be no pack, so it gives way to a file of its name.
        found = [path for path in found if not listing_fault(path)] or found
        if len(found) > 1:
            raise UnknownPack(
                Diagnostic(
                    "ambiguous-pack",
                    name=name,
                    one=found[0].name,
                    other=found[1].name,
                    folder=str(folder),
                )
            )
        return _real(found[0]) if found else None

    def _named(self, folder: Path, name: str) -> list[Path]:
        """What has exactly this name in a folder, or else what differs only by capitals."""
        if folder not in self._indexes:
            index = self._indexes[folder] = {}
            for path in _visible_in(folder):
                index.setdefault(folded(path.name), []).append(path)
        alike = self._indexes[folder].get(folded(name), [])
        return [path for path in alike if path.name == name] or alike


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in YAML_ENDINGS


def files_of(pack: Path) -> list[Path]:
    """The YAML files of a pack, in the order in which they are read.

    A folder that cannot be listed stands for its files, so that reading it says what is wrong.
    """
    if not is_folder(pack) or listing_fault(pack):
        return [pack]
    return [path for path in _visible_in(pack) if is_yaml(path) and not is_folder(path)]


def candidates(root: Path) -> Iterator[Path]:
    """Every YAML file under a `rules` folder, and every folder that holds one or may."""
    closed: list[OSError] = []
    for folder, inner, _ in os.walk(root, onerror=closed.append):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        files = files_of(Path(folder))
        if files and Path(folder) != root:
            yield Path(folder)
        yield from files
    yield from filter(is_folder, (Path(error.filename) for error in closed))


def name_of(pack: Path, root: Path | None = None) -> str:
    """What a pack is looked up by: its path under `rules`, without an ending."""
    root = root or next((above for above in pack.parents if above.name == "rules"), pack.parent)
    inside = pack.relative_to(root)
    return (inside.with_suffix("") if is_yaml(inside) else inside).as_posix()


def _is_data(path: Path) -> bool:
    name = path.name.lower()
    # An office program keeps `~$NAME` beside an open file, and editors read a pack's schema.
    is_a_tools_own = name.startswith("~$") or name.endswith("schema.json")
    return name.endswith(DATA_ENDINGS) and not is_a_tools_own and not is_folder(path)


def _is_path(spelling: str) -> bool:
    return (
        spelling.lower().endswith(YAML_ENDINGS)
        or spelling.startswith(("./", "../"))
        or Path(spelling).is_absolute()
    )


def _pack_at(name: str, path: Path) -> Path:
    with suppress(OSError, ValueError):
        if listing_fault(path) or (exists(path) and any(map(is_yaml, files_of(path)))):
            return _real(path)
    neighbours = [file.name for file in _visible_in(path.parent) if is_yaml(file)]
    fault = Diagnostic("no-pack-at-path", name=name)
    advice = Message("pack-paths-are-relative")
    raise UnknownPack(fault.suggesting(path.name, neighbours, otherwise=advice))


def _by_alias(name: str, roots: Sequence[Path]) -> Path | None:
    for root, file, alias in _aliases(roots):
        if folded(name) == folded(alias):
            is_whole = file.parent == root or aliases.is_a_whole_pack(file)
            return _real(file if is_whole else file.parent)
    return None


def _aliases(roots: Sequence[Path]) -> Iterator[tuple[Path, Path, str]]:
    for root in roots:
        for file in filter(is_yaml, candidates(root)):
            for alias in chain.from_iterable(aliases.aliases_in(file).values()):
                yield root, file, alias


def _unknown_name(name: str, spelling: str, roots: Sequence[Path]) -> Diagnostic:
    fault = Diagnostic("unknown-pack", name=name)
    if closed := next(filter(listing_fault, roots), None):
        return fault.advising(Message("rules-folder-unreadable", folder=Location(str(closed))))
    known = [name_of(path, root) for root in roots for path in candidates(root)]
    last_part = spelling.rpartition("/")[2].lower()
    for other in known:
        if other.rpartition("/")[2] == last_part:
            return fault.replace(fixes=(Fix(name, other),))
    if not closest(name, known):
        known = [alias for _, _, alias in _aliases(roots)]
    advice = Message("rules-lists-packs")
    return fault.suggesting(name, known, otherwise=advice)


def _visible_in(folder: Path) -> list[Path]:
    return sorted(path for path in children_of(folder) if not path.name.startswith("."))


def _real(path: Path) -> Path:
    # Path.resolve raises on a loop of symbolic links.
    return Path(os.path.realpath(path))
