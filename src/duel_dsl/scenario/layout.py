"""The one layout of scenario files: their indentation, and how grids and tables line up."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

INDENT = "  "
GAP = "  "


def width(text: str) -> int:
    """How many columns of a terminal it takes."""
    return sum(
        0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
    )


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def grid_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    """Every column is as wide as the widest, so that a diagonal looks like one."""
    widest = max((width(cell) for row in rows for cell in row), default=0)
    return [GAP.join(padded(cell, widest) for cell in row).rstrip(" ") for row in rows]


def table_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(width, column)) for column in zip_longest(*rows, fillvalue="")]
    return [f"| {' | '.join(map(padded, row, widths))} |" for row in rows]
