import copy
import pickle

import pytest

import duel_dsl
from duel_dsl import AmbiguousMove, Game, IllegalMove, MalformedMove, PackError, load_rules


@pytest.fixture
def game():
    return Game(load_rules(), seed=1)


def test_the_public_names_are_these_and_no_other():
    names = "AmbiguousMove DuelError Game IllegalMove MalformedMove Move Outcome PackError Result Rules View"
    assert duel_dsl.__all__ == [*names.split(), "check", "load_rules", "simulate"]
    assert all(getattr(duel_dsl, name).__name__ == name for name in duel_dsl.__all__)
    assert not hasattr(duel_dsl, "Ruleset")


def test_a_move_and_its_sentence_play_alike(game):
    for move in game.moves():
        first, second = game.copy(), copy.copy(game)
        first.play(move)
        second.play(str(move))
        assert first == second != game
        assert first.player == 1


@pytest.mark.parametrize(
    ("words", "error", "message"),
    [
        ("take lien a1", MalformedMove, "lien"),
        ("reserve from deck 1", AmbiguousMove, "any of 3"),
        ("replenish", IllegalMove, "bag-empty"),
        ("opponent takes line a1", IllegalMove, "not-your-turn"),
    ],
)
def test_each_way_for_a_move_to_be_wrong_has_its_error(game, words, error, message):
    before = game.copy()
    with pytest.raises(error, match=message):
        game.play(words)
    assert game == before


def test_a_view_is_from_its_players_side(game):
    game.play(next(move for move in game.moves() if str(move).startswith("reserve from deck 3")))
    mine, theirs = game.view(0), game.view(1)
    assert mine.tokens["me.tokens"] == theirs.tokens["opponent.tokens"] == {"gold": 1}
    assert mine.tokens["opponent.tokens"] == {"privilege": 1}
    assert load_rules().card(mine.cards["me.reserved"][0])["level"] == 3
    assert theirs.cards["opponent.reserved"] == (None,)
    assert mine.cards["deck-3"] == (None,) * 9
    assert list(mine.cells["board"].values()).count(None) == 1
    assert mine.values["opponent.prestige"] == 0


def test_a_card_is_given_as_printed():
    assert load_rules().card("royal-steal") == {
        "type": "royal",
        "prestige": 2,
        "crowns": 0,
        "abilities": ("steal",),
    }


def test_an_edited_pack_is_loaded_afresh(project):
    file = project.pack("mine", "change: {cards: {grey-3: {prestige: 7}}}")
    assert load_rules("mine").card("grey-3")["prestige"] == 7
    file.write_text(file.read_text().replace("grey-3", "grey-4"))
    with pytest.raises(PackError, match=r"mine\.yaml:4"):
        load_rules("mine")


def test_check_gives_an_outcome_for_each_scenario(project):
    project.write(
        "scenarios/a.duel", "scenario: Yes\n  then game goes on\nscenario: No\n  then player wins\n"
    )
    assert [(each.title, each.status, each.line) for each in duel_dsl.check()] == [
        ("Yes", "passed", 1),
        ("No", "failed", 4),
    ]


def test_a_game_starts_from_givens():
    game = Game(load_rules(), given=["player has 3 blue", "pyramid shows white-1-crown"])
    [buy] = [move for move in game.moves() if move.choices.get("card") == "white-1-crown"]
    assert (buy.rule, buy.choices) == ("buy", {"card": "white-1-crown", "payment": {"blue": 3}})
    game.play(buy)
    assert game.view(0).values["me.crowns"] == 1
    assert Game(load_rules(), given="given player has 1 red\nand opponent is to play").player == 1


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("player has 9 red", "red"),
        ("player has 1 rde", "rde"),
        ("player has 1 red\nwhen player passes", "givens alone"),
    ],
)
def test_givens_that_make_no_position_are_an_error(given, words):
    with pytest.raises(duel_dsl.DuelError, match=words):
        Game(load_rules(), given=given)


def test_an_unseen_card_is_chosen_by_its_deck(game):
    move = next(move for move in game.moves() if str(move).startswith("reserve from deck 3"))
    assert move.choices["cards"] == ({"top": "deck-3"},)


def test_a_move_from_another_position_is_checked(game):
    line = next(move for move in game.moves() if move.name == "take line")
    game.play(line)
    with pytest.raises(IllegalMove, match="empty-cell"):
        game.play(line)


def test_moves_are_equal_and_in_order_as_their_sentences_are(game):
    moves, again = game.moves(), Game(load_rules(), seed=1).moves()
    assert moves == again == pickle.loads(pickle.dumps(moves))
    assert len({*moves, *again}) == len(moves)
    assert [str(move) for move in sorted(moves)] == sorted(map(str, moves))


def test_a_reseeded_copy_draws_its_own_way():
    game = Game(load_rules(), given="bag has 4 red")

    def board_after(copy):
        assert copy.view(0) == game.view(0)
        copy.play("replenish")
        return copy.view(0).cells

    assert board_after(game.copy()) == board_after(game.copy())
    assert board_after(game.copy(seed=1)) == board_after(game.copy(seed=1))
    assert board_after(game.copy(seed=1)) != board_after(game.copy(seed=2))


def test_an_imagined_game_differs_only_in_what_is_not_seen(game):
    imagined = game.imagine(0, seed=1)
    assert imagined.view(0) == game.view(0)
    assert imagined != game
