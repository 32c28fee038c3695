"""Reads cells by name and by range, and grids as they are drawn under a step."""

from __future__ import annotations

import re

from duel_dsl.diagnostics import Diagnostic, Message, closest
from duel_dsl.errors import ScenarioError, SentenceError
from duel_dsl.ir.ruleset import Place
from duel_dsl.language.facts import Cell
from duel_dsl.language.lexer import Word
from duel_dsl.language.lexicon import Vocabulary
from duel_dsl.language.steps import Step, stray

CELL = re.compile(r"([a-z])([0-9]+)")
DRAWN_CELL = re.compile(r"[^\s|]+")
EMPTY = "."


def cells_named(grid: Place, word: Word) -> list[str]:
    """The cells that a word names, in order: `b2` is one, and `a1-c3` is three."""
    ends = [_coordinates(grid, column, row, word) for column, row in CELL.findall(word.key)]
    (x, y), (last_x, last_y) = ends[0], ends[-1]
    across, down = last_x - x, last_y - y
    if across and down and abs(across) != abs(down):
        crooked = Diagnostic("crooked-range", range=word.text)
        raise SentenceError(crooked, (word.start, word.end))
    length = max(abs(across), abs(down))
    stride = (across + down * grid.columns) // (length or 1)
    return [grid.cell_names[y * grid.columns + x + step * stride] for step in range(length + 1)]


def _coordinates(grid: Place, column: str, row: str, word: Word) -> tuple[int, int]:
    x, y = ord(column) - ord("a"), int(row) - 1
    if x >= grid.columns or not 0 <= y < grid.rows or row.startswith("0"):
        unknown = Diagnostic(
            "unknown-cell", cell=column + row, grid=grid.says, last=grid.cell_names[-1]
        )
        raise SentenceError(unknown, (word.start, word.end))
    return x, y


def cells_drawn(grid: Place, step: Step, vocabulary: Vocabulary) -> tuple[Cell, ...]:
    # One row too many is read as well, since it may rather be a step with a misspelt keyword.
    contents = [kind for row in step.rows[: grid.rows + 1] for kind in _row(grid, row, vocabulary)]
    if len(step.rows) > grid.rows:
        raise step.rows[grid.rows].error(
            Diagnostic("too-many-rows", grid=grid.says, count=grid.rows)
        )
    if len(step.rows) < grid.rows:
        raise step.error(
            Diagnostic("too-few-rows", grid=grid.says, count=grid.rows, found=len(step.rows))
        )
    return tuple(map(Cell, grid.cell_names, contents))


def _row(grid: Place, row: Step, vocabulary: Vocabulary) -> list[str | None]:
    key_of, drawn = vocabulary.dialect.key_of, row.text.replace("|", " ").split()
    try:
        contents = [
            None if word == EMPTY else vocabulary.token_words[key_of(word)] for word in drawn
        ]
    except KeyError as unknown:
        raise _unknown_token(row, unknown.args[0], vocabulary) from None
    if len(contents) != grid.columns:
        raise row.error(
            Diagnostic("wrong-row-length", grid=grid.says, count=grid.columns, found=len(contents))
        )
    if "|" in row.text and re.search(r"\|\s*\|", row.text):
        raise row.error(Diagnostic("nothing-between-bars"))
    return contents


def _unknown_token(row: Step, key: str, vocabulary: Vocabulary) -> ScenarioError:
    dialect, kinds = vocabulary.dialect, [kind.id for kind in vocabulary.rules.tokens]
    word = next(match for match in DRAWN_CELL.finditer(row.text) if dialect.key_of(match[0]) == key)
    is_a_keyword = ":" in row.text or (not closest(key, kinds) and closest(key, dialect.step_words))
    if word.start() == 0 and is_a_keyword:
        return ScenarioError(stray(row))
    advice = Message("what-cells-hold")
    unknown = Diagnostic("unknown-token-in-grid", word=word[0])
    return row.error(unknown.suggesting(key, kinds, advice), word.span())
