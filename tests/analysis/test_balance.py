import json
from collections import Counter
from random import Random

import pytest
from support.commands import run

from duel_dsl.analysis.balance import verdicts
from duel_dsl.analysis.balance.subjects import decks_of, new_cards
from duel_dsl.analysis.simulation.estimates import Estimate
from duel_dsl.workspace import Workspace

# A game of a dozen turns: take a coin, or buy a card, until someone has 4 points.
STALLS = """
    format: 1
    name: stalls
    tokens: {coin: {count: 30}}
    places:
      bank: {kind: pile}
      deck: {kind: deck, holds: {type: good}}
      stall: {kind: row, shows: {deck: 3}}
      owned: {kind: row, per-player: true, says: owns, active: true}
    card-types:
      good: {default: true, fields: {points: {type: number}, cost: {type: tokens}}}
    quantities: {points: {sum: points}}
    cards:
      apple: {type: good, points: 1, cost: {coin: 1}, copies: 12}
      pear: {type: good, points: 2, cost: {coin: 3}, copies: 12}
    setup: {shuffle: {shuffle: deck}, deal: {deal: stall}}
    phases:
      main: {}
      end: {do: {win: {if: me is victorious, win: me}}}
    actions:
      work: {phase: main, do: {earn: {move: coin, from: bank, to: me}}}
      buy:
        says: buy {card} paying {payment}
        phase: main
        choose: {card: {one-of: stall}, payment: {pay: card.cost}}
        do: {pay: {move: payment, from: me, to: bank}, gain: {move: card, to: me.owned}, fill: {deal: stall}}
    victories: {points: {score: me.points, target: 4}}
"""
PLANTED = """
    cards:
      bargain: {type: good, points: 3, cost: {coin: 1}}
      trap: {type: good, points: 3, cost: {coin: 1}, abilities: [debt]}
      twin: {type: good, points: 1, cost: {coin: 1}}
    abilities: {debt: {modify: {points: {minus: 6}}}}
"""


@pytest.fixture
def planted(project):
    project.write("rules/stalls.yaml", STALLS)
    project.pack("planted", PLANTED, extends="stalls")
    return project


def studied(*arguments):
    done = run("balance", "--rules=planted", "--jobs=1", "--format=json", *arguments)
    assert done.status == 0, done.err
    return json.loads(done.out)


@pytest.mark.slow
def test_planted_cards_get_their_verdicts(planted):
    cards = studied("--games=1500", "--html=chart.html")["cards"]
    assert {id: card["verdict"] for id, card in cards.items()} == {
        "bargain": "strong",
        "trap": "weak",
        "twin": "fair",
    }
    assert all(
        card["effect"]["low"] <= card["effect"]["value"] <= card["effect"]["high"]
        for card in cards.values()
    )
    assert cards["trap"]["gained"] > 0.8 * cards["trap"]["pairs"]
    page = (planted.folder / "chart.html").read_text("utf-8")
    assert page.count('class="interval"') == 3


@pytest.mark.slow
def test_copies_of_an_ordinary_card_are_not_called_strong_or_weak(planted):
    twin = "{type: good, points: 1, cost: {coin: 1}}"
    copies = "".join(f"  twin-{number}: {twin}\n" for number in range(40))
    planted.pack("planted", f"cards:\n{copies}", extends="stalls")
    found = Counter(card["verdict"] for card in studied("--games=8000")["cards"].values())
    assert found.total() == 40
    assert found["strong"] + found["weak"] <= 4


def test_too_few_games_leave_a_card_unclear_and_say_how_many_more(planted):
    card = studied("--card=twin", "--games=20")["cards"]["twin"]
    assert (card["verdict"], card["more_games"] > 0) == ("unclear", True)
    assert (
        "'twin' needs about"
        in run("balance", "--rules=planted", "--card=twin", "--games=20", "-j1").out
    )


@pytest.mark.slow
def test_one_seed_gives_one_result_whatever_the_jobs(planted):
    assert studied("--games=200")["cards"] == studied("--games=200", "--jobs=2")["cards"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--card=grey-33"], "Did you mean 'grey-3'?"),
        (["--rules=house/short-game"], "adds or changes no card"),
    ],
)
def test_nothing_to_test_is_an_error(arguments, words):
    done = run("balance", *arguments)
    assert (done.status, words in done.err) == (2, True)


def test_the_cards_are_those_that_the_last_pack_adds_or_changes(project):
    project.pack("first", "cards: {older: {type: jewel, level: 1}}")
    project.pack(
        "second",
        """
        cards: {newer: {type: jewel, level: 1}}
        change: {cards: {grey-3: {prestige: 7}}}
        abilities.take-privilege.gained: {again: {call: take-privilege}}
        """,
    )
    workspace, names = Workspace(), project.names("first", "second")
    rules, new = workspace.rules(names), new_cards(workspace, names)
    changed = {id for id, card in rules.cards.items() if "take-privilege" in card.abilities}
    assert set(new) == {"newer", "grey-3", *changed}
    [deck] = decks_of(rules, ["newer"], new)
    assert (deck.id, len(deck.ordinary)) == ("deck-1", 31)


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (-0.09, 0.09, "fair"),
        (0.07, 0.11, "fair"),
        (0.07, 0.3, "strong"),
        (-0.3, -0.07, "weak"),
        (0.02, 0.3, "unclear"),
        (-0.13, 0.04, "unclear"),
    ],
)
def test_a_verdict_follows_from_the_interval(low, high, verdict):
    assert verdicts.verdict_on(Estimate((low + high) / 2, low, high)) == verdict


def test_intervals_miss_about_as_often_as_their_risk():
    chance, misses = Random(0), 0
    for _ in range(1000):
        effect = verdicts.effect_of(Counter(chance.choices((-1, 0, 1), (15, 60, 25), k=100)), 0.05)
        misses += not effect.low <= 0.1 <= effect.high
    assert 25 <= misses <= 70
