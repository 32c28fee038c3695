"""Coverage, for people, for programs and for editors."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from math import floor
from typing import Any

from duel_dsl.analysis.coverage import Coverage, Item
from duel_dsl.report.terminal.palette import PLAIN, Palette
from duel_dsl.text import printable, shown_location, shown_path


def percentage(part: int, whole: int) -> str:
    """Rounded down, so that only all of it reads as 100."""
    return f"{floor(1000 * part / whole) / 10 if whole else 100:g} %"


def coverage_lines(
    coverage: Coverage, palette: Palette = PLAIN, *, verbose: bool = False
) -> Iterator[str]:
    for _, group in groupby(coverage.missed, lambda item: (item.location, item.path)):
        items = list(group)
        yield _line(items[0], f"is never {' or '.join(item.outcome for item in items)}", palette)
    for item in {item.path: item for item in coverage.excluded}.values() if verbose else ():
        yield _line(item, f"is excluded: {item.excluded}", palette)
    if not coverage.packs:
        yield "Coverage: there is no pack of the project's own in rules/. To count another, name it with --cover."
        return
    share = f"{coverage.covered:,} of {coverage.total:,} ({percentage(coverage.covered, coverage.total)})"
    excluded = f", {len(coverage.excluded):,} excluded" if coverage.excluded else ""
    yield f"Coverage: {palette.paint('yellow' if coverage.missed else 'green', share)}{excluded}"


def _line(item: Item, verdict: str, palette: Palette) -> str:
    where = palette.paint("bold", f"{shown_location(item.location)}:")
    return f"{where} {palette.paint('', f'{item.kind} {item.name} {verdict}')}"


def coverage_json(coverage: Coverage) -> dict[str, Any]:
    return {
        "covered": coverage.covered,
        "total": coverage.total,
        "excluded": len(coverage.excluded),
        "packs": coverage.packs,
        "missed": [_entry(item) for item in coverage.missed],
        "exclusions": [_entry(item) | {"reason": item.excluded} for item in coverage.excluded],
    }


def _entry(item: Item) -> dict[str, Any]:
    where = {"file": shown_path(item.location.file), "line": item.location.line}
    return where | {
        "kind": item.kind,
        "id": item.id,
        "path": ".".join(item.path),
        "outcome": item.outcome,
    }


def lcov(coverage: Coverage) -> str:
    """Each item is a branch of its line, and a line is hit if any of its items is."""
    counted = (item for item in coverage.items if not item.excluded)
    by_file = groupby(counted, lambda item: item.location.file)
    return "".join(
        f"{line}\n" for file, items in by_file for line in _lcov_record(file, list(items))
    )


def _lcov_record(file: str, items: list[Item]) -> Iterator[str]:
    lines = {
        line: [item.covered for item in group]
        for line, group in groupby(items, lambda item: item.location.line)
    }
    yield from ("TN:", f"SF:{printable(shown_path(file))}")
    yield from (
        f"BRDA:{line},0,{at},{hit:d}" for line, hits in lines.items() for at, hit in enumerate(hits)
    )
    yield from (f"BRF:{len(items)}", f"BRH:{sum(item.covered for item in items)}")
    yield from (f"DA:{line},{any(hits):d}" for line, hits in lines.items())
    yield from (f"LF:{len(lines)}", f"LH:{sum(map(any, lines.values()))}", "end_of_record")
