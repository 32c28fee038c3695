"""What is said of mistakes with ranges, `ask`, `cancel` and `autoplay`."""

import pytest

from duel_dsl.engine.game import Game
from duel_dsl.errors import LimitError
from duel_dsl.messages import render


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("setup: {x: {let: 0 to 3, as: n}}", "A range of numbers is written '0..3'."),
        ("setup: {x: {let: 'range(0, 3)', as: n}}", "A range of numbers is written '0..3'."),
        ("setup: {x: {let: 0..1000, as: n}}", "the limit on numbers in a range (1,000)"),
        ("setup: {x: {let: cheapest(pyramid), as: n}}", "'lowest(LIST, NUMBER)'"),
        ("setup: {x: {let: turn.numbr, as: n}}", "number"),
        ("setup: {x: {ask: [steal, take-token]}}", "they need the same 'takes'"),
        ("setup: {x: {ask: [steal, stael]}}", "stael"),
        ("setup: {x: {ask: []}}", "a question, or a list of different questions"),
        ("triggers: {x: {event: {declares: main}}}", "main"),
        ("autoplay: {x: {highest: 1}}", "Name that move with 'play'."),
        ("autoplay: {x: {play: steal, highest: kind}}", "a list of numbers"),
    ],
)
def test_a_mistake_is_explained_on_its_line(project, body, said):
    project.pack("idea", body)
    [fault] = project.faults("idea")
    assert fault.startswith("rules/idea.yaml:4")
    assert said in fault


def test_a_cancel_that_follows_no_declaration_is_warned_of(project):
    project.pack("idea", "triggers: {x: {event: buy, do: {stop: {cancel: buy}}}}")
    [warning] = project.load("idea").warnings
    assert "event: {declares: buy}" in render(warning)


def test_a_range_that_grows_in_play_meets_the_limit(project):
    project.pack("idea", "setup: {x: {let: 0..size(board where it is gold) * 500, as: n}}")
    with pytest.raises(LimitError, match="numbers in a range"):
        Game.new(project.load("idea"))


def test_moves_that_play_themselves_for_ever_meet_the_limit(project):
    project.pack(
        "idea", "actions: {hum: {phase: main, optional: true}}\nautoplay: {x: {play: hum}}"
    )
    with pytest.raises(LimitError, match="steps in one resolution"):
        Game.new(project.load("idea"))


def test_a_counter_of_the_pack_keeps_the_name_number(project):
    project.pack(
        "idea",
        """
        counters: {number: {of: turn, starts: 7}}
        quantities: {asked: {is: turn.number}}
        """,
    )
    assert Game.new(project.load("idea")).quantity("asked", 0) == 7
