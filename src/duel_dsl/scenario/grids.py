"""Cells by name and by range, and grids as they are drawn under a step."""

from __future__ import annotations

import re

from duel_dsl.errors import did_you_mean
from duel_dsl.ir.ruleset import Place
from duel_dsl.scenario import english
from duel_dsl.scenario.document import Step, stray
from duel_dsl.scenario.facts import Cell
from duel_dsl.scenario.problems import ScenarioError, SentenceError
from duel_dsl.scenario.vocabulary import Vocabulary
from duel_dsl.scenario.words import Word, key_of
from duel_dsl.text import LONGEST_QUOTE

CELL = re.compile(r"([a-z])([0-9]+)")
DRAWN_CELL = re.compile(r"[^\s|]+")
EMPTY = "."


def cells_named(grid: Place, word: Word) -> list[int]:
    """The positions that a cell or a range such as a1-c3 names, in order."""
    ends = [_coordinates(grid, column, row, word) for column, row in CELL.findall(word.key)]
    (x, y), (last_x, last_y) = ends[0], ends[-1]
    across, down = last_x - x, last_y - y
    if across and down and abs(across) != abs(down):
        message = (
            f"The range {word.text} is not straight: it must follow a row, a column or a diagonal."
        )
        raise SentenceError(message, (word.start, word.end))
    length = max(abs(across), abs(down))
    stride = (across + down * grid.columns) // (length or 1)
    return [y * grid.columns + x + step * stride for step in range(length + 1)]


def _coordinates(grid: Place, column: str, row: str, word: Word) -> tuple[int, int]:
    x, y = ord(column) - ord("a"), int(row) - 1
    if x >= grid.columns or not 0 <= y < grid.rows or row.startswith("0"):
        message = (
            f"Unknown cell '{column}{row}': the {grid.says} runs from a1 to {grid.cell_names[-1]}."
        )
        raise SentenceError(message, (word.start, word.end))
    return x, y


def cells_drawn(grid: Place, step: Step, vocabulary: Vocabulary) -> tuple[Cell, ...]:
    contents = [
        content for row in step.rows[: grid.rows] for content in _row(grid, row, vocabulary)
    ]
    if len(step.rows) > grid.rows:
        extra = step.rows[grid.rows]
        _row(grid, extra, vocabulary)
        raise extra.error(f"The {grid.says} has only {grid.rows} rows.")
    if len(step.rows) < grid.rows:
        raise step.error(
            f"The {grid.says} needs {grid.rows} rows drawn under this line, and has {len(step.rows)}."
        )
    return tuple([Cell(position, content, None) for position, content in enumerate(contents)])


def _row(grid: Place, row: Step, vocabulary: Vocabulary) -> list[str | None]:
    drawn = row.text.replace("|", " ").split()
    try:
        contents = [
            None if word == EMPTY else vocabulary.token_words[key_of(word)] for word in drawn
        ]
    except KeyError as unknown:
        raise _unknown_token(row, unknown.args[0], vocabulary) from None
    if len(contents) != grid.columns:
        advice = f"Write {EMPTY} for an empty cell."
        raise row.error(
            f"A row of the {grid.says} has {grid.columns} cells, and this has {len(contents)}. {advice}"
        )
    if "|" in row.text and re.search(r"\|\s*\|", row.text):
        raise row.error(f"Nothing stands between two bars. Write {EMPTY} for an empty cell.")
    return contents


def _unknown_token(row: Step, key: str, vocabulary: Vocabulary) -> ScenarioError:
    word = next(match for match in DRAWN_CELL.finditer(row.text) if key_of(match[0]) == key)
    suggestion = did_you_mean(key, [kind.id for kind in vocabulary.rules.tokens])
    if word.start() == 0 and (
        ":" in row.text or (not suggestion and did_you_mean(key, english.STEP_WORDS))
    ):
        return ScenarioError(stray(row))
    advice = (
        suggestion or f" A cell holds a kind of token, or {EMPTY} for nothing, with spaces between."
    )
    return row.error(f"Unknown token '{word[0][:LONGEST_QUOTE]}'.{advice}", word.span())
