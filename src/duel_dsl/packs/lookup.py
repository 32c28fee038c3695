"""Finding packs by name or by path."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from duel_dsl.errors import DuelError, did_you_mean
from duel_dsl.files import children_of, folded, is_folder, on_disk
from duel_dsl.text import printable, quote

ENDINGS = (".yaml", ".yml")


class PackName(NamedTuple):
    name: str
    folder: Path
    """Where look-up starts, and what a path is relative to."""


class UnknownPack(DuelError):
    """A name that leads to no pack, or to more than one."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


def shipped(folder: str) -> Path:
    """The `rules` or `schemas` that come with the program: inside a wheel's package, or at the top of a checkout."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "shipped" / folder
    return packaged if packaged.is_dir() else package.parents[1] / folder


def nearest_rules(folder: Path) -> Path | None:
    start = _real(folder)
    return next(
        (_real(above / "rules") for above in (start, *start.parents) if is_folder(above / "rules")),
        None,
    )


def shelves_for(*folders: Path) -> list[Path]:
    """The `rules` folders in which names are looked up, in order."""
    return list(dict.fromkeys([*filter(None, map(nearest_rules, folders)), shipped("rules")]))


def find(name: str, folder: Path, shelves: Sequence[Path], asker: Path | None = None) -> Path:
    """The file or folder of a pack. One that extends its own name means the pack that it shadows, if there is one."""
    spelling = name.replace("\\", "/")
    if _is_path(spelling):
        return _at_path(name, on_disk(folder / spelling))
    found = None
    for shelf in shelves:
        found = _on_shelf(spelling, shelf) or found
        if found and found != asker:
            break
    if found is None:
        raise UnknownPack(
            f"There is no pack called {quote(name)}.{_suggestion(spelling, shelves)}", name
        )
    return found


def seen_from(pack: PackName, folders: Iterable[Path]) -> PackName:
    """A name from the command line means first a pack in the `rules` that goes with the scenarios in these folders."""
    spelling = pack.name.replace("\\", "/")
    for folder in () if _is_path(spelling) else folders:
        if (shelf := nearest_rules(folder)) and _on_shelf(spelling, shelf):
            return PackName(pack.name, folder.absolute())
    return pack


def files_of(pack: Path) -> list[Path]:
    if not is_folder(pack):
        return [pack]
    return [
        path for path in _visible_in(pack) if path.suffix.lower() in ENDINGS and not is_folder(path)
    ]


def candidates(shelf: Path) -> Iterator[Path]:
    """Every YAML file under a `rules` folder, and every folder that holds one."""
    for folder, inner, _ in os.walk(shelf):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        files = files_of(Path(folder))
        if files and Path(folder) != shelf:
            yield Path(folder)
        yield from files


def name_of(pack: Path, shelf: Path | None = None) -> str:
    """What a pack is looked up by: its path under `rules`, without an ending."""
    shelf = shelf or next((above for above in pack.parents if above.name == "rules"), pack.parent)
    inside = pack.relative_to(shelf)
    return (inside.with_suffix("") if inside.suffix.lower() in ENDINGS else inside).as_posix()


def _is_path(spelling: str) -> bool:
    return (
        spelling.lower().endswith(ENDINGS)
        or spelling.startswith(("./", "../"))
        or Path(spelling).is_absolute()
    )


def _at_path(name: str, path: Path) -> Path:
    with suppress(OSError, ValueError):
        if path.exists() and any(file.suffix.lower() in ENDINGS for file in files_of(path)):
            return _real(path)
    neighbours = (
        printable(file.name) for file in _visible_in(path.parent) if file.suffix.lower() in ENDINGS
    )
    advice = (
        did_you_mean(path.name, neighbours)
        or " A path starts from the folder of the file that names it."
    )
    raise UnknownPack(f"There is no pack at {quote(name)}.{advice}", name)


def _on_shelf(name: str, shelf: Path) -> Path | None:
    # Matching against listings forgives capitals and accents, and gives a name no way out of the folder.
    *folders, last = name.removesuffix("/").split("/")
    for part in folders:
        inner = [path for path in _named(shelf, part) if is_folder(path)]
        if not inner:
            return None
        shelf = inner[0]
    found = [path for path in _named(shelf, last) if is_folder(path) and files_of(path)]
    found += [path for ending in ENDINGS for path in _named(shelf, last + ending)]
    if len(found) > 1:
        both = " and ".join(quote(path.name) for path in found)
        raise UnknownPack(
            f"The name {quote(name)} fits both {both} in {printable(str(shelf))}. Rename one.", name
        )
    return _real(found[0]) if found else None


def _named(folder: Path, name: str) -> list[Path]:
    alike = [path for path in _visible_in(folder) if folded(path.name) == folded(name)]
    return [path for path in alike if path.name == name] or alike


def _visible_in(folder: Path) -> list[Path]:
    return sorted(path for path in children_of(folder) if not path.name.startswith("."))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _suggestion(name: str, shelves: Sequence[Path]) -> str:
    known = [printable(name_of(path, shelf)) for shelf in shelves for path in candidates(shelf)]
    last = name.rpartition("/")[2].lower()
    misplaced = [other for other in known if other.rpartition("/")[2] == last]
    if misplaced:
        return f" Did you mean '{misplaced[0]}'?"
    return did_you_mean(name, known) or " `duel-dsl rules` lists the packs."
