"""Where things were written, and the errors that point there."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Origin(NamedTuple):
    """A place in a file. Lines and columns count from 1; 0 means unknown."""

    file: str
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Fault(NamedTuple):
    """One thing wrong with a file."""

    origin: Origin
    message: str

    def __str__(self) -> str:
        return f"{self.origin}: {self.message}"


class DuelError(Exception):
    """The input is at fault, and the message says how."""


class PackError(DuelError):
    """Packs that cannot be loaded, with every fault found."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(dict.fromkeys(faults))
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class LimitError(DuelError):
    """Input or play went past one of the stated limits."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A suggestion to append to a sentence, or nothing if no known word is close."""
    from difflib import get_close_matches

    closest = get_close_matches(word[:100], sorted(known), n=1)
    return f" Did you mean '{closest[0]}'?" if closest else ""
