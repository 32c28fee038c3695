from random import Random

import pytest
from support.games import HOUSE_RULES, shipped_rules
from support.projects import REPOSITORY

from duel_dsl import Game, load_rules, simulate
from duel_dsl.bots.built_in import strong_bot
from duel_dsl.bots.economy import read_economy
from duel_dsl.bots.study import knowledge_of
from duel_dsl.bots.weights import WEIGHTS
from duel_dsl.engine import game as engine


@pytest.fixture(scope="module")
def base():
    return load_rules()


def play_turn(game):
    player, played = game.player, []
    while game.player == player and len(played) < 10:
        played.append(game.best_move())
        game.play(played[-1])
    return played


def test_it_reads_what_a_victory_takes_from_the_cards():
    economy = read_economy(shipped_rules("base"))
    # The jewels have 92 prestige between 67 of them, so 20 prestige takes 14 or 15.
    assert 13 < economy.cards_to_win < 16
    assert read_economy(shipped_rules("house/short-game")).cards_to_win < 13


def test_it_finds_the_totals_at_which_a_reward_comes(base):
    rewards = knowledge_of(base._ruleset).rewards["crowns"]
    assert [at for at in range(1, len(rewards)) if rewards[at] > rewards[at - 1]] == [3, 6]


@pytest.mark.parametrize(
    ("standing", "card", "victory"),
    [
        ("player has 19 prestige", "white-1-point", "prestige"),
        ("player has 9 crowns", "blue-1-crown", "crowns"),
        ("player has 9 white prestige", "white-1-point", "colour"),
    ],
)
def test_it_takes_a_win_that_needs_two_privileges_first(base, standing, card, victory):
    game = Game(
        base,
        given=[
            standing,
            "player has 1 green, 3 red, 2 privileges"
            if "crown" in card
            else "player has 3 red, 2 privileges",
            "board has green at a1 e5, red at c3, blue at b1 b2 b3, gold at d1",
            f"pyramid shows {card}, black-1-plain",
        ],
    )
    play_turn(game)
    assert (game.result.winner, game.result.by) == (0, (victory,))


def test_it_blocks_a_win_by_reserving_the_card(base):
    game = Game(
        base,
        given=[
            "opponent has 19 prestige, 2 green, 3 red",
            "player has 3 blue",
            "board has gold at e5, pearl at a1, black at b1 c1",
            "pyramid shows white-1-point, white-1-crown, black-1-plain",
        ],
    )
    play_turn(game)
    assert game.view(0).cards["me.reserved"] == ("white-1-point",)


def test_it_blocks_a_win_by_taking_the_token_that_a_privilege_would_fetch(base):
    game = Game(
        base,
        given=[
            "opponent has 19 prestige, 2 green, 2 red, 1 privilege",
            "player has 1 black",
            "setting reserve-limit is 0",
            "board has red at e5, white at a1, blue at b1, green at c1",
            "pyramid shows white-1-point, black-1-plain",
        ],
    )
    play_turn(game)
    assert game.view(0).tokens["me.tokens"].get("red") == 1


def test_its_move_does_not_depend_on_what_it_cannot_see():
    game = engine.Game.new(shipped_rules("base"), 3)
    for number in range(8):
        other = game.imagine(game.player, Random(number))
        assert other != game
        move = strong_bot(game, game.legal_moves(), Random(number))
        assert strong_bot(other, other.legal_moves(), Random(number)) == move
        game.push(move)


def test_it_leaves_a_card_that_cripples_and_greedy_does_not(project):
    project.pack(
        "cursed",
        """
        cards: {idol: {type: jewel, level: 1, prestige: 2, cost: {red: 1}, abilities: [curse]}}
        abilities: {curse: {modify: {token-limit: {at-most: 2}}}}
        """,
    )
    given = [
        "player has 1 red",
        "pyramid shows idol, red-1-plain",
        "board has blue at a1, green at b1",
    ]
    game = Game(load_rules("cursed"), given=given)
    assert game.best_move("greedy").choices.get("card") == "idol"
    assert game.best_move("strong").choices.get("card") != "idol"


def test_it_plays_a_game_with_no_scores_and_no_cards():
    folder = REPOSITORY / "tests/fixtures/noughts-and-crosses"
    rules = load_rules("noughts-and-crosses", folder=folder)
    wins = simulate(rules, games=6, player="strong", opponent="random")["wins_of"]
    assert (wins["opponent"], wins["player"] >= 4) == (0, True)


def test_it_beats_three_random_players():
    report = simulate(
        load_rules("splendor"), games=1, players=4, player="strong", opponent="random"
    )
    assert report["wins_of"]["player"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", ["base", "splendor"])
def test_it_beats_greedy(name):
    report = simulate(load_rules(name), games=10, player="strong", opponent="greedy")
    assert report["wins_of"]["player"] >= 8


@pytest.mark.parametrize("bot", ["greedy", "strong"])
def test_it_wins_a_game_of_a_match_though_that_takes_its_cards_away(bot):
    given = [
        "player has 19 prestige, 2 green, 3 red",
        "pyramid shows white-1-point",
        "board has blue at a1",
    ]
    game = Game(load_rules("house/best-of-three"), given=given)
    game.play(game.best_move(bot))
    assert game.view(0).values["me.games-won"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", HOUSE_RULES)
def test_it_plays_legal_moves_by_every_house_rule(name):
    game = engine.Game.new(shipped_rules(name), 1)
    while game.player is not None and game.turns < 12:
        game.play(game.decode(strong_bot(game, game.legal_moves(), Random(0))))
    assert game.turns >= 12


def test_it_sees_a_victory_that_counts_cards_and_no_field_of_theirs(project):
    project.pack("hoard", "victories: {hoard: {score: size(me.owned), target: 5}}")
    assert read_economy(project.load("hoard")).cards_to_win <= 5


def test_it_expects_most_games_to_be_won_by_prestige():
    prestige, crowns, colour = read_economy(shipped_rules("base")).odds
    assert prestige > 0.7 > 0.2 > max(crowns, colour)


def test_only_an_ability_that_gives_a_turn_is_credited_with_one(base):
    ids, at_once = list(base._ruleset.cards), knowledge_of(base._ruleset).at_once
    turn, token, privilege = (
        at_once[ids.index(id)] for id in ("red-1-turn", "red-1-token", "red-2-privilege")
    )
    assert turn == pytest.approx(WEIGHTS.tempo, abs=0.5)
    assert 0 < token < privilege < turn


def test_it_takes_a_win_that_has_nothing_to_do_with_cards(project):
    project.pack("corner", "victories: {corner: {if: me.black == 1 and e5 is empty}}")
    given = [
        "board has black at a1 e1 a3 e5, red at a5 b5 c5, blue at b2 c2 d2, pearl at c3 c4",
        "pyramid shows black-1-crown, red-1-point, white-1-turn",
    ]
    game = Game(load_rules("corner"), given=given)
    game.play(game.best_move())
    assert game.result.by == ("corner",)


def test_it_meets_the_target_though_the_round_must_be_played_out():
    # Many cards would win, and having them all within reach must not seem better than buying one.
    prizes = {f"prize-{n}": level for n, level in enumerate([1] * 5 + [2] * 4 + [3] * 3)}
    given = [
        "player has 19 prestige, 3 white",
        *(f"card {id} is level {n} costing 3 white with 1 prestige" for id, n in prizes.items()),
        f"pyramid shows {', '.join(prizes)}",
        "board has red at a1 b1, blue at c1",
    ]
    assert Game(load_rules("house/equal-turns"), given=given).best_move().rule == "buy"
