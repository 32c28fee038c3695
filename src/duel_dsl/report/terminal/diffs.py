"""Two texts of one file → a unified diff, safe for a terminal."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import unified_diff

from duel_dsl.report.terminal.palette import Palette

COLOURS = {"+": "green", "-": "red", "@": "dim"}
HARMLESS_SPACE = re.compile("([\t\u00a0\u2000-\u200b\u202f\u205f\u3000]+)")
"""Left as it is, so that the diff can be applied as a patch."""


def diff_lines(name: str, old: str, new: str, palette: Palette) -> Iterator[str]:
    if old == new:
        yield palette.paint("", f"{name}: its lines do not all end alike")
    for line in unified_diff(_lines(old), _lines(new), name, name):
        parts = HARMLESS_SPACE.split(line.removesuffix("\n"))
        yield "".join(
            part if at % 2 else palette.paint(COLOURS.get(line[0], ""), part)
            for at, part in enumerate(parts)
        )
        if not line.endswith("\n"):
            yield "\\ No newline at end of file"


def _lines(text: str) -> list[str]:
    return re.findall(r".*\n|.+", text)
