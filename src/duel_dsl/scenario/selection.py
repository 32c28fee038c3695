"""Which files and which of their scenarios to run."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from duel_dsl.files import folded, is_folder
from duel_dsl.scenario.cases import Case

ENDING = ".duel"
LOOK_ALIKE = re.compile(
    r".*\.(duel\.(txt|rtf|docx?|md|text)|feature|dual|deul|duell|duels|due|dule)|.*\.duel\s+", re.I
)
WITH_LINE = re.compile(r"(.+?):([0-9]{1,9})(?::[0-9]+)?:?")


class Target(NamedTuple):
    path: Path
    lines: frozenset[int] = frozenset()
    """Run only the scenarios, or rows of examples, on these lines; all of them if there are none."""


class Found(NamedTuple):
    targets: list[Target]
    warnings: list[str]


def find_targets(arguments: Iterable[str | os.PathLike[str]]) -> Found:
    """The files that paths stand for, each once, in a fixed order. A path may end in :LINE."""
    targets: dict[str, Target] = {}
    warnings: list[str] = []
    for argument in arguments:
        path, lines = _split(os.fspath(argument))
        for file in _files_under(path, warnings) if is_folder(path) and not lines else [path]:
            key = os.path.realpath(file)
            if earlier := targets.get(key):
                targets[key] = earlier._replace(
                    lines=lines and earlier.lines and lines | earlier.lines
                )
            else:
                targets[key] = Target(file, lines)
    return Found(list(targets.values()), list(dict.fromkeys(warnings)))


def _split(argument: str) -> Target:
    match = WITH_LINE.fullmatch(argument)
    if match and not os.path.lexists(argument):
        return Target(_as_on_disk(match[1]), frozenset([int(match[2])]))
    return Target(_as_on_disk(argument))


def _as_on_disk(name: str) -> Path:
    """An accent may be typed composed and stored decomposed, or the other way round."""
    spellings = (name, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name))
    return Path(next(filter(os.path.lexists, spellings), name))


def _files_under(folder: Path, warnings: list[str]) -> Iterator[Path]:
    unreadable: list[OSError] = []
    visited = set()
    for parent, folders, names in os.walk(folder, onerror=unreadable.append, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(name for name in names if not name.startswith(".")):
            if name.lower().endswith(ENDING):
                yield Path(parent, name)
            elif LOOK_ALIKE.fullmatch(name):
                warnings.append(
                    f"{Path(parent, name)} was not run: the name of a scenario file ends in {ENDING}."
                )
    # Reading one of these as a file gives an error, where leaving it out would let a run pass without it.
    yield from (Path(error.filename) for error in unreadable)


def is_on(case: Case, line: int) -> bool:
    return line in case.extent or (case.row is not None and case.row.line == line)


class Selection(NamedTuple):
    keyword: str = ""
    """Text that the title, or the row of examples, contains."""
    tags: str = ""
    """Tags, combined with not, and, or and brackets."""

    def admits(self, case: Case) -> bool:
        if self.keyword and _searchable(self.keyword) not in _searchable(
            f"{case.title} {case.row.text if case.row else ''}"
        ):
            return False
        if not self.tags:
            return True
        from duel_dsl.scenario.tags import tag_test

        return tag_test(self.tags)(case.tags)


def _searchable(text: str) -> str:
    return " ".join(folded(text).replace("’", "'").split())
