"""Moving tokens between piles and grids. A pile is a list of counts by kind."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from duel_dsl.engine.chance import CannotDraw, below
from duel_dsl.engine.state import DRAWN, FORCED, State
from duel_dsl.ir.types import NONE

Handful = tuple[int, ...]


def move_one(kind: int, source: list[int], target: list[int]) -> None:
    if kind != NONE and source[kind]:
        source[kind] -= 1
        target[kind] += 1


def move_tokens(wanted: Sequence[int], source: list[int], target: list[int]) -> Handful:
    moved = list(wanted)
    for kind, count in enumerate(moved):
        if count:
            if not 0 < count <= source[kind]:
                count = moved[kind] = source[kind] if count > 0 else 0
            source[kind] -= count
            target[kind] += count
    return tuple(moved)


def take_cells(
    state: State, grid: int, chosen: Iterable[int], target: list[int], kinds: int
) -> Handful:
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


def set_cell(state: State, grid: int, cell: int, kind: int) -> None:
    cells, masks = state[grid], state[grid + 1]
    masks[cells[cell]] ^= 1 << cell
    masks[kind] |= 1 << cell
    cells[cell] = kind


def put(state: State, grid: int, kind: int, source: list[int], cell: int, kinds: int) -> None:
    if 0 <= kind < kinds and source[kind] and state[grid][cell] == NONE:
        source[kind] -= 1
        set_cell(state, grid, cell, kind)


def swap(state: State, grid: int, chosen: Sequence[int]) -> None:
    if len(chosen) >= 2:
        first, second = state[grid][chosen[0]], state[grid][chosen[1]]
        set_cell(state, grid, chosen[0], second)
        set_cell(state, grid, chosen[1], first)


def _draw_one(state: State, source: list[int], left: int) -> int:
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


def draw(state: State, count: int, source: list[int], target: list[int], kinds: int) -> Handful:
    drawn, left = [0] * kinds, sum(source[:kinds])
    for done in range(min(count, left)):
        drawn[_draw_one(state, source, left - done)] += 1
    for kind, count in enumerate(drawn):
        target[kind] += count
    return tuple(drawn)


def fill(state: State, grid: int, order: Iterable[int], source: list[int], kinds: int) -> None:
    cells, masks, left = state[grid], state[grid + 1], sum(source[:kinds])
    for cell in order:
        if cells[cell] == NONE:
            if not left:
                return
            kind = cells[cell] = _draw_one(state, source, left)
            masks[kind] |= 1 << cell
            masks[NONE] ^= 1 << cell
            left -= 1


def one_each(listed: Iterable[int], kinds: int) -> Handful:
    counts = [0] * kinds
    for kind in listed:
        if 0 <= kind < kinds:
            counts[kind] += 1
    return tuple(counts)
