"""The solver and the price list, against an oracle that applies exchanges one use at a time."""

import tracemalloc
from math import prod

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support.games import positions

from duel_dsl import Game, load_rules
from duel_dsl.engine.runtime.payments import exchange_set
from duel_dsl.engine.runtime.price_list import prices_of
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
    found = exchange_set(KINDS, *exchanges).payments(price, held)
    assert sorted(found) == oracle(price, held, exchanges)


@settings(max_examples=800)
@given(
    cost=handfuls,
    discounts=st.tuples(*[st.sampled_from([0, 0, 0, 0, 0, 1, 2, 5, -1])] * KINDS),
    held=handfuls,
    spare=st.tuples(*[st.sampled_from([0, 0, 0, 1, 3, -1])] * KINDS),
    exchanges=st.lists(rates(), max_size=3),
)
@example(  # More is held than there should be, so the space has no room for it.
    cost=(3, 0, 0, 0),
    discounts=(0, 0, 0, 0),
    held=(0, 0, 0, 3),
    spare=(0, 0, 0, -1),
    exchanges=[Rate((0, 0, 0, 1), 1, (0,), -1, "")],
)
def test_a_price_list_gives_the_same_payments_or_leaves_them_to_the_solver(
    cost, discounts, held, spare, exchanges
):
    """It is read here as the code of `compiler/affordability.py` reads it."""
    price = tuple(max(0, count - off) for count, off in zip(cost, discounts, strict=True))
    box = tuple(max(0, count + more) for count, more in zip(held, spare, strict=True))
    solver, expected = exchange_set(KINDS, *exchanges), oracle(price, held, exchanges)

    _, reach, _, learn = prices_of([cost], box)[solver][solver.to_spend(held)]
    shortfalls, means = zip(*learn.entries(discounts, held), strict=True)
    shortfall, needs_solver = sum(shortfalls).to_bytes(2, "little")
    if shortfall > reach:
        assert expected == []
    elif not (shortfall or needs_solver):
        assert expected == [price]
    elif not needs_solver and (ways := learn.ways(0)):
        found = ways.within(prod(of_kind[0] for of_kind in means))
        assert sorted(found) == expected
        assert tuple(found) == solver.payments(price, held)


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


UNUSUAL_PRICES = {
    "a condition on the payment": "actions.buy.require: {thrift: {that: payment.gold < 2}}",
    "a discount in a kind that is spent": "exchanges: {dye: {spend: 1 red, covers: 2, of: blue}}",
    "a kind that is both spent and covered": (
        "exchanges: {polish: {spend: 1 pearl, covers: 2, of: kinds, uses: 2}}"
    ),
    "an exchange that costs nothing": (
        "exchanges: {gift: {spend: 0 gold, covers: 1, of: gem, uses: 2}}"
    ),
    "terms that change in play": "change: {exchanges: {gold: {covers: 1 + me.crowns}}}",
    "a cost too large for a space": (
        "cards: {vault: {type: jewel, level: 1, colour: red,"
        " cost: {white: 7, blue: 7, green: 7, red: 7, black: 7}}}\n"
        "exchanges: {credit: {spend: 1 gold, covers: 7, of: gem}}"
    ),
    "a card that has an exchange twice": (
        "change: {cards: {forger-peek: {abilities: [forge-any, forge-any]}}}"
    ),
}


@pytest.mark.parametrize("pack", UNUSUAL_PRICES.values(), ids=UNUSUAL_PRICES)
def test_counted_payments_are_those_that_the_solver_lists(project, pack):
    """A traced build asks the solver about every card."""
    project.pack("odd", pack, extends="counterfeiters")
    rules = project.load("odd")
    for seed in range(2):
        games = positions(rules, seed), positions(rules, seed, traced=True)
        for plain, traced in zip(*games, strict=True):
            expected = list(traced.legal_moves())
            assert list(plain.legal_moves()) == expected
            assert plain.legal_moves().count == len(expected)


def test_a_vast_supply_of_a_kind_that_is_spent_takes_little_memory(project):
    project.pack("rich", "change: {tokens: {gold: {count: 1000}}}", extends="splendor")
    games = positions(project.load("rich"), 0)
    next(games)
    tracemalloc.start()
    try:
        assert sum(1 for _ in games) > 50
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_an_exchange_that_spends_less_than_nothing_is_free(project):
    """The curse adds a blue to the price, and the barter pays the red."""
    project.pack(
        "odd",
        """
        cards:
          curse: {type: jewel, level: 1, colour: blue, bonus: -1}
          prize: {type: jewel, level: 1, cost: {red: 1}}
        exchanges: {barter: {spend: me.bonuses, covers: 1, of: red, uses: 1}}
        """,
    )
    given = ["player owns curse", "player has 1 blue", "pyramid shows prize"]
    moves = Game(load_rules("odd"), given=given).moves()
    found = [move.choices["payment"] for move in moves if move.choices.get("card") == "prize"]
    assert found == [{"blue": 1}]
