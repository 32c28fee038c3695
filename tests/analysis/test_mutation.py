"""duel-dsl mutate: the mistakes that it makes, and how it scores them."""

import json

import pytest
from support.commands import run

from duel_dsl.analysis.mutation.mutants import mutants_of, mutated
from duel_dsl.analysis.mutation.patches import patch
from duel_dsl.analysis.mutation.rewrites import rewrites
from duel_dsl.scenario.runner import Runner

TITHE = """
cards:
  ruby: {type: jewel, level: 1, prestige: 1}
triggers:
  tithe:
    event: take-line
    if: taken.red >= 2
    do:
      pay: {move: red, from: me, to: bag}
"""
SCENARIOS = {
    "one": "given board has red at a1\n when take line a1\n then player has 1 red",
    "two": "given board has red at a1 b1\n when take line a1 b1\n then player has 1 red",
    "ruby": "given pyramid shows ruby\n when buy ruby\n then player has 1 prestige\n and deck 1 has 29 cards",
}


def write(project, *bodies, rules="mine"):
    text = "".join(f"scenario: Number {number}\n {body}\n" for number, body in enumerate(bodies))
    project.write("scenarios/mine.duel", f"rules: {rules}\n{text}")


def findings(*options):
    return json.loads(run("mutate", "--format", "json", *options).out)


def survivors(*options):
    return [survivor["description"] for survivor in findings(*options)["survivors"]]


@pytest.fixture
def tithe(project):
    project.pack("mine", TITHE)
    return project


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a <= 3", ["a < 3", "a > 3", "a <= 2", "a <= 4"]),
        (
            "(a + b) - 2 red",
            ["(a + b) + 2 red", "(a - b) - 2 red", "(a + b) - 1 red", "(a + b) - 3 red"],
        ),
        (
            "me.deck-1 == theme",
            ["me.deck-1 != theme", "me.deck-1 >= theme", "opponent.deck-1 == theme"],
        ),
        (
            "a and (b or c)",
            ["a or (b or c)", "(b or c)", "a", "a and (b and c)", "a and (c)", "a and (b)"],
        ),
        ("not this is not empty", ["this is not empty", "not this is empty"]),
        (
            "all(x where it in y, z)",
            ["any(x where it in y, z)", "all(x, z)", "all(x where it not in y, z)"],
        ),
    ],
)
def test_mistakes_in_expressions(text, expected):
    assert [rewritten for _, rewritten in rewrites(text)] == expected


def test_rules_are_scored_apart_from_cards_and_what_does_not_load_is_not_counted(tithe):
    write(tithe, *SCENARIOS.values())
    # Rules: two drops, the condition dropped, two comparisons, two numbers and a player. No deck holds a level 0.
    assert findings("--pack", "mine") == {
        "mutants": 11,
        "caught": 11,
        "rules": {"mutants": 8, "caught": 8},
        "cards": {"mutants": 3, "caught": 3},
        "not_loading": 1,
        "survivors": [],
    }
    assert run("mutate", "--pack", "mine", "--fail-under", "100").status == 0


def test_with_a_scenario_removed_a_known_mutant_survives(tithe):
    write(tithe, SCENARIOS["two"], SCENARIOS["ruby"])
    assert survivors("--pack", "mine") == ["2 becomes 1", "the condition is dropped"]
    status, out, _ = run("mutate", "--rule", "triggers.tithe", "--fail-under", "76")
    assert status == 1
    assert out.splitlines()[:3] == [
        "rules/mine.yaml:9: in triggers.tithe.if, 2 becomes 1 (survives 1 scenario)",
        "    9 -     if: taken.red >= 2",
        "    9 +     if: taken.red >= 1",
    ]
    assert "Rules: 6 of 8 mutants caught (75 %)" in out


def test_shipped_packs_are_mutated_too_and_workers_agree(tithe):
    write(tithe, *SCENARIOS.values())
    options = ("--rule", "take-line", "--rule", "settings", "--rule", "greedy-take")
    found = findings(*options, "--jobs", "2")
    assert {survivor["pack"] for survivor in found["survivors"]} == {"base"}
    assert 0 < found["caught"] < found["mutants"]
    assert found == findings(*options, "--jobs", "1")


