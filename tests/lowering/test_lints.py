"""A pack that loads, and does not do what it seems to say, gets a warning."""

import pytest
from support.games import HOUSE_RULES, positions
from support.projects import REPOSITORY

from duel_dsl.lowering import lints
from duel_dsl.lowering.lints.reach import Reachability
from duel_dsl.lowering.passes import lower
from duel_dsl.messages import render
from duel_dsl.packs.lookup import PackName
from duel_dsl.workspace import Workspace

EVENTS = """
card-types: {event: {}}
cards: {fair: {type: event}, storm: {type: event}}
places:
  event-deck: {kind: deck, holds: {type: event}}
  event-row: {kind: row, shows: {event-deck: 1}}
"""
SHUFFLE, DEAL = "mix: {shuffle: event-deck}", "show: {deal: event-row}"
DEALT = f"{EVENTS}setup: {{{SHUFFLE}, {DEAL}}}\n"
LOOK = "actions: {look: {phase: main, says: 'look at {c}', choose: {c: {one-of: event-row}}}}\n"
WITH_ABILITY = DEALT.replace("fair: {type: event", "fair: {type: event, abilities: [roomy]")
ACTIVE = WITH_ABILITY.replace("kind: row,", "kind: row, active: true,")
ROOMY = "abilities: {roomy: {modify: {token-limit: {plus: 2}}}}"
GIFT = "{do: {x: {move: 1 red, from: bag, to: me}}}"[1:-1]
TIP = "actions: {tip: {phase: main, says: 'tip {coins}', choose: {coins: {pay: 1 red}}, %s}}"

PACKS = {
    "a row that is dealt from a shuffled deck": (DEALT + LOOK, []),
    "a row that is never dealt": (EVENTS + LOOK, ["undealt-row"]),
    "a row that is only refilled": (
        f"{EVENTS}setup: {{{SHUFFLE}}}\ntriggers:\n  refill:\n    event: {{leaves: event-row}}\n"
        "    do: {next: {deal: event-row}}",
        ["event-never-happens", "undealt-row"],
    ),
    "a row that nothing fills": ("places: {shelf: {kind: row}}", ["unfilled-row"]),
    "a deck that is never shuffled": (f"{EVENTS}setup: {{{DEAL}}}", ["unshuffled-deck"]),
    "a deck that is shown whole": (
        f"{EVENTS.replace('deck: 1', 'deck: 2')}setup: {{{DEAL}}}",
        [],
    ),
    "the shuffle of the base removed": (
        "remove: {setup: [shuffle-jewels]}",
        ["unshuffled-deck"] * 3,
    ),
    "a deck that an earlier one empties": (
        "places: {reds: {kind: deck, holds: {type: jewel, colour: red}}}\n"
        "change: {places: {pyramid: {shows: {deck-1: 5, deck-2: 4, deck-3: 3, reds: 1}}}}",
        ["deck-without-cards"],
    ),
    "an ability in a row that is not active": (WITH_ABILITY + ROOMY, ["inactive-ability"]),
    "an ability in a row that is": (ACTIVE + ROOMY, []),
    "gained, on a card that is only dealt": (
        ACTIVE + f"abilities: {{roomy: {{gained{GIFT[2:]}}}}}",
        ["never-gained"],
    ),
    "an ability with no rule": (ACTIVE + "abilities: {roomy: {text: Nice.}}", ["idle-ability"]),
    "a trigger on a row that is only dealt": (
        DEALT + f"triggers: {{news: {{event: {{enters: event-row}}, {GIFT}}}}}",
        ["event-never-happens"],
    ),
    "a field that is never read": (
        "card-types.jewel.fields: {weight: {type: number}}",
        ["unread-field"],
    ),
    "a field that is only set": (
        "card-types.jewel.fields: {age: {type: number}}\n"
        "actions.buy.do: {older: {add: 1, to: card.age}}",
        ["unread-field"],
    ),
    "a setting, a shape and a refusal that are never read": (
        "settings: {tax: 1}\nshapes: {pair: {cells: [a1, a2]}}\nrefusals: {nope: {}}",
        ["unread-refusal", "unread-setting", "unread-shape"],
    ),
    "a setting of the base whose rule is removed": ("remove: {victories: [crowns]}", []),
    "keys beside do": (
        "setup: {gift: {to: opponent, do: {x: {shuffle: deck-1}}}}",
        ["key-has-no-effect"],
    ),
    "a trait on a number": (
        "card-types.royal.fields: {rank: {type: number, trait: gem}}\n"
        "quantities: {ranks: {sum: rank}}",
        ["key-has-no-effect"],
    ),
    "a row that starts full of nothing": (
        "change: {places: {reserved: {starts-full: true}}}",
        ["key-has-no-effect"],
    ),
    "a memory of what all can see": (
        "change: {places: {pyramid: {remembered: true}}}",
        ["key-has-no-effect"],
    ),
    "a row that only a second grid has": (
        "places: {tower: {kind: grid, columns: 1, rows: 9}}\n"
        "quantities: {high: {is: 'count([a1, tower.a9], it.row == 9)'}}",
        [],
    ),
    "a name for what scenarios cannot name": (
        "quantities: {rich: {is: me.gold > 1, says: wealth}}",
        ["key-has-no-effect"],
    ),
    "a field that is chosen and never set": (
        "remove: {questions.choose-colour.do: [paint]}",
        ["key-has-no-effect"],
    ),
    "a phase that waits for nothing": (
        "phases: {rest: {while: me.red > 0, answers: true}}",
        ["key-has-no-effect"] * 2,
    ),
    "an exchange in a move with no price": (
        "exchanges: {swap: {spend: 1 red, covers: 1, of: blue, in: [reserve]}}",
        ["exchange-without-price"],
    ),
    "an exchange for a marker": (
        "exchanges: {swap: {spend: 1 red, covers: 1, of: privilege}}",
        ["exchange-for-markers"],
    ),
    "a payment that is kept": (
        TIP % "do: {x: {at: victory, deal: pyramid}}",
        ["payment-not-taken"],
    ),
    "a payment that is taken later": (
        TIP % "do: {x: {at: victory, move: coins, from: me, to: bag}}",
        [],
    ),
    "a trigger with no steps": ("triggers: {hm: {event: buy}}", ["trigger-without-steps"]),
    "a replacement behind another": (
        "replacements: {one: {of: pass}, two: {of: pass, if: me.red > 0}}",
        ["replacement-shadowed"],
    ),
    "go-on with no action": ("phases.main.do: {stop: {go-on: false}}", ["go-on-without-action"]),
    "a swap of one cell": ("setup: {turn-over: {swap: a1}}", ["swap-of-one"]),
    "a counter of the turn in the set-up": (
        "counters: {n: {of: turn}}\nsetup: {one: {set: turn.n, to: 1}}",
        ["turn-counter-in-setup"],
    ),
}


