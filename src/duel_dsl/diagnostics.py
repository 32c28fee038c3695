"""What is wrong and where, as data. `messages` turns it into text, in the reader's language."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple, Self

Span = tuple[int, int]
"""Where some words start and end in their text."""

Severity = Literal["error", "failure", "warning"]
"""An error stops a scenario or a pack, a failure is a false fact, and a warning stops nothing."""

LONGEST_COMPARED = 100
"""Comparing words takes quadratic time, and no typo is this long."""


class Location(NamedTuple):
    """A place in a file. Lines and columns count from 1, and 0 means unknown."""

    file: str
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Range(NamedTuple):
    """Some characters on one line."""

    start: Location = Location("")
    length: int = 0
    source: str = ""
    """The line as it was read, which for a row of examples is not the line in the file."""
    via: int = 0
    """If it lies in another file than the scenario, the scenario's line that leads there."""


class Text(str):
    """A pack's own words, with their translations. It compares as the words that the pack has."""

    translations: Mapping[str, str]
    """By language."""

    def __new__(cls, words: str, translations: Mapping[str, str] | None = None) -> Self:
        text = super().__new__(cls, words)
        text.translations = translations or {}
        return text


class Message:
    """Something to say: the code of an entry in the catalogue, and the values that fill it in.

    A value is text, a number, a `Location`, another message, or a sequence of those.
    """

    def __init__(self, code: str, /, **arguments: Any) -> None:
        self.code = code
        self.arguments = {name: _frozen(value) for name, value in arguments.items()}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        texts = [value for value in self.arguments.values() if isinstance(value, str | int)]
        return hash((self.code, *texts))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.code!r}, {self.arguments!r})"


class Note(NamedTuple):
    """Something that helps to understand a diagnostic, with the place of the rule it speaks of."""

    message: Message
    location: Location | None = None


class Fix(NamedTuple):
    """Words that may have been meant, in place of others within the diagnostic's range or line."""

    old: str
    new: str
    whole: bool = False
    """Whether it is a whole sentence, which may or may not say the same."""


class GridComparison(NamedTuple):
    """A grid as expected and as found, row by row."""

    columns: int
    expected: tuple[str | None, ...]
    found: tuple[str | None, ...]


class Diagnostic(Message):
    """A message about a place in a user's file. Each method gives a changed copy.

    >>> Diagnostic("unknown-card", name="gery-1").at(location).suggesting("gery-1", cards)
    """

    def __init__(self, code: str, /, **arguments: Any) -> None:
        super().__init__(code, **arguments)
        self.severity: Severity = "error"
        self.range = Range()
        self.fixes: tuple[Fix, ...] = ()
        self.advice: tuple[Message, ...] = ()
        """Sentences that follow the message and say what to do."""
        self.notes: tuple[Note, ...] = ()
        self.grids: GridComparison | None = None

    def __hash__(self) -> int:
        return hash((super().__hash__(), self.range))

    @property
    def location(self) -> Location:
        return self.range.start

    @property
    def line(self) -> int:
        """The line to blame in the scenario's own file."""
        return self.range.via or self.range.start.line

    @property
    def span(self) -> Span | None:
        """Which characters of its line are at fault, if that is known."""
        start = self.range.start.column - 1
        return (start, start + self.range.length) if start >= 0 else None

    def at(self, place: Location | Range) -> Self:
        return self.replace(range=place if isinstance(place, Range) else Range(place))

    def over(self, span: Span | None) -> Self:
        """Point at part of a sentence, before it is known where the sentence stands."""
        if span is None:
            return self
        return self.at(Range(Location("", 0, span[0] + 1), span[1] - span[0]))

    def reached_from(self, line: int) -> Self:
        return self.at(self.range._replace(via=line))

    def suggesting(self, word: str, known: Iterable[str], otherwise: Message | None = None) -> Self:
        """Offer the closest known word as a fix or, if none is close, give other advice."""
        if meant := closest(word, known):
            return self.replace(fixes=(Fix(word, meant),))
        return self.advising(otherwise) if otherwise else self

    def advising(self, advice: Message) -> Self:
        return self.replace(advice=(*self.advice, advice))

    def noting(self, *notes: Note) -> Self:
        return self.replace(notes=(*self.notes, *notes))

    def as_warning(self) -> Self:
        return self.replace(severity="warning")

    def replace(self, **changes: Any) -> Self:
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **changes)
        return copy


def closest(word: str, known: Iterable[str]) -> str:
    """The known word that this may be a typo for, or nothing."""
    return "".join(get_close_matches(word[:LONGEST_COMPARED], sorted(known), n=1))


def _frozen(value: Any) -> Any:
    is_collection = isinstance(value, Iterable) and not isinstance(value, str | tuple)
    return tuple(value) if is_collection else value
