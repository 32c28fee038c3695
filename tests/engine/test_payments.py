"""The solver, against an oracle that applies exchanges one use at a time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from duel_dsl import Game, load_rules
from duel_dsl.engine.runtime.payments import exchange_set
from duel_dsl.engine.runtime.rates import Rate

KINDS = 4
kinds = st.integers(0, KINDS - 1)
handfuls = st.tuples(*[st.integers(0, 4)] * KINDS)


@st.composite
def rates(draw):
    spend = [0] * KINDS
    for kind in draw(st.lists(kinds, max_size=2)):
        spend[kind] += 1
    of = tuple(sorted(draw(st.sets(kinds, min_size=1))))
    return Rate(
        tuple(spend),
        draw(st.integers(1, 3)),
        of,
        draw(st.sampled_from([-1, 1, 2])),
        draw(st.sampled_from(["", "", "x"])),
    )


def oracle(price, held, exchanges):
    bills = {price}
    for rate in exchanges:
        rewritten = set()
        for bill in bills:
            floor = [
                min(owed, have) if rate.last_resort else 0
                for owed, have in zip(bill, held, strict=True)
            ]
            left, uses = {bill}, 0
            while left and (rate.uses < 0 or uses <= rate.uses):
                rewritten |= {
                    tuple(n + uses * spent for n, spent in zip(each, rate.spend, strict=True))
                    for each in left
                }
                left = {
                    (*each[:kind], each[kind] - covered, *each[kind + 1 :])
                    for each in left
                    for kind in rate.kinds
                    for covered in range(1, rate.covers + 1)
                    if each[kind] - covered >= floor[kind]
                }
                uses += 1
        bills = rewritten
    return sorted(
        bill for bill in bills if all(owed <= have for owed, have in zip(bill, held, strict=True))
    )


@settings(max_examples=400)
@given(
    price=st.tuples(*[st.integers(0, 3)] * KINDS),
    held=handfuls,
    exchanges=st.lists(rates(), max_size=3),
)
def test_the_solver_finds_exactly_the_payments_that_exchanges_allow(price, held, exchanges):
    solver, expected = exchange_set(KINDS, *exchanges), oracle(price, held, exchanges)
    assert sorted(solver.payments(price, held)) == expected
    if expected:
        table = solver.table(held)
        missing = [max(0, owed - have) for owed, have in zip(price, held, strict=True)]
        by_kind = table.cover_by_kind or (0,) * KINDS
        assert sum(missing) <= table.cover
        assert (
            sum(max(0, n - covered) for n, covered in zip(missing, by_kind, strict=True))
            <= table.other_cover
        )


def test_hundreds_of_exchanges_that_overlap_give_each_payment_once():
    same = [Rate((0, 0, 0, 1), 1, (0, 1, 2), 1, "")] * 600
    payments = exchange_set(KINDS, *same).payments((1, 1, 0, 0), (1, 0, 0, 2))
    assert sorted(payments) == [(0, 0, 0, 2), (1, 0, 0, 1)]


@pytest.mark.parametrize(
    ("cost", "bonus", "payments"),
    [
        (127, 125, [{"red": 2}, {"red": 1, "gold": 1}]),
        (128, 125, [{"red": 2, "gold": 1}]),
        (900, 897, [{"red": 2, "gold": 1}]),
        (900, 896, []),
        (3, 900, [{}]),
        (1, -2, [{"red": 2, "gold": 1}]),
        (1, -255, []),
    ],
)
def test_a_price_is_its_cost_less_the_bonus_however_large_they_are(project, cost, bonus, payments):
    project.pack(
        "dear",
        f"""
        cards:
          mine: {{type: jewel, level: 1, colour: red, bonus: {bonus}}}
          prize: {{type: jewel, level: 1, cost: {{red: {cost}}}}}
        """,
    )
    given = ["player owns mine", "player has 2 red, 1 gold", "pyramid shows prize"]
    moves = Game(load_rules("dear"), given=given).moves()
    found = [move.choices["payment"] for move in moves if move.choices.get("card") == "prize"]
    assert sorted(found, key=len) == payments
