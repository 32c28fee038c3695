"""What can be wrong with a scenario, and where."""

from __future__ import annotations

from typing import NamedTuple

from duel_dsl.diagnostics import Location
from duel_dsl.errors import DuelError

Span = tuple[int, int]
"""Where some words start and end in their text."""


class Reason(NamedTuple):
    """Something that helps to understand a problem, with the place of the rule that it speaks of."""

    text: str
    location: Location | None = None


class Boards(NamedTuple):
    """A grid as expected and as found, row by row."""

    columns: int
    expected: tuple[str | None, ...]
    found: tuple[str | None, ...]


class Mismatch(NamedTuple):
    """How a fact is false."""

    message: str
    span: Span | None = None
    reasons: tuple[Reason, ...] = ()
    boards: Boards | None = None


class Problem(NamedTuple):
    """A mismatch or a fault, on its line."""

    location: Location
    message: str
    source: str = ""
    """The line, with any example filled in."""
    width: int = 0
    """How many of its characters are at fault, from the origin's column."""
    reasons: tuple[Reason, ...] = ()
    boards: Boards | None = None
    via: int = 0
    """If the origin is in another file, the line of the scenario's own that leads there."""

    @property
    def line(self) -> int:
        return self.via or self.location.line


class SentenceError(DuelError):
    """A sentence that cannot be read, or cannot be acted on."""

    def __init__(self, message: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.span = span


class AmbiguousMove(SentenceError):
    """A move that can be completed in several legal ways."""


class ScenarioError(DuelError):
    """A scenario or a file is at fault."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*(each.message for each in problems))
        self.args = problems
        self.problems = tuple(sorted(dict.fromkeys(problems), key=lambda problem: problem.line))

    def __str__(self) -> str:
        return "\n".join(problem.message for problem in self.problems)
