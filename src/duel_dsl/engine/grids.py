"""Sets of cells as bit masks, and the ways in which a shape can lie on a grid."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

Cells = tuple[int, ...]
Shape = tuple[tuple[int, int], ...] | None
"""The column and row of each cell; None for a straight line of any length."""

CHUNK = 9
CHUNK_MASK = (1 << CHUNK) - 1
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))

_cells_by_chunk: dict[int, Cells] = {}


def mask_of(cells: Iterable[int]) -> int:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def cells_of(mask: int) -> Cells:
    cells: Cells = ()
    window = CHUNK_MASK
    while mask:
        if chunk := mask & window:
            mask ^= chunk
            try:
                cells += _cells_by_chunk[chunk]
            except KeyError:
                _cells_by_chunk[chunk] = tuple(
                    cell for cell in range(chunk.bit_length()) if chunk >> cell & 1
                )
                cells += _cells_by_chunk[chunk]
        window <<= CHUNK
    return cells


class Placements:
    """Every way in which a shape lies on a grid. A set of them is a number with one bit for each."""

    def __init__(self, ways: list[Cells], size: int) -> None:
        self.ways = ways
        self.masks = frozenset(map(mask_of, ways))
        self.every = (1 << len(ways)) - 1
        self.through = [0] * (size + CHUNK)
        for index, cells in enumerate(ways):
            for cell in cells:
                self.through[cell] |= 1 << index
        self.clear_by_chunk: list[dict[int, int]] = [{} for _ in range(0, size, CHUNK)]

    def within(self, mask: int) -> Placed:
        """Those that use only these cells, found a few cells at a time and without listing any."""
        clear = self.every
        for known in self.clear_by_chunk:
            try:
                clear &= known[mask & CHUNK_MASK]
            except KeyError:
                clear &= self._learn(known, mask & CHUNK_MASK)
            mask >>= CHUNK
        return Placed(self.ways, clear)

    def _learn(self, known: dict[int, int], chunk: int) -> int:
        first = CHUNK * next(
            index for index, each in enumerate(self.clear_by_chunk) if each is known
        )
        clear = self.every
        for cell in cells_of(chunk ^ CHUNK_MASK):
            clear &= ~self.through[first + cell]
        known[chunk] = clear
        return clear


class Placed:
    """Some of a shape's placements, as a sequence."""

    __slots__ = ("chosen", "ways")

    def __init__(self, ways: list[Cells], chosen: int) -> None:
        self.ways = ways
        self.chosen = chosen

    def __len__(self) -> int:
        return self.chosen.bit_count()

    def __iter__(self) -> Iterator[Cells]:
        return (
            way
            for way, bit in zip(self.ways, reversed(f"{self.chosen:b}"), strict=False)
            if bit == "1"
        )

    def __getitem__(self, index: int) -> Cells:
        # Cutting the digits after the wanted bit counts in C, which a loop over the bits would not.
        digits = f"{self.chosen:b}"
        return self.ways[len(digits.split("1", self.chosen.bit_count() - index)[-1])]


@lru_cache(maxsize=256)
def placements(columns: int, rows: int, shape: Shape, least: int, most: int) -> Placements:
    if shape is None:
        lengths = range(max(least, 1), min(most, max(columns, rows)) + 1)
        forms = [
            [(dx * step, dy * step) for step in range(length)]
            for length in lengths
            for dx, dy in DIRECTIONS
        ]
    else:
        forms = _turned_and_mirrored(shape) if shape and least <= len(shape) <= most else []
    ways = {
        tuple(sorted((y + dy) * columns + x + dx for dx, dy in form))
        for form, x, y in product(forms, range(columns), range(rows))
        if all(0 <= x + dx < columns and 0 <= y + dy < rows for dx, dy in form)
    }
    return Placements(sorted(ways, key=lambda cells: (len(cells), cells)), columns * rows)


def _turned_and_mirrored(shape: tuple[tuple[int, int], ...]) -> list[list[tuple[int, int]]]:
    offsets = [(x - shape[0][0], y - shape[0][1]) for x, y in shape]
    return [
        [(sx * y, sy * x) if transposed else (sx * x, sy * y) for x, y in offsets]
        for sx, sy, transposed in product((1, -1), (1, -1), (False, True))
    ]


def has_shape(columns: int, rows: int, shape: Shape, cells: Cells) -> bool:
    mask = mask_of(cells)
    return mask in placements(columns, rows, shape, mask.bit_count(), mask.bit_count()).masks


def longest_line(columns: int, cells: Cells) -> int:
    points = {(cell % columns, cell // columns) for cell in cells}
    longest = 0
    for (x, y), (dx, dy) in product(points, DIRECTIONS):
        length = 1
        while (x + dx * length, y + dy * length) in points:
            length += 1
        longest = max(longest, length)
    return longest
