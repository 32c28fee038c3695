import pytest

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Snapshot, Spot


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("favour-seal.cost.privilege", 2),
        ("grey-3.cost.privilege", 0),
        ("size(favour-seal.cost)", 3),
        ("me.tokens >= favour-seal.cost", True),
        ("me.tokens >= favour-ring.cost", False),
        ("me.tokens <= 3 green + 2 white", True),
        ("me.tokens <= 9 green", False),
    ],
)
def test_markers_are_counted_and_handfuls_compared(project, expression, value):
    project.pack("mine", f"quantities: {{answer: {{is: {expression}}}}}", extends="house/favours")
    snapshot = Snapshot(tokens={Spot("tokens", 0): {"green": 3, "white": 1}})
    assert Game.arranged(project.load("mine"), snapshot).quantity("answer", 0) == value


def test_a_marker_that_nothing_would_charge_is_refused(project):
    body = """
    card-types.jewel.fields: {income: {type: tokens}}
    change: {cards: {grey-3: {income: {privilege: 1}}}}
    """
    project.pack("mine", body)
    [fault] = project.faults("mine")
    assert fault.startswith("rules/mine.yaml:5: The marker 'privilege' would never be charged")


def test_a_price_of_more_markers_than_the_box_has_is_warned_of(project):
    project.pack("mine", "change: {cards: {grey-3: {cost: {privilege: 4}}}}")
    assert [warning.code for warning in project.load("mine").warnings] == ["unpayable-card"]
