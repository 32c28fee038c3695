"""Users' words and paths, made safe and short enough to show."""

from __future__ import annotations

import os
import re
from functools import lru_cache
from pathlib import Path

from duel_dsl.diagnostics import Location
from duel_dsl.late_imports import wcwidth

INSTALLED_FILES = str(Path(__file__).resolve().with_name("shipped"))
LONGEST_QUOTE = 60
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Spell out control characters, so that a file's text cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def shortened(text: str, most: int = LONGEST_QUOTE) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def shown_path(file: str) -> str:
    """A path from the working directory, if it lies below that."""
    try:
        return _relative(file, os.getcwd())  # noqa: PTH109 - this runs for every scenario
    except OSError:
        return file


@lru_cache(maxsize=256)
def _relative(file: str, folder: str) -> str:
    path = Path(file)
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def shown_location(location: Location) -> str:
    """For people to read. Where the program is installed means nothing to them."""
    if location.file.startswith(INSTALLED_FILES):
        inside = Path(location.file).relative_to(INSTALLED_FILES).as_posix()
        return str(location._replace(file=f"duel-dsl/{inside}"))
    return str(location._replace(file=shown_path(location.file)))


def width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    # A control character has no width of its own, and would make that of the whole text unknown.
    return int(wcwidth.wcswidth(CONTROL_CHARACTER.sub("?", text)))


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))
