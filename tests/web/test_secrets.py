"""Nothing that the people at the screen may not know is ever sent to the page."""

import json
from random import Random

from support.web_table import do, offers, play_offer, point, room_at, room_at_a_new_game, told

from duel_dsl.web.page_state import saving_state

RESERVED = "given board has red at a1 b1\nand opponent has reserved white-3-crown"


def sent(room):
    return json.dumps([told(room), saving_state(room), room.completions("buy ")])


def test_no_card_that_a_person_has_never_seen_is_named_in_a_game_against_a_bot(project):
    room, chance = room_at_a_new_game(project, "counterfeiters", players=("", "random")), Random(2)
    seen, blind_picks = set(), 0
    for _ in range(40):
        game = room.state.game
        seen |= {card for card in game.cards if game.sees(0, card)}
        text = sent(room)
        unseen = [card for card in game.cards if card not in seen]
        assert [card for card in unseen if f'{card}"' in text or f"{card} " in text] == []
        blind_picks = sum(spot.player == 1 for spot in map(game.spot_of, unseen) if spot)
        if room.waits_for_a_bot:
            room.let_bot_move()
        else:
            room.play(chance.choice(room.pointer.ways).number)
    assert blind_picks > 0


def test_a_sealed_bid_leaves_no_trace_for_the_next_player(project):
    def after_bidding(amount):
        room = room_at_a_new_game(project, "house/sealed-bid")
        do(room, "take-the-screen")
        play_offer(room, f"bid {amount}")
        before_handover = sent(room)
        do(room, "take-the-screen")
        assert offers(told(room)) == ["bid 0", "bid 1", "bid 2", "bid 3"]
        return before_handover, sent(room)

    assert after_bidding(0) == after_bidding(3)


def test_two_people_hand_the_screen_over_only_when_the_next_has_a_secret(project):
    room = room_at(project, RESERVED)
    assert told(room)["handover"] is None
    point(room, "cell:board a1")
    state = play_offer(room, "take line a1")
    assert (state["handover"], state["pointing"]) == ("Only opponent is looking now", None)
    assert "white-3-crown" not in sent(room)
    do(room, "take-the-screen")
    assert "white-3-crown" in sent(room)
    do(room, "type", text="take line b1")
    assert "white-3-crown" not in sent(room)


def test_a_hidden_card_shows_the_back_of_its_deck(project):
    rows = told(room_at(project, RESERVED))["scene"]["seats"][1]["rows"]
    assert [card["thing"] for card in rows[1]["lines"][0]["cards"]] == ["deck:deck-3"]


def test_typing_cannot_find_a_secret_out(project):
    def answers(hidden):
        room = room_at(project, RESERVED.replace("white-3-crown", hidden))
        lines = (
            "buy white-3-crown",
            "buy the white card from the opponent's reserve",
            "then opponent has reserved white-3-crown",
            "replenish drawing red",
        )
        return [do(room, "type", text=line) for line in lines]

    first = answers("white-3-crown")
    assert first == answers("blue-3-crown")
    assert all(each["refusal"] or each["notice"]["is_fault"] for each in first)


def test_nobody_can_move_for_a_bot_or_list_its_moves(project):
    room = room_at(project, RESERVED, players=("random", ""))
    assert (told(room)["pointing"], room.completions("")) == (None, [])
    assert do(room, "play", way=0)["log"] == []


def test_everything_is_shown_to_whoever_asks_to_be_the_referee(project):
    room = room_at(project, RESERVED)
    do(room, "show-everything", on=True)
    assert "white-3-crown" in sent(room)
    do(room, "show-everything", on=False)
    assert "white-3-crown" not in sent(room)


def test_a_scenario_is_offered_the_rules_that_fired_in_the_open_and_no_hidden_card(project):
    steps = """given board has gold at a1, red at c1 c2 c3
        and deck 3 starts with white-3-crown
        when take line c1 c2 c3
        and reserve top of deck 3"""
    facts = saving_state(room_at(project, steps))["facts"]
    assert "greedy-take applies" in facts
    assert not any("white-3-crown" in fact for fact in facts)
