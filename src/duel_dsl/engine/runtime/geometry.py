"""Sets of cells as bit masks, and the ways in which a shape can lie on a grid.

Cells are numbered row by row, and cell n is bit n of a mask. A whole mask has too many values to
remember an answer for each, so answers are remembered for a chunk of cells at a time.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, product

from duel_dsl.engine.runtime.subsets import Subsets, subsets
from duel_dsl.ir.ruleset import Shape
from duel_dsl.limits import BOARD_SIZE

Cells = tuple[int, ...]

CHUNK = 9
CHUNK_MASK = (1 << CHUNK) - 1
UNKNOWN = 0
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))

_cells_by_chunk: dict[int, Cells] = {}
_LONE_CELLS: list[Cells] = [*zip(range(BOARD_SIZE.most**2))]


def mask_of(cells: Iterable[int]) -> int:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


@lru_cache(maxsize=4096)
def cells_of(mask: int) -> Cells:
    """The masks of a rare kind of token are few, and come up again and again."""
    cells: Cells = ()
    window = CHUNK_MASK
    while mask:
        if chunk := mask & window:
            mask ^= chunk
            try:
                cells += _cells_by_chunk[chunk]
            except KeyError:
                found = [cell for cell in range(chunk.bit_length()) if chunk >> cell & 1]
                cells += _cells_by_chunk.setdefault(chunk, tuple(found))
        window <<= CHUNK
    return cells


def subsets_of_cells(mask: int, least: int, most: int) -> SomePlacements | Subsets | list[Cells]:
    if least <= most == 1:
        return SomePlacements(_LONE_CELLS, mask)
    return subsets(cells_of(mask), least, most)


class Placements:
    """Every way in which a shape lies on a grid. A set of ways is a mask with a bit for each."""

    def __init__(self, ways: list[Cells], cells: int) -> None:
        self.ways = ways
        self.masks = frozenset(map(mask_of, ways))
        self._every_way = (1 << len(ways)) - 1
        self._ways_through = [0] * (cells + CHUNK)
        for number, way in enumerate(ways):
            for cell in way:
                self._ways_through[cell] |= 1 << number
        self._chunks = [(first, [UNKNOWN] * (1 << CHUNK)) for first in range(0, cells, CHUNK)]
        """Each chunk's first cell and, by the cells of it that may be used, the ways left open."""
        self._latest = 0, SomePlacements(ways, 0)

    def within(self, mask: int) -> SomePlacements:
        """Those that use only these cells, found without listing any."""
        # Many moves leave the grid as it was.
        latest_mask, found = self._latest
        if mask == latest_mask:
            return found
        allowed = self._every_way
        for first, known in self._chunks:
            allowed &= known[mask >> first & CHUNK_MASK] or self._learn(first, known, mask)
        found = SomePlacements(self.ways, allowed)
        self._latest = mask, found
        return found

    def _learn(self, first: int, known: list[int], mask: int) -> int:
        allowed, usable = self._every_way, mask >> first & CHUNK_MASK
        for cell in cells_of(usable ^ CHUNK_MASK):
            allowed &= ~self._ways_through[first + cell]
        # A bit above those of the ways tells a known answer, even an empty one, from UNKNOWN.
        known[usable] = allowed | self._every_way + 1
        return allowed


class SomePlacements:
    """The ways whose bits are set, as a sequence that can be counted and indexed at little cost."""

    __slots__ = ("_chosen", "_ways", "size")

    def __init__(self, ways: list[Cells], chosen: int) -> None:
        self._ways = ways
        self._chosen = chosen
        self.size = chosen.bit_count()
        """Generated code reads this, which is quicker than `len`."""

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[Cells]:
        return compress(self._ways, map(int, reversed(f"{self._chosen:b}")))

    def __getitem__(self, index: int) -> Cells:
        # A bit's number is how many digits follow it. Striking out the 1s above the wanted one
        # finds it in C, which a loop over the bits would not.
        digits = bin(self._chosen).replace("1", "0", self.size - index - 1)
        return self._ways[len(digits) - digits.index("1") - 1]


@lru_cache(maxsize=256)
def placements(columns: int, rows: int, shape: Shape | None, least: int, most: int) -> Placements:
    """Those with from `least` to `most` cells. No shape stands for a straight line."""
    if shape is None:
        lengths = range(max(least, 1), min(most, max(columns, rows)) + 1)
        forms = [
            tuple((dx * step, dy * step) for step in range(length))
            for length, (dx, dy) in product(lengths, DIRECTIONS)
        ]
    else:
        forms = _turned_and_mirrored(shape) if shape and least <= len(shape) <= most else []
    ways = {
        tuple(sorted((y + dy) * columns + x + dx for dx, dy in form))
        for form, x, y in product(forms, range(columns), range(rows))
        if all(0 <= x + dx < columns and 0 <= y + dy < rows for dx, dy in form)
    }
    return Placements(sorted(ways, key=lambda cells: (len(cells), cells)), columns * rows)


def _turned_and_mirrored(shape: Shape) -> list[Shape]:
    """The eight forms of a shape, as offsets from its first cell."""
    first_x, first_y = shape[0]
    upright = [(x - first_x, y - first_y) for x, y in shape]
    transposed = [(y, x) for x, y in upright]
    return [
        tuple((flip_x * x, flip_y * y) for x, y in offsets)
        for offsets, flip_x, flip_y in product((upright, transposed), (1, -1), (1, -1))
    ]


def has_shape(columns: int, rows: int, shape: Shape | None, cells: Cells) -> bool:
    mask = mask_of(cells)
    size = mask.bit_count()
    return mask in placements(columns, rows, shape, size, size).masks


def longest_line(columns: int, cells: Cells) -> int:
    points = {(cell % columns, cell // columns) for cell in cells}
    longest = 0
    for (x, y), (dx, dy) in product(points, DIRECTIONS):
        length = 1
        while (x + dx * length, y + dy * length) in points:
            length += 1
        longest = max(longest, length)
    return longest
