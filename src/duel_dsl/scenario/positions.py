"""Named positions: givens written once under `position: NAME`, and brought in by `given position NAME`.

A file sees its own and those of the files that its `positions:` line names, never those of whatever else is being run,
so it gives the same result alone as in a suite.
"""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import NamedTuple

from duel_dsl import limits
from duel_dsl.errors import did_you_mean
from duel_dsl.files import on_disk
from duel_dsl.scenario import english
from duel_dsl.scenario.document import Document, Step, items_of, position_name, read_document, stray
from duel_dsl.scenario.problems import ScenarioError

REFERENCE = re.compile(rf"(?:{english.IGNORED}\s+)?{english.POSITION}\s+(.+)", re.IGNORECASE)


class Layer(NamedTuple):
    """Givens that must agree with each other."""

    steps: tuple[tuple[Step, Step | None], ...]
    """Each with the `players:` line of the file that it is written in."""


class Positions:
    """The positions that one document can name."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._files: dict[str, Document] = {}
        self._room = 0

    def layers(self, givens: tuple[Step, ...]) -> tuple[Layer, ...]:
        """The positions that these givens name, and over them the other givens."""
        self._room = limits.POSITION_GIVENS.most
        return tuple(
            Layer(tuple(steps))
            for steps in reversed(self._levels(givens, self._document, ()))
            if steps
        )

    def _levels(
        self, givens: tuple[Step, ...], document: Document, trail: tuple[tuple[str, str], ...]
    ) -> list[list[tuple[Step, Step | None]]]:
        """Givens by how many names lead to them. Positions named side by side share a level, so neither wins."""
        levels: list[list[tuple[Step, Step | None]]] = [[]]
        players = document.headers.get("PLAYERS")
        for step in givens:
            if not (reference := REFERENCE.fullmatch(step.text)):
                levels[0].append((step, players))
                continue
            for depth, steps in enumerate(
                self._follow(step, position_name(reference[1]), document, trail), 1
            ):
                if depth == len(levels):
                    levels.append([])
                levels[depth] += steps
        return levels

    def _follow(
        self, step: Step, name: str, document: Document, trail: tuple[tuple[str, str], ...]
    ) -> list[list[tuple[Step, Step | None]]]:
        if step.rows:
            raise ScenarioError(stray(step.rows[0]))
        home = self._home_of(name, step, document)
        if (home.file, name) in trail:
            circle = " → ".join([*(name for _, name in trail), name])
            raise step.error(f"These positions name each other in a circle: {circle}.")
        givens = home.positions[name]
        self._room -= len(givens)
        if self._room < 0 or len(trail) >= limits.NESTING.most:
            raise step.error(
                f"This position passes {limits.POSITION_GIVENS if self._room < 0 else limits.NESTING}."
            )
        if home is not self._document:
            givens = tuple(_reached_by(given, step.via or step.line) for given in givens)
        return self._levels(givens, home, (*trail, (home.file, name)))

    def _home_of(self, name: str, step: Step, document: Document) -> Document:
        visible = {
            other.file: other for other in (document, *self._named_files(document, step))
        }.values()
        homes = [other for other in visible if name in other.positions]
        if len(homes) > 1:
            raise step.error(
                f"Both {homes[0].file} and {homes[1].file} have a position called '{name}'."
            )
        if not homes:
            advice = did_you_mean(name, (known for other in visible for known in other.positions))
            advice = (
                advice
                or " If another file has it, name that file on a line 'positions: FILE' at the top."
            )
            raise step.error(f"There is no position called '{name}'.{advice}")
        return homes[0]

    def _named_files(self, document: Document, step: Step) -> list[Document]:
        header = document.headers.get("POSITIONS")
        if header is None:
            return []
        if document is not self._document:
            header = _reached_by(header, step.via)
        folder = Path(document.file).parent
        return [
            self._read(os.path.normpath(on_disk(folder / name)), header)
            for name in items_of(header.text)
        ]

    def _read(self, file: str, header: Step) -> Document:
        if file == os.path.normpath(self._document.file):
            return self._document
        if file not in self._files:
            if not file.lower().endswith(".duel"):
                raise header.error("Positions come from files whose names end in .duel.")
            try:
                self._files[file] = read_document(Path(file))
            except ScenarioError as error:
                raise header.error(
                    f"{error.problems[0].location}: {error.problems[0].message}"
                ) from None
        return self._files[file]


def _reached_by(step: Step, line: int) -> Step:
    return step._replace(via=line, rows=tuple(row._replace(via=line) for row in step.rows))
