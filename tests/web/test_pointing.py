"""Moves made by pointing, under the rules that are shipped."""

from random import Random

import pytest
from support.web_table import do, offers, play_offer, point, room_at, room_at_a_new_game, told

THREE_REDS = "given board has red at a1 b1 c1, blue at e5, gold at c3"


def cells(*names):
    return [f"cell:board {name}" for name in names]


def marked(state):
    return {option["thing"] for option in state["pointing"]["next"]}


def refused_by(state):
    return [(rule["id"], rule["text"]) for rule in state["refusal"]["rules"]]


def test_only_what_can_continue_a_move_is_marked(project):
    room = room_at(project, THREE_REDS)
    assert marked(point(room, *cells("a1"))) == set(cells("b1", "c1"))
    assert offers(point(room, *cells("b1"))) == ["take line a1 b1"]


def test_a_gap_is_not_refused_while_it_can_be_filled(project):
    state = point(room_at(project, THREE_REDS), *cells("a1", "c1"))
    assert (state["refusal"], marked(state)) == (None, set(cells("b1")))


def test_pointing_again_puts_a_piece_back(project):
    state = point(room_at(project, THREE_REDS), *cells("a1", "b1", "a1"))
    assert offers(state) == ["take line b1"]


def test_a_refusal_names_the_rule_in_the_packs_words_and_the_next_click_starts_afresh(project):
    room = room_at(project, THREE_REDS)
    assert refused_by(point(room, *cells("a1", "e5"))) == [
        ("line-shape", "The cells must be neighbours along one row, column or diagonal.")
    ]
    assert offers(point(room, *cells("c1"))) == ["take line c1"]


def test_a_move_that_is_not_possible_can_be_chosen_to_learn_why(project):
    state = do(room_at(project, THREE_REDS), "mean", rule="use-privilege")
    assert refused_by(state) == [("no-privilege", "You need a privilege to use.")]


def test_a_card_that_cannot_be_paid_for_says_what_is_missing_and_can_still_be_reserved(project):
    room = room_at(project, f"{THREE_REDS}\nand pyramid shows white-1-crown\nand player has 1 blue")
    state = point(room, "card:white-1-crown")
    assert "2 blue" in state["refusal"]["advice"][0]
    assert offers(state) == ["reserve white-1-crown with gold at c3"]


def test_the_packs_own_payment_comes_first_and_pointing_at_tokens_picks_another(project):
    room = room_at(project, "given pyramid shows white-1-crown\nand player has 3 blue, 1 gold")
    state = point(room, "card:white-1-crown")
    with_gold = "buy white-1-crown paying 2 blue, 1 gold"
    assert offers(state) == ["buy white-1-crown paying 3 blue", with_gold]
    assert state["pointing"]["places"] == ["place:tokens 0"]
    assert offers(point(room, "kind:gold")) == [with_gold]


def test_a_theft_points_at_the_opponents_tokens(project):
    steps = """given player has reserved red-2-steal
        and player has 2 gold, 3 green bonuses, 3 white bonuses, 3 black bonuses, 3 blue bonuses
        and opponent has 1 green, 1 gold
        when buy red-2-steal"""
    state = told(room_at(project, steps))
    assert (marked(state), state["pointing"]["places"]) == ({"kind:green"}, ["place:tokens 1"])


def test_a_discard_counts_each_click(project):
    room = room_at(
        project, f"{THREE_REDS}\nand player has 4 white, 4 green, 2 black\nwhen take line a1 b1"
    )
    assert offers(point(room, "kind:white", "kind:white")) == ["discard 2 white"]


def test_the_log_tells_the_rules_that_fired(project):
    room = room_at(project, THREE_REDS)
    point(room, *cells("a1", "b1", "c1"))
    (entry,) = play_offer(room, "take line a1 b1 c1")["log"]
    assert entry["move"] == "player takes line a1 b1 c1"
    assert [rule["id"] for rule in entry["rules"]] == ["greedy-take"]
    assert entry["changes"] == ["player gains 3 red", "opponent gains 1 privilege"]


def test_a_click_meant_for_an_older_position_does_nothing(project):
    room = room_at(project, THREE_REDS)
    position = room.table_version
    for _ in range(2):
        state = do(room, "play", way=0, position=position)
    assert len(state["log"]) == 1


@pytest.mark.parametrize(
    "thing", ["", "card:none", "cell:board z9", "deck:bag", "player:7", "number:x"]
)
def test_something_that_is_not_on_the_table_leads_to_no_move(project, thing):
    assert offers(point(room_at(project, THREE_REDS), thing)) == []


@pytest.mark.parametrize(
    ("packs", "seats"),
    [
        ("counterfeiters house/spies house/caravan", 2),
        ("house/sealed-bid house/veto house/favours", 2),
        ("splendor", 4),
    ],
)
def test_any_legal_move_of_a_game_can_be_reached_through_the_marks(project, packs, seats):
    room, chance = room_at_a_new_game(project, *packs.split(), players=[""] * seats), Random(1)
    do(room, "show-everything", on=True)
    for _ in range(60):
        pointer = room.pointer
        rule = chance.choice(sorted({way.move.rule for way in pointer.ways}))
        way = chance.choice([way for way in pointer.ways if way.move.rule == rule])
        for thing in way.things:
            assert thing in pointer.next_things(room.selection)
            room.point(thing)
        assert any(way in ways for ways in pointer.offers(room.selection))
        room.play(way.number)
        assert room.state.session.played[-1].move == way.move
    assert len(told(room)["log"]) == 60


def test_cards_that_go_in_an_order_are_pointed_at_in_that_order(project):
    steps = """given player owns forger-peek
        and player has 2 glassware
        and deck 1 starts with grey-1, red-1-plain, blue-1-plain
        and board has red at a1
        when take line a1
        and use forger-peek
        and choose deck 1
        and reserve grey-1"""
    room = room_at(project, steps, rules="counterfeiters")
    do(room, "take-the-screen")
    assert offers(point(room, "card:blue-1-plain")) == ["choose blue-1-plain, red-1-plain"]


def test_one_player_points_at_numbers_and_words_that_are_not_on_the_table(project):
    project.write(
        "rules/climb.yaml",
        """
        format: 1
        name: climb
        players: [1]
        counters: {height: {of: player}}
        phases: {main: {}}
        actions:
          climb:
            says: climb {steps} {way}
            phase: main
            choose:
              steps: {one-of: 1..6}
              way: {word-of: [left, right]}
            do:
              rise: {add: steps, to: me.height}
        """,
    )
    room = room_at_a_new_game(project, "climb", players=[""])
    assert marked(point(room, "number:5")) == {"word:left", "word:right"}
    assert offers(point(room, "word:right")) == ["climb 5 right"]
    (seat,) = play_offer(room, "climb 5 right")["scene"]["seats"]
    assert [counter["value"] for counter in seat["counters"]] == [5]


def test_tokens_are_pointed_at_in_the_bank_until_there_is_something_to_pay_for(project):
    room = room_at(project, "given market shows blue-1-a\nand player has 5 gold", rules="splendor")
    assert told(room)["pointing"]["places"] == ["place:bank"]
    assert point(room, "card:blue-1-a")["pointing"]["places"] == ["place:tokens 0"]


def test_a_blind_pick_points_at_the_backs_in_the_opponents_row(project):
    steps = """given pyramid shows spy-thief
        and player has 3 black, 1 pearl
        and opponent has reserved white-3-crown
        when buy spy-thief"""
    state = told(room_at(project, steps, rules="house/spies"))
    assert (marked(state), state["pointing"]["places"]) == ({"deck:deck-3"}, ["place:reserved 1"])
