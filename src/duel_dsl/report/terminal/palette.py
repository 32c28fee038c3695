"""Users' words as inert text, paths as they would type them, and colour for the program's own."""

from __future__ import annotations

import os
from typing import NamedTuple, TextIO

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
    return Palette(
        stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
