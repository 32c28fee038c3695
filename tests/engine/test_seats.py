import pickle

import pytest

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Result, Spot
from duel_dsl.errors import DuelError, PackError

PARLOUR = """
players: [1, 2, 3, 4]
tokens:
  coin: {count: {1: 2, 2: 4, 3: 6, 4: 9}}
places:
  pot: {kind: pile}
  stock: {kind: deck, holds: {type: plain}}
  shelf: {kind: row, shows: {stock: {1: 0, 2: 1, 3: 2, 4: 3}}}
card-types: {plain: {}}
cards: {one: {type: plain}, two: {type: plain}, three: {type: plain}}
setup: {deal: {deal: shelf}}
phases: {main: {}}
victories: {coins: {score: me.coin, target: 1}}
quantities:
  order: {is: me.turn-order}
  heads: {is: players}
  boxed: {is: box.coin}
actions:
  forward: {phase: main, do: {give: {move: coin, from: pot, to: next-player}}}
  back: {phase: main, do: {give: {move: coin, from: pot, to: previous-player}}}
  skip: {phase: main, do: {jump: {next-turn: next-player.next-player}}}
  treat: {phase: main, do: {give: {for-each: others, move: coin, from: pot, to: it}}}
  tip:
    phase: main
    says: tip {friend}
    choose: {friend: {one-of: others}}
    do: {give: {move: coin, from: pot, to: friend}}
  stop: {phase: main, do: {win: {win: everyone where it is victorious}}}
"""


@pytest.fixture
def parlour(project):
    project.pack("parlour", PARLOUR, extends="")
    return project.load("parlour")


def after(rules, players, *moves, starter=0):
    game = Game.new(rules.for_players(players), starter=starter)
    for move in moves:
        game.play(Move(move, {}) if isinstance(move, str) else move)
    return game


def coins(game):
    return [game.count_tokens(seat) for seat in game.rules.seats]


@pytest.mark.parametrize(("players", "in_box", "shown"), [(1, 2, 0), (2, 4, 1), (4, 9, 3)])
def test_amounts_follow_the_number_of_players(parlour, players, in_box, shown):
    game = after(parlour, players)
    assert game.snapshot().tokens[Spot("pot")] == {"coin": in_box}
    assert len(game.snapshot().cards[Spot("shelf")]) == shown
    assert (game.quantity("heads", 0), game.quantity("boxed", 0)) == (players, in_box)


def test_two_play_unless_asked_and_each_number_is_made_once(parlour):
    assert len(parlour.seats) == 2
    assert parlour.for_players(3).for_players(2) is parlour
    assert parlour.for_players(4).for_players(3) is parlour.for_players(3)


@pytest.mark.parametrize(
    ("move", "held"),
    [
        ("forward", [0, 1, 0, 0]),
        ("back", [0, 0, 0, 1]),
        ("treat", [0, 1, 1, 1]),
        (Move("tip", {"friend": 2}), [0, 0, 1, 0]),
    ],
)
def test_rules_speak_of_the_other_players(parlour, move, held):
    assert coins(after(parlour, 4, move)) == held


def test_turns_go_round_from_the_starter(parlour):
    game = after(parlour, 3, "forward", starter=2)
    assert game.player == 0
    assert [game.quantity("order", seat) for seat in range(3)] == [2, 3, 1]
    assert after(parlour, 3, "skip").player == 2
    assert after(parlour, 1, "forward").player == 0


def test_a_win_can_be_shared(parlour):
    result = after(parlour, 3, "treat", "stop").result
    assert (result.winner, result.winners, result.by) == (None, (1, 2), ("coins",))
    assert result != Result(None, ("coins",))
    assert pickle.loads(pickle.dumps(result)) == result
    assert after(parlour, 3, "forward", "stop").result == (1, ("coins",))


def test_the_game_goes_on_if_the_list_of_winners_is_empty(parlour):
    game = after(parlour, 3, "stop")
    assert (game.result, game.player) == (None, 1)


def test_a_game_keeps_its_seats_in_another_process(parlour):
    game = after(parlour, 4, "back")
    assert pickle.loads(pickle.dumps(game)) == game


def test_a_number_that_the_rules_do_not_allow_is_refused(project):
    with pytest.raises(DuelError, match="must be 2 in these rules, not 3"):
        project.load("base").for_players(3)


def test_opponent_is_refused_unless_two_play(parlour, project):
    project.pack("mine", "actions.back.do: {also: {next-turn: opponent}}", extends="parlour")
    rules = project.load("mine")
    assert after(rules, 2, "back").player == 1
    with pytest.raises(PackError, match=r"mine.yaml:4: With 3 players, 'opponent' does not say"):
        rules.for_players(3)
    project.pack("alone", "players: 1", extends="mine")
    assert project.faults("alone") == ["rules/mine.yaml:4: With 1 player there is no 'opponent'."]


def test_rules_can_name_a_seat(parlour, project):
    body = """
    players: [2, 3]
    seats: {guest: {}, host: {}}
    actions.back.do: {toll: {if: me is guest, move: coin, from: pot, to: host}}
    """
    project.pack("mine", body, extends="parlour")
    assert coins(after(project.load("mine"), 3, "back", "back")) == [1, 1, 1]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("players: [2, 5]", "5 passes the limit on players (4)."),
        ("players: many", "must be a number of players, or a list"),
        ("players: 0", "but is 0"),
        ("players: 1\nseats: {north: {}, south: {}}", "no room for the seat 'south'"),
        ("seats: {coin: {}}", "'coin' cannot name a seat"),
        ("tokens: {gem: {count: {2: 1, 3: 1}}}", "number of players is 1 or 4"),
        ("tokens: {gem: {count: {two: 1}}}", "'two' is not a number of players"),
        ("tokens: {gem: {count: {1: 1, 2: 1, 3: 1, 4: 1001}}}", "limit on token count"),
        ("seats: {a: {}, b: {}}\nquantities: {q: {is: b.coin}}", "which a game of 1 lacks"),
        ("setup: {all: {for-each: players, deal: shelf}}", "write 'everyone' or 'others'"),
    ],
)
def test_faults(parlour, project, body, fault):
    project.pack("mine", body, extends="parlour")
    assert fault in "\n".join(project.faults("mine"))


def test_two_packs_that_disagree_on_the_players_conflict(parlour, project):
    project.pack("few", "players: 2", extends="parlour")
    project.pack("many", "change: {players: 4}", extends="parlour")
    assert len(project.load("many").seats) == 4
    [fault] = project.faults("few", "many")
    assert "few" in fault and "many" in fault