def test_only_scenarios_that_reach_a_mutant_run_and_the_first_failure_stops_them(
    tithe, monkeypatch
):
    write(tithe, SCENARIOS["ruby"], SCENARIOS["one"], SCENARIOS["two"], SCENARIOS["two"])
    titles, run_case = [], Runner.run
    monkeypatch.setattr(
        Runner,
        "run",
        lambda runner, case, *rest: (
            (rest and titles.append(case.title)) or run_case(runner, case, *rest)
        ),
    )
    assert findings("--rule", "tithe.do.pay")["caught"] == 2
    assert titles == ["Number 2", "Number 2"]


def test_a_mutant_that_loops_is_caught(project):
    again = "{if: game.n < 1, do: {count: {add: 1, to: game.n}, again: {call: spin}}}"
    spin = f"counters:\n  n: {{of: game}}\nprocedures:\n  spin:\n    do:\n      go: {again}\n"
    project.pack("mine", spin + "actions.take-line.do:\n  spin: {call: spin}")
    write(project, SCENARIOS["one"])
    left = survivors("--rule", "go.if")
    assert "the condition is dropped" not in left
    assert "1 becomes 2" in left


@pytest.mark.parametrize(
    ("body", "expected"), [("then player wins", 1), ("then player has 1 rde", 2)]
)
def test_nothing_is_scored_unless_the_scenarios_pass(tithe, body, expected):
    write(tithe, SCENARIOS["one"], body)
    status, out, error = run("mutate", "--format", "json")
    assert (status, out) == (expected, "")
    assert "mine.duel:7" in error
    assert "must all pass" in error


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--rule", "tith"), "Did you mean 'tithe'?"),
        (("--pack", "counterfeiters"), "None of these scenarios plays by 'counterfeiters'"),
        (("--fail-under", "-1"), "percentage"),
        (("--time", "nan"), "seconds"),
        (("nowhere",), "no such file"),
    ],
)
def test_bad_options(tithe, options, said):
    write(tithe, SCENARIOS["one"])
    status, _, error = run("mutate", *options)
    assert status == 2
    assert said in error


def test_proposals_catch_their_survivors(tithe):
    write(tithe, SCENARIOS["two"])
    proposals = [
        each["proposal"]
        for each in findings("--pack", "mine", "--suggest", "--time", "600")["survivors"]
    ]
    assert len(proposals) == 5
    assert all("check it against the rulebook" in proposal for proposal in proposals)
    tithe.write("scenarios/proposed.duel", "\n".join(proposals))
    assert survivors("--pack", "mine") == []


STYLES = """
cards:
  ruby: {type: jewel, level: 2, abilities: [steal, wild]}
  opal:
    type: jewel
    level: 2
    abilities:
      - steal
      - extra-turn
triggers:
  tithe:
    event: take-line
    if: 'min(taken.red, 3) > 1'  # Quoted, for its comma.
    do:
      pay:
        move: red
        from: me
        to: bag

      # A remark between steps.
      earn: {call: take-privilege}
  wide:
    event: replenish
    if: >
      me.red > 0
      and me.blue > 0
    do: {one: {call: extra-turn}, two: {call: take-privilege, who: opponent}}
"""


@pytest.mark.slow
def test_each_diff_is_the_mistake_that_was_made(project):
    original = project.pack("mine", STYLES).read_text().split("\n")
    layered, rules = project.workspace.layers(project.names("mine")), project.load("mine")
    mutants = [mutant for mutant in mutants_of(layered.root) if mutant.pack == "mine"]
    assert {mutant.edit for mutant in mutants} == {"replace", "drop", "swap"}
    for mutant in mutants:
        lines = patch(mutant, layered)
        start, gone = lines[0].number - 1, sum(line.sign == "-" for line in lines)
        new = [line.text for line in lines if line.sign == "+"]
        project.write(
            "rules/mine.yaml",
            "\n".join([*original[:start], *new, *original[start + gone :]]).encode(),
        )
        assert behaviour(project.load("mine")) == behaviour(mutated(layered.root, rules, mutant)), (
            mutant
        )


def behaviour(rules):
    return rules.routines, [card[:4] for card in rules.cards.values()]
