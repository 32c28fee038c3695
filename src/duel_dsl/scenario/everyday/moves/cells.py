"""Reads the cells of a move, which may be named or known by their tokens."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.values import Move
from duel_dsl.ir.ruleset import Choice, Place
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import Cell, Count, Fact
from duel_dsl.language.semantics import no_repeats
from duel_dsl.scenario.describe.changes import cells_by_kind
from duel_dsl.scenario.discourse import Untrue
from duel_dsl.scenario.everyday.moves.details import (
    DetailReader,
    MoveDraft,
    Narrowing,
    as_detail,
    is_anything,
    members_of,
)
from duel_dsl.scenario.everyday.things import Thing, nonsense

SHAPES: dict[str, Callable[[set[int], set[int]], bool]] = {
    "line": lambda columns, rows: True,
    "row": lambda columns, rows: len(rows) == 1,
    "column": lambda columns, rows: len(columns) == 1,
    "diagonal": lambda columns, rows: len(columns) == len(rows) and (len(rows) > 1 or not rows),
}


class CellReader(DetailReader):
    def read_cell(self, draft: MoveDraft, choice: Choice, frame: Frame) -> None:
        """Cells that are all named are the detail itself. Otherwise they narrow the legal moves."""
        if not choice.variable.type.any_grid:
            self.nouns.grid_named = self.rules.grid(choice.variable.type.grid)
        source, things = self.nouns.where(frame.get("where")), self.nouns.things(frame)
        things = [replace(thing, where=thing.where or source) for thing in things]
        grid, board = self._cells_in_reach(choice, things)
        named = [name for cells in frame.all("cells") for name in self.nouns.cells(cells, grid)]
        if len(things) == 1 and things[0].frame.has("it"):
            named, things = list(self.nouns.discourse.cells), []
        named += self._cells_under(draft, things, grid)
        if choice.variable.type.any_grid:
            named = [self.rules.cell_name(grid, name) for name in named]
        no_repeats((name, name, None) for name in named)
        unplaced = (thing for thing in things if not (thing.where and thing.where.cells))
        described = [self._all_there(thing, board) for thing in unplaced]
        shapes = [shape for said in frame.all("shape") for shape in SHAPES if said.has(shape)]
        if not (named or described or shapes):
            raise nonsense()
        if named and not described:
            if not _has_shape(shapes, named):
                raise Untrue(Diagnostic("not-that-shape"))
            self.set_detail(draft, choice, named)
        elif named or not is_anything(described) or set(shapes) - {"line"}:
            draft.narrowings[choice.id] = self._some_cells(choice, named, described, shapes, board)

    def _cells_under(self, draft: MoveDraft, things: Sequence[Thing], grid: Place) -> list[str]:
        """The cells that tokens are said to lie on. That they do is checked in passing."""
        if any(
            thing.sort != "tokens"
            or (thing.where and thing.where.place != grid.id)
            or thing.owner is not None
            for thing in things
        ):
            raise nonsense()
        cells: list[str] = []
        for where, group in groupby(things, lambda thing: thing.where):
            if where and where.cells:
                cells += where.cells
                draft.checks += self._on_cells(list(group), where.cells, grid)
        return cells

    def _some_cells(
        self,
        choice: Choice,
        named: Sequence[str],
        described: Sequence[Thing],
        shapes: Sequence[str],
        board: Mapping[str, str | None],
    ) -> Narrowing:
        def admits(move: Move) -> bool:
            picked = members_of(move.details[choice.id])
            if not set(named) <= set(picked) <= board.keys() or not _has_shape(shapes, picked):
                return False
            rest = [board[name] for name in picked if name not in named]
            return not described or self.are_just(described, rest)

        others = [name for name, kind in board.items() if kind and name not in named]
        examples = (
            as_detail(choice, [*named, *cells])
            for cells in self.picks(described, others, board.__getitem__)
            if cells and _has_shape(shapes, [*named, *cells])
        )
        return Narrowing(admits, examples)

    def _cells_in_reach(
        self, choice: Choice, things: Sequence[Thing]
    ) -> tuple[Place, Mapping[str, str | None]]:
        """The grid that is spoken of, and the cells among which described tokens are looked for."""
        rules, type = self.rules, choice.variable.type
        if not type.any_grid:
            return rules.grid(type.grid), self.now.cells(rules.grid(type.grid).id)
        said = [thing.where.place for thing in things if thing.where]
        grids = [grid for grid in rules.grids if grid.id in said][:1] or rules.grids
        if len(said) < len(things) and said and grids[0] != rules.grids[0]:
            raise nonsense()
        return grids[0], {
            rules.cell_name(grid, name): kind
            for grid in grids
            for name, kind in self.now.cells(grid.id).items()
        }

    def _on_cells(
        self, things: Sequence[Thing], cells: Sequence[str], grid: Place
    ) -> Iterator[Fact]:
        """What "the red on e5" or "2 reds and a blue on a1, b1 and c1" says of those cells."""
        board = self.now.cells(grid.id)
        if len(things) == 1 and things[0].count is None and things[0].quantifier != "both":
            things = [replace(things[0], quantifier="count", count=Count(len(cells)))]
        if len(things) == 1 and things[0].number == len(cells) and not things[0].frame.has("TRAIT"):
            # "The tokens at a1 and b1" may be said of an empty cell, to see it refused.
            yield from (
                [facts.Cells(grid.id, tuple(Cell(name, things[0].kind) for name in cells))]
                if things[0].kind
                else []
            )
        elif not self.are_just(things, [board[name] for name in cells]):
            found = self.nouns.printer.sentence(
                cells_by_kind(grid.id, (Cell(name, board[name]) for name in cells))
            )
            raise Untrue(Diagnostic("not-those-tokens", found=found))

    def _all_there(self, thing: Thing, board: Mapping[str, str | None]) -> Thing:
        """Give a number to "the reds", and check that of "both reds"."""
        there = sum(kind in self.nouns.kinds_of(thing) for kind in board.values())
        if thing.quantifier == "both" and there != 2:
            raise Untrue(Diagnostic("not-both", found=there))
        is_all = thing.quantifier == "all" or (
            not thing.quantifier and thing.is_plural and (thing.kind or thing.frame.has("TRAIT"))
        )
        return replace(thing, quantifier="count", count=Count(there or 1)) if is_all else thing


def _has_shape(shapes: Sequence[str], cells: Sequence[str]) -> bool:
    if not shapes:
        return True
    # A cell of another grid than the first has that grid's id before it.
    grids, names = {name.rpartition(" ")[0] for name in cells}, [name.split()[-1] for name in cells]
    columns, rows = {ord(name[0]) for name in names}, {int(name[1:]) for name in names}
    return len(grids) <= 1 and all(SHAPES[shape](columns, rows) for shape in shapes)
