"""Bots, undoing, arranging, saving and reloading."""

import os

import pytest
from support.commands import run
from support.web_table import do, play_offer, point, room_at, room_at_a_new_game, told

from duel_dsl.engine.values import Spot
from duel_dsl.web.page_state import saving_state

REDS = "given board has red at a1 b1, blue at e5 e4"
JEALOUS = """
    change:
      triggers:
        greedy-take: {if: most-alike(taken) >= 2}
"""


def type_moves(room, *lines):
    for line in lines:
        do(room, "take-the-screen")
        state = do(room, "type", text=line)
        assert not state["refusal"] and not (state["notice"] or {}).get("is_fault"), state["notice"]
    return state


def move(room, thing, place, onto, onto_place):
    do(room, "let-go")
    do(room, "touch", thing=thing, place=place)
    return do(room, "touch", thing=onto, place=onto_place)


def save(room, file="scenarios/mine.duel"):
    numbers = list(range(len(saving_state(room)["facts"])))
    return do(room, "save", file=file, title="Mine", facts=numbers)["notice"]


def tokens(room, seat):
    return room.state.game.snapshot().tokens[Spot("tokens", seat)]


def test_undo_takes_back_the_bots_answer_with_the_persons_move(project):
    room = room_at(project, REDS, players=("", "greedy"))
    assert type_moves(room, "take line a1")["waits_for_a_bot"]
    assert len(do(room, "bot")["log"]) == 2
    state = do(room, "undo")
    assert (state["log"], state["waits_for_a_bot"], tokens(room, 0)) == ([], False, {})


def test_a_sentence_in_everyday_words_is_played_and_a_mistake_is_explained(project):
    room = room_at(project, REDS)
    assert "'line'" in do(room, "type", text="take lnie a1")["notice"]["lines"][0]
    type_moves(room, "player takes the two reds")
    assert tokens(room, 0) == {"red": 2}


def test_a_new_game_can_have_more_seats_and_names(project):
    room = room_at_a_new_game(project, "splendor")
    state = do(room, "deal", players=["", "greedy", "random"], names=["Ada", "Ben", "Cy"])
    assert [seat["name"] for seat in state["scene"]["seats"]] == ["Ada", "Ben", "Cy"]
    assert do(room, "deal", players=[""] * 5, names=[""] * 5)["notice"]["is_fault"]
    assert len(told(room)["scene"]["seats"]) == 3


def test_a_game_goes_on_in_another_language(project):
    room = room_at(project, REDS)
    type_moves(room, "take line a1")
    do(room, "speak", language="fr")
    state = type_moves(room, "prendre la ligne e4 e5")
    assert [entry["move"] for entry in state["log"]] == [
        "le joueur prend la ligne a1",
        "l'adversaire prend la ligne e4 et e5",
    ]


def test_a_position_is_arranged_played_on_and_saved_as_a_scenario_that_passes(project):
    room = room_at_a_new_game(project, "base")
    do(room, "arrange", on=True)
    do(room, "clear-table")
    move(room, "kind:red", "place:bag", "cell:board a1", "place:board")
    for cell in ("b1", "c1"):
        do(room, "touch", thing=f"cell:board {cell}", place="place:board")
    move(room, "kind:blue", "place:bag", "", "place:tokens 1")
    move(room, "card:white-1-crown", "place:deck-1", "", "place:owned 1")
    do(room, "give-turn", seat=1)
    do(room, "arrange", on=False)
    point(room, "cell:board a1", "cell:board b1", "cell:board c1")
    play_offer(room, "take line a1 b1 c1")
    assert not save(room)["is_fault"]
    text = (project.folder / "scenarios/mine.duel").read_text()
    for sentence in (
        "board has red at a1 b1 c1",
        "opponent has 1 blue",
        "opponent owns white-1-crown",
        "when opponent takes line a1 b1 c1",
        "player gains 1 privilege",
    ):
        assert sentence in text
    assert run("check", "scenarios").status == 0


def test_a_card_put_on_another_in_a_full_row_trades_places_with_it(project):
    room = room_at(project, "given pyramid shows white-3-crown, blue-3-crown, red-3-crown")
    do(room, "arrange", on=True)
    full = move(room, "card:green-3-crown", "place:deck-3", "", "place:pyramid")
    assert full["notice"]["is_fault"]
    move(room, "card:green-3-crown", "place:deck-3", "card:red-3-crown", "place:pyramid")
    game = room.state.game
    assert [game.spot_of(f"{kind}-3-crown").id for kind in ("green", "red")] == [
        "pyramid",
        "deck-3",
    ]


def test_an_owned_card_can_be_given_its_choice(project):
    room = room_at(project, REDS)
    do(room, "arrange", on=True)
    move(room, "card:wild-1-crown", "place:deck-1", "", "place:owned 0")
    do(room, "touch", thing="card:wild-1-crown", place="place:owned 0")
    do(room, "choose-for-card", kind="green")
    assert room.state.game.quantity("bonuses", 0) == {"green": 1}


