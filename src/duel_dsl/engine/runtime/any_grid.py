"""Works with cells that may lie on any of several grids, where each is looked up as it comes.

Cells of one known grid, which are nearly all, go by the faster code of `token_moves.py`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from duel_dsl.engine.runtime import geometry, token_moves
from duel_dsl.engine.runtime.arithmetic import Handful, one_each
from duel_dsl.engine.runtime.state import State, layout_of
from duel_dsl.ir.ruleset import Place, Ruleset, Shape, per_ruleset
from duel_dsl.ir.types import NONE


class AnyGrid:
    def __init__(self, rules: Ruleset) -> None:
        slots, self._kinds = layout_of(rules).places, len(rules.tokens)
        self._grids = {slots[id]: place for id, place in rules.places.items()}
        self._where: dict[int, tuple[int, int]] = {}
        """For each cell, the slot of its grid and its number there."""
        self.names: dict[int, str] = {}
        for grid in rules.grids:
            for name, cell in grid.cell_numbers.items():
                number = rules.first_cell(grid) + cell
                self._where[number] = slots[grid.id], cell
                self.names[number] = rules.cell_name(grid, name)
        self.numbers = {name: number for number, name in self.names.items()}

    def kind(self, state: State, number: int) -> int:
        slot, cell = self._where[number]
        kind: int = state[slot][cell]
        return kind

    def column(self, number: int) -> int:
        slot, cell = self._where[number]
        return cell % self._grids[slot].columns + 1

    def row(self, number: int) -> int:
        slot, cell = self._where[number]
        return cell // self._grids[slot].columns + 1

    def has_shape(self, shape: Shape | None, numbers: Iterable[int]) -> bool:
        """No shape reaches from one grid to another."""
        parts = self._by_grid(numbers)
        return len(parts) == 1 and all(
            geometry.has_shape(grid.columns, grid.rows, shape, cells) for grid, cells in parts
        )

    def longest_line(self, numbers: Iterable[int]) -> int:
        parts = self._by_grid(numbers)
        return max((geometry.longest_line(grid.columns, cells) for grid, cells in parts), default=0)

    def take(self, state: State, numbers: Iterable[int], target: list[int]) -> Handful:
        taken = []
        for number in numbers:
            taken.append(self.kind(state, number))
            token_moves.set_cell(state, *self._where[number], NONE)
        counts = one_each(taken, self._kinds)
        for kind, count in enumerate(counts):
            target[kind] += count
        return counts

    def put(self, state: State, kind: int, source: list[int], number: int) -> None:
        slot, cell = self._where[number]
        token_moves.put(state, slot, kind, source, cell, self._kinds)

    def swap(self, state: State, numbers: Sequence[int]) -> None:
        if len(numbers) >= 2:
            first, second = self.kind(state, numbers[0]), self.kind(state, numbers[1])
            token_moves.set_cell(state, *self._where[numbers[0]], second)
            token_moves.set_cell(state, *self._where[numbers[1]], first)

    def _by_grid(self, numbers: Iterable[int]) -> list[tuple[Place, tuple[int, ...]]]:
        cells: dict[int, tuple[int, ...]] = {}
        for slot, cell in map(self._where.__getitem__, numbers):
            cells[slot] = (*cells.get(slot, ()), cell)
        return [(self._grids[slot], each) for slot, each in cells.items()]


@per_ruleset
def any_grid_of(rules: Ruleset) -> AnyGrid:
    return AnyGrid(rules)
