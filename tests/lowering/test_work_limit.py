"""The limits on work go by the lengths that lists can really have."""

import pytest

from duel_dsl import limits

HUGE_BOARD = "change: {places: {board: {columns: 26, rows: 26, fill-order: null}}}\n"
LONG_SETTING = f"settings: {{steps: {list(range(600))}}}\n"
MANY_CARDS = "cards:\n" + "".join(f"  c{n}: {{type: royal}}\n" for n in range(400))


def nested(members, depth, innermost="me.red > 0"):
    test = innermost
    for _ in range(depth):
        test = f"count({members}, {test}) > 1"
    return f"quantities: {{costly: {{is: '{test}'}}}}"


TOO_MUCH = {
    "a large grid": HUGE_BOARD + nested("board", 3),
    "a part of a large grid": HUGE_BOARD + nested("board where it is empty", 3),
    "a function of a large grid": HUGE_BOARD + nested("board", 2, "longest-line(board) > 1"),
    "a long setting": LONG_SETTING + nested("steps", 3),
    "a range": nested("1..1000", 3),
    "a range that is worked out": nested("1..me.red * 250", 3),
    "a large deck": MANY_CARDS + nested("royal-deck", 3),
    "a row that may hold every card": MANY_CARDS + nested("me.owned", 3),
}


@pytest.mark.parametrize("body", TOO_MUCH.values(), ids=TOO_MUCH)
def test_loops_within_loops_over_long_lists_are_refused(project, body):
    project.pack("mine", body)
    (fault,) = project.faults("mine")
    assert str(limits.WORST_WORK) in fault


def test_what_is_only_slow_loads_with_a_warning(project):
    project.pack("mine", HUGE_BOARD + nested("board", 2))
    assert [warning.code for warning in project.load("mine").warnings] == ["slow-expression"]


def test_loops_over_short_lists_can_go_deep(project):
    project.pack("mine", nested("[1, 2]", 8))
    assert project.load("mine").warnings == ()
