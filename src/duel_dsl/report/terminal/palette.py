"""Users' words as inert text, paths as they would type them, and colour for the program's own."""

from __future__ import annotations

import os
import sys
from typing import NamedTuple, TextIO

from rich import console

from duel_dsl.text import printable

COLOURS = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}


class Palette(NamedTuple):
    coloured: bool

    def paint(self, colour: str, text: str) -> str:
        """The only way that an escape gets into the output: any in the text itself are spelt out."""
        text = text if text.isprintable() else printable(text)
        return (
            f"\x1b[{COLOURS[colour]}m{text}\x1b[0m" if self.coloured and colour and text else text
        )


PLAIN = Palette(coloured=False)


def palette_for(stream: TextIO) -> Palette:
    """Colour for a terminal that can show it, unless NO_COLOR or FORCE_COLOR says otherwise."""
    if os.environ.get("NO_COLOR"):
        return PLAIN
    if os.environ.get("FORCE_COLOR", "") not in ("", "0"):
        return Palette(coloured=True)
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return PLAIN
    return Palette(not (sys.platform == "win32" and console.detect_legacy_windows()))
