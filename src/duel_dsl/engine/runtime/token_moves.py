"""Moves tokens between piles and grids. Each function does as much as it can.

A pile is its list of counts, and a grid is its slot. `kinds` is how many kinds of token there are,
since a pile's markers come after those.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.chance import CannotDraw, below
from duel_dsl.engine.runtime.state import DRAWN, FORCED, State
from duel_dsl.ir.types import NONE


def move_one(kind: int, source: list[int], target: list[int]) -> None:
    """Move one token or marker."""
    if kind != NONE and source[kind]:
        source[kind] -= 1
        target[kind] += 1


def move_tokens(wanted: Sequence[int], source: list[int], target: list[int]) -> Handful:
    """Move what the source has of these tokens, and return that."""
    moved = list(wanted)
    for kind, count in enumerate(moved):
        if count:
            if not 0 < count <= source[kind]:
                count = moved[kind] = source[kind] if count > 0 else 0
            source[kind] -= count
            target[kind] += count
    return tuple(moved)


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
    cells, masks, taken = state[grid], state[grid + 1], [0] * kinds
    for cell in chosen:
        kind = cells[cell]
        if kind != NONE:
            cells[cell] = NONE
            masks[kind] ^= 1 << cell
            masks[NONE] |= 1 << cell
            target[kind] += 1
            taken[kind] += 1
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
    drawn, left = [0] * kinds, sum(source[:kinds])
    for done in range(min(count, left)):
        drawn[_draw_one(state, source, left - done)] += 1
    # They arrive only now, in case the target is the source.
    for kind, count in enumerate(drawn):
        target[kind] += count
    return tuple(drawn)


def fill(state: State, grid: int, order: Iterable[int], source: list[int], kinds: int) -> None:
    """Draw a token onto each empty cell, in this order."""
    cells, masks, left = state[grid], state[grid + 1], sum(source[:kinds])
    for cell in order:
        if cells[cell] == NONE:
            if not left:
                return
            kind = cells[cell] = _draw_one(state, source, left)
            masks[kind] |= 1 << cell
            masks[NONE] ^= 1 << cell
            left -= 1


def _draw_one(state: State, source: list[int], left: int) -> int:
    """Take one of the tokens that are left out of a pile, and return its kind."""
    kind: int
    if state[FORCED]:
        kind = state[FORCED][0]
        # Markers lie beyond the tokens that are left, and are never drawn.
        if not isinstance(kind, int) or not source[kind] or sum(source[:kind]) >= left:
            raise CannotDraw
        state[FORCED] = state[FORCED][1:]
    else:
        kind, position = 0, below(state, left) - source[0]
        while position >= 0:
            kind += 1
            position -= source[kind]
    source[kind] -= 1
    if state[DRAWN] is not None:
        state[DRAWN].append(kind)
    return kind