def test_arranging_in_the_middle_of_a_turn_can_be_undone(project):
    room = room_at(project, f"{REDS}\nand player has 1 privilege\nwhen use privilege on a1")
    do(room, "arrange", on=True)
    assert tokens(room, 0) == {"privilege": 1}
    do(room, "undo")
    assert tokens(room, 0) == {"red": 1}


def test_a_refusal_can_be_saved_as_a_ruling(project):
    room = room_at(project, REDS)
    point(room, "cell:board a1", "cell:board e5")
    save(room)
    text = (project.folder / "scenarios/mine.duel").read_text()
    assert "player cannot take line a1 e5 because line-shape" in text


@pytest.mark.parametrize(
    "name",
    [
        "../outside/new.duel",
        "{outside}/new.duel",
        "door/new.duel",
        "door/../new.duel",
        "link.duel",
        "dangling.duel",
        "hard.duel",
        "to-a-pack.duel",
        "notes.txt",
        "folder.duel",
        "a\0.duel",
        "",
    ],
)
def test_only_a_scenario_file_inside_the_project_is_written(project, name):
    room, folder = room_at(project, REDS), project.folder
    outside = folder.parent / "outside"
    outside.mkdir()
    (outside / "old.duel").write_text("")
    (folder / "door").symlink_to(outside)
    (folder / "link.duel").symlink_to(outside / "old.duel")
    (folder / "dangling.duel").symlink_to(outside / "new.duel")
    (folder / "to-a-pack.duel").symlink_to(project.write("empty.yaml", ""))
    (folder / "folder.duel").mkdir()
    os.link(outside / "old.duel", folder / "hard.duel")

    def files():
        found = [*folder.parent.iterdir(), *folder.iterdir(), *outside.iterdir()]
        return {path: path.read_bytes() for path in found if path.is_file()}

    before = files()
    assert save(room, name.format(outside=outside))["is_fault"]
    assert files() == before


def saved_pack(project, room, body):
    path = project.pack("mine", body)
    os.utime(path, ns=(0, path.stat().st_mtime_ns + room.version + 1))
    room.reload_packs()
    return told(room)


@pytest.fixture
def own_rules(project):
    project.pack("mine")
    room = room_at(project, REDS, rules="mine")
    type_moves(room, "take line a1 b1")
    return room


def test_a_saved_pack_is_reloaded_and_the_moves_are_played_under_it(project, own_rules):
    state = saved_pack(project, own_rules, JEALOUS)
    assert state["notice"]["lines"] == ["The rules were reloaded."]
    assert tokens(own_rules, 1) == {"privilege": 1}
    assert do(own_rules, "undo")["log"] == []


def test_a_fault_is_shown_and_the_game_goes_on_until_it_is_mended(project, own_rules):
    (fault,) = saved_pack(project, own_rules, "tokns: {}")["pack_faults"]
    assert fault["where"] == "rules/mine.yaml:4" and "'tokens'" in fault["text"]
    assert len(type_moves(own_rules, "take line e5")["log"]) == 2
    state = saved_pack(project, own_rules, "")
    assert (state["pack_faults"], len(state["log"])) == ([], 2)


def test_the_position_survives_rules_that_refuse_an_earlier_move(project, own_rules):
    saved_pack(project, own_rules, "change: {settings: {line-length: 1}}")
    assert (tokens(own_rules, 0), own_rules.state.game.player) == ({"red": 2}, 1)
    assert (
        do(own_rules, "type", text="take line e4 e5")["refusal"]["rules"][0]["id"] == "line-length"
    )


def test_a_new_card_does_not_deal_a_game_under_way_again(project):
    project.pack("mine")
    room = room_at_a_new_game(project, "mine")
    room.play(next(way.number for way in room.pointer.ways if way.move.rule == "take-line"))
    before = told(room)["scene"]
    state = saved_pack(project, room, "cards: {extra: {type: jewel, level: 1, cost: {red: 1}}}")
    assert (state["scene"]["grids"], len(state["log"])) == (before["grids"], 1)
    assert room.state.game.spot_of("extra") == Spot("deck-1")


def test_a_position_that_the_new_rules_cannot_hold_keeps_the_old_until_a_new_game(
    project, own_rules
):
    state = saved_pack(project, own_rules, "change: {tokens: {red: {count: 1}}}")
    assert state["notice"]["is_fault"] and tokens(own_rules, 0) == {"red": 2}
    do(own_rules, "deal", players=["", ""], names=["", ""])
    assert own_rules.state.game.rules.kinds["red"].count == 1


def test_a_typed_given_changes_the_position_on_the_table_but_a_seed_deals_again(project):
    room = room_at_a_new_game(project, "base")
    do(room, "show-everything", on=True)
    first = told(room)["scene"]["grids"]
    dealt_again = type_moves(room, "given seed 7")["scene"]["grids"]
    assert dealt_again != first
    type_moves(room, "given player has 1 privilege", "then player has 1 privilege")
    assert (told(room)["scene"]["grids"], tokens(room, 0)) == (dealt_again, {"privilege": 1})


def test_a_table_that_opens_at_a_refused_step_can_be_played_on_and_saved(project):
    room = room_at(project, f"{REDS}\nwhen take line a1 e5")
    assert not save(room)["is_fault"]
    assert len(type_moves(room, "take line a1")["log"]) == 1
