"""duel-dsl diff: what it prints passes under the second rules and fails under the first."""

import re

import pytest
from support.commands import run
from support.projects import REPOSITORY

PLENTY = ("--time", "600")
"""The search stops at its first find, so a slow machine only takes longer."""
UNSAYABLE_IN_BRIEF = ("no-hoarding", "stall-clock")
HOUSE_RULES = sorted(
    {file.stem for file in (REPOSITORY / "rules/house").iterdir()} - {*UNSAYABLE_IN_BRIEF}
)


def steps_found(project, first, second):
    status, text, _ = run("diff", first, second, *PLENTY)
    heading, _, rest = text.partition("\n")
    assert (status, heading) == (0, f"rules: {second.replace(',', ', ')}")
    project.write("second.duel", text.encode())
    project.write("first.duel", f"rules: {first}\n{rest}".encode())
    assert (run("check", "second.duel").status, run("check", "first.duel").status) == (0, 1)
    return re.findall(r"^  (?:given|when|then|and) (.*)", text, re.MULTILINE)


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule_is_shown_in_a_few_steps(project, name):
    assert len(steps_found(project, "base", f"base,house/{name}")) <= 15


@pytest.mark.parametrize(
    ("change", "fact"),
    [
        (
            "cards:\n    red-1-point: {prestige: 2}",
            r"player has \d+ (red )?prestige|opponent has \d+ (red )?prestige",
        ),
        ("cards:\n    grey-3: {cost: {white: 7}}", r"\w+ can buy grey-3.*"),
        ("settings: {starting-privileges: 2}", "opponent has 2 privileges"),
        ("preferences:\n    spare-gold: {least: 0 - it.gold}", r"\w+ has .*"),
    ],
)
def test_a_users_change_is_found(project, change, fact):
    project.pack("mine", f"change:\n  {change}")
    assert re.fullmatch(fact, steps_found(project, "base", "mine")[-1])


def test_the_scenario_is_shrunk_to_what_matters(project):
    project.pack("mine", "change:\n  settings: {crowns-to-win: 9}")
    assert steps_found(project, "base", "mine") == [
        "player has 9 crowns",
        "bag is empty",
        "player passes",
        "player wins",
    ]


def test_a_game_with_no_cards(project):
    rules = (
        REPOSITORY / "tests/fixtures/noughts-and-crosses/rules/noughts-and-crosses.yaml"
    ).read_bytes()
    project.write("rules/noughts-and-crosses.yaml", rules)
    project.pack(
        "two",
        "change:\n  victories:\n    three-in-a-row: {target: 2}",
        extends="noughts-and-crosses",
    )
    assert steps_found(project, "noughts-and-crosses", "two")[-1].endswith("wins")


def test_one_seed_gives_one_scenario(project):
    first, again, other = (
        run("diff", "base", "house/gems-first", "--seed", seed, *PLENTY).out for seed in "112"
    )
    assert first == again != other


def test_finding_nothing_says_how_far_it_looked(project):
    status, out, error = run("diff", "base", "house/no-hoarding", "--time", "0.2")
    assert (status, out) == (1, "")
    assert re.match(r"No difference was found in [\d,]+ moves? from [\d,]+ positions?", error)
    assert "There may still be one" in error
    assert "claim-victory" in error


@pytest.mark.parametrize(
    "arguments", [("base", "nowhere"), ("", "base"), ("base", "base", "--time", "0")]
)
def test_bad_arguments(project, arguments):
    status, out, error = run("diff", *arguments)
    assert (status, out, error[:7]) == (2, "", "Error: ")
