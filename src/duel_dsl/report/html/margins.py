"""What a scenario file says to its readers and not to the engine: its title and its comments."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from duel_dsl import limits
from duel_dsl.files import UnreadableFile, decode, read_bytes
from duel_dsl.language.dialects.detection import dialect_of
from duel_dsl.language.lines import Line, scan


class Margins:
    def __init__(self, file: str) -> None:
        self.file = file
        self._lines: dict[int, Line] = {}
        with suppress(UnreadableFile):
            text = decode(read_bytes(Path(file), limits.SCENARIO_FILE_SIZE))
            lines = scan(text, dialect_of(text), comments=True)
            self._lines = {
                line.number: line
                for line in lines
                if line.comment or line.kind in ("feature", "tags")
            }
        self.title = next(
            (line.text for line in self._lines.values() if line.kind == "feature"), ""
        )

    def beside(self, number: int) -> str:
        return self._lines[number].comment.lstrip("# ") if number in self._lines else ""

    def above(self, number: int) -> str:
        """The comments that lead up to a line with no gap, whether before or after its tags."""
        first = number
        while first - 1 in self._lines and self._lines[first - 1].kind in ("comment", "tags"):
            first -= 1
        return " ".join(filter(None, map(self.beside, range(first, number))))
