"""Moves tokens between piles and grids. Each function does as much as it can.

A pile is its list of counts, and a grid is its slot. `kinds` is how many kinds of token there are,
since a pile's markers come after those.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import compress

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.chance import draw_kinds
from duel_dsl.engine.runtime.state import State
from duel_dsl.ir.types import NONE
from duel_dsl.limits import TOKEN_KINDS

EVERY_KIND = tuple(range(TOKEN_KINDS.most))


def move_one(kind: int, source: list[int], target: list[int]) -> None:
    """Move one token or marker."""
    if kind != NONE and source[kind]:
        source[kind] -= 1
        target[kind] += 1


def move_tokens(wanted: Sequence[int], source: list[int], target: list[int]) -> Handful:
    """Move what the source has of these tokens, and return that."""
    moved = tuple(wanted)
    for kind in compress(EVERY_KIND, moved):
        if not 0 < (count := moved[kind]) <= source[kind]:
            count = source[kind] if count > 0 else 0
            moved = (*moved[:kind], count, *moved[kind + 1 :])
        source[kind] -= count
        target[kind] += count
    return moved


def set_cell(state: State, grid: int, cell: int, kind: int) -> None:
    """Change what a cell holds, and the masks with it. The busiest callers do this in line."""
    cells, masks = state[grid], state[grid + 1]
    masks[cells[cell]] ^= 1 << cell
    masks[kind] |= 1 << cell
    cells[cell] = kind


def take_cells(
    state: State, grid: int, chosen: Iterable[int], target: list[int], kinds: int
) -> Handful:
    """Move the tokens on these cells, and return them."""
    cells, masks, taken, emptied = state[grid], state[grid + 1], [0] * kinds, 0
    for cell in chosen:
        kind = cells[cell]
        if kind != NONE:
            cells[cell], bit = NONE, 1 << cell
            masks[kind] ^= bit
            emptied |= bit
            target[kind] += 1
            taken[kind] += 1
    masks[NONE] |= emptied
    return tuple(taken)


def put(state: State, grid: int, kind: int, source: list[int], cell: int, kinds: int) -> None:
    """Move one token to a cell, if that is empty."""
    if 0 <= kind < kinds and source[kind] and state[grid][cell] == NONE:
        source[kind] -= 1
        set_cell(state, grid, cell, kind)


def swap(state: State, grid: int, chosen: Sequence[int]) -> None:
    if len(chosen) >= 2:
        first, second = state[grid][chosen[0]], state[grid][chosen[1]]
        set_cell(state, grid, chosen[0], second)
        set_cell(state, grid, chosen[1], first)


def draw(state: State, count: int, source: list[int], target: list[int], kinds: int) -> Handful:
    """Move that many tokens at random, and return them."""
    drawn = [0] * kinds
    for kind in draw_kinds(state, count, source, kinds):
        drawn[kind] += 1
        target[kind] += 1
    return tuple(drawn)


def fill(state: State, grid: int, order: Iterable[int], source: list[int], kinds: int) -> None:
    """Draw a token onto each empty cell, in this order."""
    cells, masks = state[grid], state[grid + 1]
    empty = [cell for cell in order if cells[cell] == NONE]
    filled = 0
    for cell, kind in zip(empty, draw_kinds(state, len(empty), source, kinds)):  # noqa: B905
        cells[cell], bit = kind, 1 << cell
        masks[kind] |= bit
        filled |= bit
    masks[NONE] ^= filled
