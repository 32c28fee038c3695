"""Coverage → each file of the packs, line by line, with what the scenarios made of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from duel_dsl import limits
from duel_dsl.analysis.coverage import Coverage, Item
from duel_dsl.files import UnreadableFile, decode, read_bytes
from duel_dsl.messages import localized, render, say
from duel_dsl.report.terminal.coverage import never


class ListedLine(NamedTuple):
    text: str
    mark: str
    """missed, excluded or covered; nothing for a line that does not count."""
    notes: tuple[str, ...]


class Listing(NamedTuple):
    file: str
    coverage: Coverage
    lines: list[ListedLine]


def listings_of(coverage: Coverage) -> list[Listing]:
    """Files with something missed come first."""
    by_file = groupby(coverage.items, lambda item: item.location.file)
    listings = [_listing(file, coverage._replace(items=tuple(items))) for file, items in by_file]
    return sorted(listings, key=lambda listing: not listing.coverage.missed)


def _listing(file: str, coverage: Coverage) -> Listing:
    on_line = {
        line: list(items)
        for line, items in groupby(coverage.items, lambda item: item.location.line)
    }
    try:
        texts = decode(read_bytes(Path(file), limits.PACK_FILE_SIZE)).rstrip("\n").split("\n")
    except UnreadableFile:
        texts = [""] * max(on_line)
    return Listing(
        file,
        coverage,
        [_line(text, on_line.get(number, ())) for number, text in enumerate(texts, 1)],
    )


def _line(text: str, items: Sequence[Item]) -> ListedLine:
    if not items:
        return ListedLine(text, "", ())
    marks = {
        "excluded" if item.excluded else "covered" if item.covered else "missed" for item in items
    }
    mark = next((each for each in ("missed", "excluded", "covered") if each in marks), "")
    return ListedLine(text, mark, tuple(dict.fromkeys(_notes(items))))


def _notes(items: Sequence[Item]) -> Iterator[str]:
    for item in items:
        if item.excluded:
            yield say("book-excluded", reason=" ".join(localized(item.excluded).split()))
        elif not item.covered:
            yield render(never([item]))
