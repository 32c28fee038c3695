"""Named positions: givens written once under `position: NAME`, and brought in by `given position NAME`.

A file sees its own and those of the files that its `positions:` line names, never those of whatever
else is being run, so it gives the same result alone as in a suite.
"""

from __future__ import annotations

import os
from pathlib import Path

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import ScenarioError
from duel_dsl.files import on_disk
from duel_dsl.language.document import Document, read_document
from duel_dsl.language.steps import Step, items_of, position_named_by, stray

Layer = tuple[tuple[Step, Step | None], ...]
"""Givens that must agree with each other, each with the `players:` line that it is read by."""
Levels = list[list[tuple[Step, Step | None]]]
"""Givens by how many names lead to them. Positions named side by side share a level, so neither wins."""
Trail = tuple[tuple[str, str], ...]
"""The file and the name of each position that is being followed."""

MOST_SUGGESTIONS = 20
"""For one file. Each compares a name with all the others, so there must be an end to them."""


class NamedPositions:
    """The positions that one document can name."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._files: dict[str, Document] = {}
        self._room = 0
        self._suggestions_left = MOST_SUGGESTIONS

    def layers(self, givens: tuple[Step, ...], players: Step | None) -> tuple[Layer, ...]:
        """The positions that these givens name, and over them the other givens."""
        self._room = limits.POSITION_GIVENS.most
        levels = self._levels(givens, players, self._document, ())
        return tuple(tuple(steps) for steps in reversed(levels) if steps)

    def _levels(
        self, givens: tuple[Step, ...], players: Step | None, document: Document, trail: Trail
    ) -> Levels:
        levels: Levels = [[]]
        for step in givens:
            if (name := position_named_by(step)) is None:
                levels[0].append((step, players))
                continue
            for depth, steps in enumerate(self._follow(step, name, players, document, trail), 1):
                if depth == len(levels):
                    levels.append([])
                levels[depth] += steps
        return levels

    def _follow(
        self, step: Step, name: str, players: Step | None, document: Document, trail: Trail
    ) -> Levels:
        if step.rows:
            raise ScenarioError(stray(step.rows[0]))
        home = self._home_of(name, step, document)
        if (home.file, name) in trail:
            circle = " → ".join([*(name for _, name in trail), name])
            raise step.error(Diagnostic("positions-in-circle", circle=circle))
        givens = home.positions[name]
        self._room -= len(givens)
        if self._room < 0 or len(trail) >= limits.NESTING.most:
            limit = limits.POSITION_GIVENS if self._room < 0 else limits.NESTING
            raise step.error(Diagnostic("position-too-large", limit=limit))
        if home is not document:
            players = home.headers.get("players")
        if home is not self._document:
            givens = tuple(given.reached_from(step.via or step.line) for given in givens)
        return self._levels(givens, players, home, (*trail, (home.file, name)))

    def _home_of(self, name: str, step: Step, document: Document) -> Document:
        visible = {
            other.file: other for other in (document, *self._named_files(document, step))
        }.values()
        homes = [other for other in visible if name in other.positions]
        if len(homes) > 1:
            raise step.error(
                Diagnostic(
                    "position-in-two-files", one=homes[0].file, other=homes[1].file, name=name
                )
            )
        if not homes:
            self._suggestions_left -= 1
            known = (
                (known for other in visible for known in other.positions)
                if self._suggestions_left >= 0
                else ()
            )
            advice = Message("name-positions-file")
            raise step.error(
                Diagnostic("unknown-position", name=name).suggesting(name, known, advice)
            )
        return homes[0]

    def _named_files(self, document: Document, step: Step) -> list[Document]:
        header = document.headers.get("positions")
        if header is None:
            return []
        if document is not self._document:
            header = header.reached_from(step.via)
        return [self._read(file, header) for file in position_files(document)]

    def _read(self, file: str, header: Step) -> Document:
        if file == os.path.normpath(self._document.file):
            return self._document
        if file not in self._files:
            if not file.lower().endswith(".duel"):
                raise header.error(Diagnostic("positions-not-duel"))
            try:
                self._files[file] = read_document(Path(file))
            except ScenarioError as error:
                raise header.error(
                    Diagnostic(
                        "fault-in-positions-file",
                        place=error.diagnostic.location,
                        fault=error.diagnostic,
                    )
                ) from None
        return self._files[file]


def position_files(document: Document) -> list[str]:
    """The files that its `positions:` line names."""
    header, folder = document.headers.get("positions"), Path(document.file).parent
    return [
        os.path.normpath(on_disk(folder / name)) for name in (items_of(header) if header else ())
    ]
