"""What must hold of any pack, however it was made. Hypothesis and the fuzzer both use this."""

from __future__ import annotations

import re
from contextlib import chdir, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from duel_dsl.diagnostics import Location
from duel_dsl.engine.game import Game
from duel_dsl.errors import DuelError, PackError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language.reader import check_words
from duel_dsl.lowering.checking import checked
from duel_dsl.lowering.passes import lower
from duel_dsl.messages import render
from duel_dsl.packs.dependencies import gather
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.layers.merge import layer
from duel_dsl.packs.lookup import PackName
from duel_dsl.packs.pack import Pack, PackFile
from duel_dsl.packs.shipped import shipped
from duel_dsl.packs.tree import Node
from support.commands import run

FILE = Path("mangled.yaml").absolute()
ANY_SCENARIO = """
rules: mangled
scenario: A first move
  given board has red at a1
  when take line a1
  then player has at least 0 red
"""
PLACES_FOR_EXPRESSIONS = (
    "triggers.greedy-take.if",
    "actions.take-line.require.line-length.that",
    "actions.take-line.choose.cells.some-of",
    "actions.take-line.do.take.move",
    "actions.reserve.choose.cards.some-of",
    "actions.buy.choose.payment.pay",
    "exchanges.gold.spend",
    "quantities.reserved-cards.is",
    "modifiers.bonuses.modify.price.minus",
    "victories.crowns.score",
    "setup.head-start.repeat",
)


@cache
def base() -> Pack:
    (pack,) = gather([PackName("base", shipped("rules"))], FaultLog())
    return pack


@cache
def base_tree() -> Node:
    return layer([base()], FaultLog()).root


def try_pack(content: bytes) -> bool:
    """Whether it loads. If it extends anything it is the base game, so it leads to no other file."""
    parents = (base(),) if b"extends:" in content else ()
    pack = Pack(
        FILE, (PackFile(FILE, content),), "mangled", "", parents, number=len(parents), own=True
    )
    try:
        rules = checked([*parents, pack], FaultLog())
        check_words(rules)
    except PackError as error:
        assert_located(error)
        assert all(render(fault).isprintable() for fault in error.diagnostics)
        return False
    assert all(each.location.line and render(each) for each in rules.warnings)
    play_a_little(rules)
    return True


def try_commands(content: bytes, folder: Path) -> None:
    """Each command that reads a pack gives a result or an error, and never a traceback."""
    (folder / "rules").mkdir(exist_ok=True)
    (folder / "rules/mangled.yaml").write_bytes(content)
    (folder / "any.duel").write_text(ANY_SCENARIO)
    with chdir(folder):
        assert run("validate", "mangled").status in (0, 2)
        games = ("--games", "2", "--max-turns", "12")
        assert run("simulate", "--rules", "mangled", "--verify", *games).status in (0, 1, 2)
        # Every mutant is compiled, so those of one entry must stand for the rest.
        ids = re.findall(r"^  ([a-z-]+):", content.decode(errors="ignore"), re.MULTILINE)
        entry = ("--rule", ids[-1]) if ids else ()
        mutating = run("mutate", "any.duel", "--pack", "mangled", "--jobs", "1", *entry)
        assert mutating.status in (0, 1, 2)


def try_expression(text: str, place: str) -> None:
    try:
        play_a_little(
            lower(_with(base_tree(), place.split("."), Node(text, Location(str(FILE), 1))))
        )
    except PackError as error:
        assert_located(error)


def _with(tree: Node, path: list[str], leaf: Node) -> Node:
    if not path:
        return leaf
    return replace(tree, value=tree.value | {path[0]: _with(tree.value[path[0]], path[1:], leaf)})


def assert_located(error: PackError) -> None:
    assert error.diagnostics
    assert all(
        each.location.file and each.location.line > 0 and render(each) for each in error.diagnostics
    ), error


def play_a_little(rules: Ruleset) -> None:
    """Rules that load may loop, or leave a player with no move, but they may never crash."""
    chance = Random(0)
    for traced in (False, True):
        with suppress(DuelError):
            game = Game.new(rules, traced=traced)
            census = game.census()
            for _ in range(12):
                move = game.random_move(chance)
                assert game.refusals(move) == (), move
                game.play(move)
                game.take_trace()
                assert game.census() == census, move
