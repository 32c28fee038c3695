"""Coverage, for people."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from math import floor

from duel_dsl.analysis.coverage import Coverage, Item
from duel_dsl.report.terminal.palette import PLAIN, Palette
from duel_dsl.text import shown_location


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
