"""The one layout of scenario files: their indentation, and how grids and tables line up."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from duel_dsl.text import padded, width

INDENT = "  "
GAP = "  "


def grid_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    """Every column is as wide as the widest, so that a diagonal looks like one."""
    widest = max((width(cell) for row in rows for cell in row), default=0)
    return [GAP.join(padded(cell, widest) for cell in row).rstrip(" ") for row in rows]


def table_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(width, column)) for column in zip_longest(*rows, fillvalue="")]
    return [f"| {' | '.join(map(padded, row, widths))} |" for row in rows]
