"""House rules that were thought up without regard to the vocabulary, and need no code."""

from random import Random

import pytest
from support.games import SHIPPED, positions
from support.projects import REPOSITORY
from support.scenarios import session_from

import duel_dsl
from duel_dsl.engine.game import Game
from duel_dsl.errors import SentenceError
from duel_dsl.language.facts import MovePhrase, Play
from duel_dsl.packs.lookup import PackName

FOLDER = REPOSITORY / "tests/fixtures/invented"
NAMES = ["gravity", "haggle", "market-die", "missions", "pawnshop", "veto"]


def rules_of(*names):
    return SHIPPED.rules([PackName(name, FOLDER) for name in names])


@pytest.mark.parametrize("name", NAMES)
def test_its_scenarios_pass(name):
    outcomes = duel_dsl.check(FOLDER / f"scenarios/{name}.duel")
    assert len(outcomes) >= 3
    assert [outcome for outcome in outcomes if outcome.status != "passed"] == []


@pytest.mark.parametrize("others", [(), ("counterfeiters",)])
@pytest.mark.parametrize("name", NAMES)
def test_a_game_ends_with_nothing_made_or_lost(name, others):
    rules = rules_of(name, *others)
    census = Game.new(rules).census()
    for game in positions(rules, 0):
        assert game.census() == census
    assert game.result


def test_a_move_that_is_written_down_replays_whatever_the_seed():
    rules, chance, rolled = rules_of("market-die", "haggle"), Random(0), []
    givens = "given board has red at a1 c1 e1\nand pyramid shows grey-1, red-1-crown\nand opponent has 1 blue"
    first, second = (session_from(rules, f"{givens}\nand seed {seed}") for seed in (1, 2))
    for _ in range(60):
        player, move = first.game.player, first.game.random_move(chance)
        rolled += (drawn := first.game.play(move))
        second.when(first.reader.printer.sentence(Play(player, MovePhrase.of(move), drawn)))
        assert second.game.snapshot() == first.game.snapshot()
    assert "6" in rolled
    assert set(rolled) & set(rules.cards)


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ("take line a1 drawing 7", "There is no 7 left to draw when draw 1 is made."),
        ("take line a1 drawing 3 red", "There is no red left to draw when draw 1 is made."),
        ("take line a1 drawing 6, grey-2", "There is no grey-2 left to draw when draw 2 is made."),
        ("replenish drawing 3", "There is no 3 left to draw when draw 1 is made."),
        ("answer", "This sentence stops too soon: expected 'no', 'offer' or 'yes'."),
        ("answer yse", "Unknown word 'yse'. Did you mean 'yes'?"),
        ("answer yes no", "Expected the end of the line, but found 'no'."),
    ],
)
def test_an_outcome_or_a_word_that_cannot_be_is_an_error(move, said):
    session = session_from(
        rules_of("market-die", "haggle"), "given board has red at a1\nand pyramid shows grey-1"
    )
    with pytest.raises(SentenceError) as caught:
        session.when(move)
    assert str(caught.value).startswith(said)
