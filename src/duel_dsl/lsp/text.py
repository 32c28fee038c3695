"""A file's text, and the way between the program's columns and the editor's."""

from __future__ import annotations

import os
from bisect import bisect_right
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from duel_dsl.diagnostics import Span
from duel_dsl.files import tidy
from duel_dsl.scenario.source_file import LINE_END


class Text:
    """The program counts lines from 1, and characters of the tidied line. An editor counts lines
    from 0, and UTF-16 units (or others, as agreed) of the line as it was typed.
    """

    def __init__(self, uri: str, path: Path, source: str, codec: PositionCodec) -> None:
        self.uri, self.path, self.source = uri, path, source
        self.file = str(path)
        self.lines = LINE_END.split(source)
        self._codec = codec

    def is_file(self, file: str) -> bool:
        return file == self.file or os.path.realpath(file) == os.path.realpath(self.file)

    def line(self, number: int) -> str:
        """A line as the program reads it."""
        return tidy(self.lines[self._index(number)])

    def range(self, number: int, span: Span | None = None) -> types.Range:
        """Some characters of a line, or else all its words."""
        line = self.line(number)
        start, end = span or (len(line) - len(line.lstrip()), len(line))
        return types.Range(self._position(number, start), self._position(number, end))

    def lines_between(self, first: int, last: int) -> types.Range:
        return types.Range(self._position(first, 0), self.range(last).end)

    def cursor(self, position: types.Position) -> tuple[int, int]:
        """The line's number, and how many of its characters come before the position."""
        typed = self.lines[self._index(position.line + 1)]
        units = self._codec.client_num_units
        before = bisect_right(
            range(len(typed) + 1), position.character, key=lambda end: units(typed[:end])
        )
        return position.line + 1, len(tidy(typed[: before - 1]))

    def _index(self, number: int) -> int:
        return min(max(number, 1), len(self.lines)) - 1

    def _position(self, number: int, column: int) -> types.Position:
        typed = self.lines[index := self._index(number)]
        if typed.isascii():
            return types.Position(index, min(column, len(typed)))
        # Tidying joins a letter to its accent and drops what is invisible, so columns shift.
        end = bisect_right(range(len(typed) + 1), column, key=lambda end: len(tidy(typed[:end])))
        return types.Position(index, self._codec.client_num_units(typed[: end - 1]))