@pytest.mark.parametrize(("body", "codes"), PACKS.values(), ids=PACKS)
def test_what_has_no_effect_is_warned_of(project, body, codes):
    project.pack("mine", body)
    warnings = project.load("mine").warnings
    assert sorted(each.code for each in warnings) == codes
    assert all(each.location.line and render(each) for each in warnings)


NEVER = {
    "size(board) == 0": "counts its cells",
    "size(supply) > 0": "Markers are not among tokens",
    "payment.privilege > 0": "Markers are not among tokens",
    "me.pearl >= 3": "between 0 and 2",
    "bag.privilege > 0": "always 0",
    "me.bonuses.pearl > 0": "always 0",
    "size(me.owned) < 0": "at least 0",
    "card.level == 4": "between 0 and 3",
    "any(board, it.row > 5)": "between 1 and 5",
    "count([a1, b1], it is red) == 3": "between 0 and 2",
    "any([1, 2], it == 3)": "between 1 and 2",
    "card is royal": "",
    "card == royal-turn": "",
    "card.deck == royal-deck": "",
    "card.colour is pearl": "",
    "card.colour in [gold, pearl]": "",
    "a1 is privilege": "",
    "any(gem, it is gold)": "",
    "gold in gem": "",
    "me == opponent": "",
    "me.red != me.red": "",
}
ALWAYS = ["size(board) > 0", "card is not royal", "card.colour != pearl"]
SOMETIMES = [
    "me.pearl >= 2",
    "me.red >= 0",
    "supply.privilege == 0",
    "supply is empty",
    "board is empty",
    "card.level == 3",
    "card.colour is nothing",
    "card.colour == top(royal-deck).colour",
    "card has wild",
    "card in me.reserved",
    "size(board where it is red) == 0",
    "me.prestige < 0",
    "me == starter",
    "token-limit == 99",
]


def test_a_test_that_always_comes_out_the_same_is_warned_of(project):
    tests = [*NEVER, *ALWAYS, *SOMETIMES]
    lines = [f"  r{number}: {{that: '{test}'}}\n" for number, test in enumerate(tests)]
    project.pack("mine", "actions.buy.require:\n" + "".join(lines))
    found = {tests[each.location.line - 5]: each for each in project.load("mine").warnings}
    expected = dict.fromkeys(NEVER, "never-true") | dict.fromkeys(ALWAYS, "always-true")
    assert {test: each.code for test, each in found.items()} == expected
    assert [test for test, advice in NEVER.items() if advice not in render(found[test])] == []


@pytest.mark.parametrize(
    "name",
    ["counterfeiters", *(pytest.param(each, marks=pytest.mark.slow) for each in HOUSE_RULES)],
)
def test_nothing_comes_to_a_place_that_was_thought_out_of_its_reach(monkeypatch, name):
    found = []
    monkeypatch.setattr(
        lints, "Reachability", lambda context: found.append(Reachability(context)) or found[0]
    )
    rules = lower(Workspace().layers([PackName(name, REPOSITORY)]).root)
    (reach,), cards, kinds = found, list(rules.cards), list(rules.kinds)
    assert cards.index("royal-turn") not in reach.held_in("pyramid")
    for game in positions(rules, 0):
        snapshot = game.snapshot()
        for ids, places in ((cards, snapshot.cards), (kinds, snapshot.tokens)):
            for spot, held in places.items():
                assert set(map(ids.index, held)) <= reach.held_in(spot.id), spot
