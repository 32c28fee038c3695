"""Stored scenarios depend on the generator. This follows docs/engine.md, and shares no code with the engine."""

import pytest
from support.games import SHIPPED, shipped_rules
from support.projects import REPOSITORY

from duel_dsl.engine.game import Game
from duel_dsl.engine.runtime.chance import first_state
from duel_dsl.engine.values import Move, Snapshot, Spot
from duel_dsl.packs.lookup import PackName

SPIRAL = "c3 c4 b4 b3 b2 c2 d2 d3 d4 d5 c5 b5 a5 a4 a3 a2 a1 b1 c1 d1 e1 e2 e3 e4 e5"
BAG = (
    ["white"] * 4
    + ["blue"] * 4
    + ["green"] * 4
    + ["red"] * 4
    + ["black"] * 4
    + ["pearl"] * 2
    + ["gold"] * 3
)
# SplitMix64's first outputs for these seeds.
FIRST_STATES = {0: 0xE220A8397B1DCDAF, 1234567: 6457827717110365317}


@pytest.mark.parametrize(("seed", "state"), FIRST_STATES.items())
def test_a_seed_gives_the_documented_game(seed, state):
    assert first_state(seed) == state

    def below(bound):
        nonlocal state
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        return state * bound // 2**64

    def shuffled(cards):
        for last in reversed(range(1, len(cards))):
            other = below(last + 1)
            cards[last], cards[other] = cards[other], cards[last]
        return cards

    rules = shipped_rules("base")
    starter = below(2)
    levels = [
        shuffled([id for id, card in rules.cards.items() if card.fields.get("level") == n])
        for n in (1, 2, 3)
    ]
    shuffled(["four", "royals", "in", "all"])
    bag = list(BAG)
    board = {cell: bag.pop(below(len(bag))) for cell in SPIRAL.split()}

    found = Game.new(rules, seed).snapshot()
    assert found.starter == starter
    assert found.cards[Spot("pyramid")] == levels[0][:5] + levels[1][:4] + levels[2][:3]
    assert found.cards[Spot("deck-2")] == levels[1][4:]
    assert dict(zip(rules.places["board"].cell_names, found.cells["board"], strict=True)) == board


def test_either_player_may_start():
    rules = shipped_rules("base")
    assert 70 < sum(Game.new(rules, seed).player for seed in range(200)) < 130


def test_a_roll_uses_one_number_of_the_generator():
    """The generator's next number below 6 picks among the sorted faces."""
    rules = SHIPPED.rules([PackName("market-die", REPOSITORY / "tests/fixtures/invented")])
    for seed in range(20):
        position = Snapshot(cells={"board": ["red", *[None] * 24]})
        game = Game.arranged(rules, position, seed)
        state = (first_state(seed) * 6364136223846793005 + 1442695040888963407) % 2**64
        face = 1 + state * 6 // 2**64
        assert game.play(Move("take-line", {"cells": ("a1",)})) == (str(face),)
