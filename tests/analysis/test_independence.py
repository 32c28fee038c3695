"""A swap is left untried only where it could change nothing."""

import pytest

from duel_dsl.analysis.mutation.independence import are_independent

ADD_A = "{add: 1, to: game.a}"
PAY = "{move: red, from: me, to: bag}"


@pytest.mark.parametrize(
    ("first", "second", "independent"),
    [
        (ADD_A, "{add: 1, to: game.b}", True),
        (ADD_A, PAY, True),
        (ADD_A, "{at: end-of-turn, set: game.a, to: 0}", True),
        (ADD_A, "{set: game.a, to: 3}", False),
        (ADD_A, "{set: game.b, to: game.a}", False),
        (ADD_A, "{if: game.a > 0, move: red, from: me, to: bag}", False),
        (ADD_A, "{set: game.b, to: twice-a}", False),
        (ADD_A, "{call: take-privilege}", False),
        (ADD_A, "{add: 1, to: game.watched}", False),
        (ADD_A, "{set: grey-1.crowns, to: 3}", False),
        (PAY, "{move: red, from: bag, to: me}", False),
        (PAY, "{set: game.a, to: me.red}", False),
        ("{let: 1, as: n}", "{set: game.a, to: n}", False),
        ("{for-random: 1..2, set: game.a, to: it}", "{for-random: 1..2, let: it, as: n}", False),
        ("{at: victory, set: game.a, to: 1}", "{at: victory, set: game.a, to: 2}", False),
    ],
)
def test_which_steps_are_independent(project, first, second, independent):
    project.pack(
        "pair",
        f"""
        counters: {{a: {{of: game}}, b: {{of: game}}, watched: {{of: game}}}}
        quantities: {{twice-a: {{is: 2 * game.a}}}}
        triggers: {{alarm: {{event: {{passes: watched, marks: 1}}}}}}
        setup: {{first: {first}, second: {second}}}
        """,
    )
    rules = project.load("pair")
    assert are_independent(rules, ("setup", "first"), ("setup", "second")) == independent
