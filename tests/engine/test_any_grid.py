"""Cells of several grids side by side. The board is 5×5, and the tray 3×2."""

import pytest

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Snapshot, Spot

TRAY = """
places: {tray: {kind: grid, columns: 3, rows: 2}}
quantities:
  across: {takes: {cell: cell}, is: cell.column * 10 + cell.row}
  answer: {is: "%s"}
actions:
  grab:
    phase: main
    says: grab {cells}
    choose: {cells: {some-of: board where it is red, also: {tray: tray where it is not empty}}}
    require: {pair: {that: size(cells) == 2 and (alike(cells) or cells is line)}}
    do: {take: {move: cells, to: me}}
  juggle:
    phase: main
    do:
      trade: {swap: "[a1, tray.c2]"}
      drop: {for-random: "[a1, tray.a2] where it is empty", move: gold, from: bag, to: it}
"""


def game_of(project, expression="1"):
    project.pack("mine", TRAY % expression)
    cells = {"board": ["red", *[None] * 24], "tray": ["red", "blue", None, None, None, "pearl"]}
    snapshot = Snapshot(cells=cells, tokens={Spot("bag"): {"gold": 1}})
    return Game.arranged(project.load("mine"), snapshot)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("tray.b1.kind", "blue"),
        ("across(tray.c2) + 100 * across(e4)", 32 + 5400),
        ("[a1, tray.a1, board.b1]", ("a1", "tray a1", "b1")),
        ("a1 == tray.a1 or a1 in tray or tray.a1 in board", False),
        ("tray.a1 in [a1, tray.a1]", True),
        ("tokens-on([a1, tray.a1, tray.b1, b1])", {"red": 2, "blue": 1}),
        ("[a1, tray.b1] is line", False),
        ("longest-line([a1, tray.b1, tray.c1, d1])", 2),
        ("(if false then a1 else tray.c2).kind", "pearl"),
    ],
)
def test_expressions(project, expression, value):
    assert game_of(project, expression).quantity("answer", 0) == value


def test_one_choice_picks_from_two_grids(project):
    game = game_of(project)
    picks = {move.details["cells"] for move in game.moves(Move("grab", {}))}
    assert picks == {("a1", "tray a1"), ("tray a1", "tray b1"), ("tray b1", "tray c2")}
    game.play(Move("grab", {"cells": ("tray a1", "a1")}))
    after = game.snapshot()
    assert after.tokens[Spot("tokens", 0)] == {"red": 2}
    assert (after.cells["board"][0], after.cells["tray"][:2]) == (None, [None, "blue"])


def test_steps_reach_from_grid_to_grid(project):
    game = game_of(project)
    assert game.play(Move("juggle", {})) == ("tray a2",)
    cells = game.snapshot().cells
    assert (cells["board"][0], cells["tray"][3:]) == ("pearl", ["gold", None, "red"])


def test_a_cell_that_the_grid_lacks_is_refused(project):
    project.pack("mine", TRAY % "tray.d1")
    assert "There is no cell of 'tray' called 'd1'." in project.faults("mine")[0]
