"""Chooses which files to run, and which of their scenarios."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.files import folded, is_folder
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.collect.tags import tag_test

ENDING = ".duel"
LOOK_ALIKE = re.compile(
    r".*\.(duel\.(txt|rtf|docx?|md|text)|feature|dual|deul|duell|duels|due|dule)|.*\.duel\s+", re.I
)
WITH_LINE = re.compile(r"(.+?)((?::[0-9]{1,9})+):?")


class Target(NamedTuple):
    path: Path
    lines: frozenset[int] = frozenset()
    """Run only the scenarios, or rows of examples, on these lines; all of them if there are none."""
    maybe_lines: frozenset[int] = frozenset()
    """The second number of FILE:5:10 may be a column, as editors write, so it need not lie in a scenario."""


class Found(NamedTuple):
    targets: list[Target]
    warnings: list[Diagnostic]


def find_targets(arguments: Iterable[str | os.PathLike[str]]) -> Found:
    """The files that paths stand for, each once, in a fixed order. A path may end in :LINE, or in several."""
    targets: dict[str, Target] = {}
    warnings: list[Diagnostic] = []
    for argument in arguments:
        path, lines, maybe_lines = _split(os.fspath(argument))
        for file in _files_under(path, warnings) if is_folder(path) and not lines else [path]:
            key = os.path.realpath(file)
            if earlier := targets.get(key):
                both = lines and earlier.lines and lines | earlier.lines
                targets[key] = Target(earlier.path, both, maybe_lines | earlier.maybe_lines)
            else:
                targets[key] = Target(file, lines, maybe_lines)
    return Found(list(targets.values()), list(dict.fromkeys(warnings)))


def _split(argument: str) -> Target:
    match = WITH_LINE.fullmatch(argument)
    if match and not os.path.lexists(argument):
        numbers = [int(number) for number in match[2][1:].split(":")]
        doubtful = [numbers.pop()] if len(numbers) == 2 else []
        return Target(_as_on_disk(match[1]), frozenset(numbers), frozenset(doubtful))
    return Target(_as_on_disk(argument))


def _as_on_disk(name: str) -> Path:
    """An accent may be typed composed and stored decomposed, or the other way round."""
    spellings = (name, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name))
    return Path(next(filter(os.path.lexists, spellings), name))


def _files_under(folder: Path, warnings: list[Diagnostic]) -> Iterator[Path]:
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
                    Diagnostic("looks-like-a-scenario", path=str(Path(parent, name))).as_warning()
                )
    # Reading one of these as a file gives an error, where leaving it out would let a run pass without it.
    yield from (Path(error.filename) for error in unreadable)


def is_on(case: Case, line: int) -> bool:
    return any(line in extent for extent in case.extents) or (
        case.row is not None and case.row.line == line
    )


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

        return tag_test(self.tags)(case.tags)


def _searchable(text: str) -> str:
    return " ".join(folded(text).replace("’", "'").split())
