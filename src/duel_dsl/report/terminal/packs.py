"""Packs in plain text: their faults, and what their layers come to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from duel_dsl.diagnostics import Diagnostic, Location
from duel_dsl.files import UnreadableFile, decode, read_bytes
from duel_dsl.ir.ruleset import Ruleset, Slot
from duel_dsl.ir.seats import USUAL_COUNT
from duel_dsl.limits import PACK_FILE_SIZE
from duel_dsl.messages import localized, render, say
from duel_dsl.packs.layers.excerpts import Excerpt, every_entry
from duel_dsl.packs.schema.shapes import sections
from duel_dsl.packs.tree import Node
from duel_dsl.text import padded, printable, shown_location, width

Row = Sequence[str]
LONGEST_LINE = 160
THINGS = ("settings", "tokens", "markers", "places", "cards", "words")
"""The sections that are shown by their values. The others are shown by their text."""


def fault_lines(faults: Iterable[Diagnostic], label: str = "") -> Iterator[str]:
    lines_of = lru_cache(maxsize=1)(_lines_of)
    for location, message in ((fault.location, render(fault)) for fault in faults):
        yield f"{printable(shown_location(location))}: {label}{printable(message)}"
        for line in lines_of(location.file)[location.line - 1 : location.line]:
            if line.strip():
                yield _source_line(location, line)


def _lines_of(file: str) -> list[str]:
    try:
        return decode(read_bytes(Path(file), PACK_FILE_SIZE)).split("\n")
    except UnreadableFile:
        return []


def _source_line(location: Location, line: str) -> str:
    cut = "…" if len(line) > LONGEST_LINE else ""
    return f"{location.line:>5} | {printable(line[:LONGEST_LINE].expandtabs(4).rstrip())}{cut}"


def table(title: str, rows: Iterable[Row]) -> Iterator[str]:
    """Lines are never wrapped, so that a search finds an id together with its text."""
    cells = [[printable(" ".join(localized(cell).split())) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    if cells:
        yield title
        yield from (f"  {'  '.join(map(padded, row, widths))}".rstrip() for row in cells)
        yield ""


def overview(root: Node, rules: Ruleset) -> Iterator[str]:
    entries = list(every_entry(root))
    yield from (say("packs-shown", packs=rules.packs), "")
    if rules.seats.allowed != (USUAL_COUNT,):
        yield from (say("players-allowed", numbers=rules.seats.allowed), "")
    for section in THINGS:
        things = (entry for entry in entries if entry.path[:-1] == (section,))
        yield from table(
            _title(section), (_row(entry, _summary(entry.node.plain())) for entry in things)
        )
    moves = (entry for entry in entries if entry.path[-2] in ("actions", "questions"))
    yield from table(
        say("moves-title"), (_row(entry, _sentence(rules, entry.path[-1])) for entry in moves)
    )
    for section in sections():
        if section not in THINGS:
            told = (entry for entry in entries if entry.path[0] == section and _is_a_rule(entry))
            yield from table(
                _title(section), (_row(entry, entry.node.field("text", "")) for entry in told)
            )


def _title(section: str) -> str:
    return say("section-title", section=section)


def _is_a_rule(entry: Excerpt) -> bool:
    return (
        len(entry.path) == 2
        or entry.path[-2] in ("require", "unless")
        or bool(entry.node.get("text"))
    )


def _row(entry: Excerpt, detail: str) -> Row:
    return ".".join(entry.path[1:]), " + ".join(entry.setters), detail


def _sentence(rules: Ruleset, move: str) -> str:
    return " ".join(
        f"{{{part.choice}}}" if isinstance(part, Slot) else part for part in rules.moves[move].says
    )


def _summary(value: Any) -> str:
    if not isinstance(value, dict):
        return _value(value)
    shown = {
        key: inner for key, inner in value.items() if key not in ("tint", "letter", "fill-order")
    }
    return ", ".join(f"{key}: {_value(inner)}" for key, inner in shown.items())


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key}: {_value(inner)}' for key, inner in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return (
        "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    )
