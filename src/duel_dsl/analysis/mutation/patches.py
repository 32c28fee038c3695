"""Shows a mutant as the change that it would be to the text of its file."""

from __future__ import annotations

import json
import re
from functools import lru_cache, partial
from typing import Any, NamedTuple

from duel_dsl.analysis.mutation.mutants import Mutant
from duel_dsl.files import decode
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.layers.merge import Layered
from duel_dsl.packs.pack import PackFile
from duel_dsl.packs.tables.reading import is_json, items_in
from duel_dsl.packs.tables.sheet import as_id, row_with
from duel_dsl.packs.yaml.loader import Extent, Usage, YamlFile, load


class Line(NamedTuple):
    """A line of a diff."""

    sign: str
    number: int
    text: str


def patch(mutant: Mutant, layered: Layered) -> list[Line]:
    """The lines that go, and those that come. None, if no one edit of the file shows it."""
    files = (file for pack in layered.packs for file in pack.files)
    file = next(file for file in files if str(file.path) == mutant.location.file)
    if file.is_table and not is_json(file):
        old, new = row_with(decode(file.content), mutant.location, partial(_cell_with, mutant))
        return [Line("-", mutant.location.line, old), Line("+", mutant.location.line, new)]
    source = _loaded(file)
    text, extent = source.text, source.extents.get(mutant.location)
    if extent is None:
        return []
    if mutant.edit == "drop":
        return _diff(text, _dropped(text, extent))
    if mutant.edit == "replace":
        return _diff(text, _replaced(text, extent, mutant.value))
    neighbour = layered.root.at((*mutant.path[:-1], mutant.value))
    other = neighbour and source.extents.get(neighbour.location)
    return _diff(text, _swapped(text, *sorted((extent, other)))) if other else []


def _cell_with(mutant: Mutant, cell: str) -> str:
    """A cell of a table holds a number, or lists abilities, or lists counts of tokens."""
    items = items_in(cell)
    if mutant.edit == "drop":
        return ", ".join(item for at, item in enumerate(items) if at != mutant.item)
    if not any(map(str.isalpha, cell)):
        return str(mutant.value)
    kind = mutant.path[-1]
    return ", ".join(f"{mutant.value} {kind}" if kind in as_id(item) else item for item in items)


@lru_cache(maxsize=16)
def _loaded(file: PackFile) -> YamlFile:
    source = load(decode(file.content), str(file.path), FaultLog(), Usage())
    extents = {at: _trimmed(source.text, extent) for at, extent in source.extents.items()}
    return source._replace(extents=extents)


def _trimmed(text: str, extent: Extent) -> Extent:
    """Without the line ends that a value written after `>` or `|` takes in."""
    written = text[extent.start : extent.end].rstrip()
    return extent._replace(end=extent.start + len(written))


def _replaced(text: str, extent: Extent, value: Any) -> str:
    # An alias may stand for text that needs its quotes.
    stays_plain = isinstance(value, str) and text[extent.value_start] not in "\"'*"
    written = value if stays_plain else json.dumps(value, ensure_ascii=False)
    return text[: extent.value_start] + written + text[extent.end :]


def _dropped(text: str, extent: Extent) -> str:
    """The text without an entry, and without its lines or the comma beside it."""
    before, after = text[: extent.start], text[extent.end :]
    if not extent.in_brackets:
        return before[: before.rfind("\n") + 1] + after.partition("\n")[2]
    if comma := re.match(r"\s*,\s*", after):
        return before + after[comma.end() :]
    return before.rstrip().removesuffix(",") + after


def _swapped(text: str, first: Extent, second: Extent) -> str:
    one, other = text[first.start : first.end], text[second.start : second.end]
    between = text[first.end : second.start]
    return text[: first.start] + other + between + one + text[second.end :]


def _diff(before: str, after: str) -> list[Line]:
    """The lines of each text that lie between the start and the end that they share."""
    old, new = before.split("\n"), after.split("\n")
    head = _common_start(old, new)
    tail = _common_start(old[head:][::-1], new[head:][::-1])
    return [
        Line(sign, index + 1, lines[index])
        for sign, lines in (("-", old), ("+", new))
        for index in range(head, len(lines) - tail)
    ]


def _common_start(old: list[str], new: list[str]) -> int:
    """How many lines they start with alike."""
    for index, (old_line, new_line) in enumerate(zip(old, new, strict=False)):
        if old_line != new_line:
            return index
    return min(len(old), len(new))
