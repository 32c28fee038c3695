"""Users' words as inert text, paths as they would type them, and colour for the program's own."""

from __future__ import annotations

import os
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TextIO

from duel_dsl.errors import Origin
from duel_dsl.scenario.layout import width
from duel_dsl.wording import printable

__all__ = ["PLAIN", "Palette", "counted", "palette_for", "printable", "shown_origin", "shown_path", "width"]

COLOURS = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}


class Palette(NamedTuple):
    coloured: bool

    def paint(self, colour: str, text: str) -> str:
        """The only way that an escape gets into the output: any in the text itself are spelt out."""
        text = text if text.isprintable() else printable(text)
        return f"\x1b[{COLOURS[colour]}m{text}\x1b[0m" if self.coloured and colour and text else text


PLAIN = Palette(coloured=False)


def palette_for(stream: TextIO) -> Palette:
    return Palette(stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb")


def shown_path(file: str) -> str:
    """From the working directory, if it lies below that."""
    return _relative(file, os.getcwd())  # noqa: PTH109


@lru_cache(maxsize=256)
def _relative(file: str, folder: str) -> str:
    path = Path(file)
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def shown_origin(origin: Origin) -> str:
    return str(origin._replace(file=shown_path(origin.file)))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
