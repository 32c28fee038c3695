"""duel-dsl diff: what it prints passes under the second rules and fails under the first."""

import re
import threading

import pytest
from support.commands import run
from support.projects import REPOSITORY

from duel_dsl.analysis.comparison import search

PLENTY = ("--time", "600")
"""The search stops at its first find, so a slow machine only takes longer."""
HOUSE_RULES = sorted(
    {file.stem for file in (REPOSITORY / "rules/house").iterdir()} - {"stall-clock"}
)
"""`stall-clock` shows only after twenty turns."""


def steps_found(project, first, second, statuses=(1,)):
    status, text, _ = run("diff", first, second, *PLENTY)
    heading, _, rest = text.partition("\n")
    assert (status, heading) == (0, f"rules: {second.replace(',', ', ')}")
    project.write("second.duel", text.encode())
    project.write("first.duel", f"rules: {first}\n{rest}".encode())
    # The first rules cannot even read a scenario that needs a word of the second.
    assert run("check", "second.duel").status == 0
    assert run("check", "first.duel").status in statuses
    return re.findall(r"^  (?:given|when|then|and) (.*)", text, re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule_is_shown_in_a_few_steps(project, monkeypatch, name):
    monkeypatch.setattr(search, "POSITIONS_IN_LOCKSTEP", 0)
    assert len(steps_found(project, "base", f"base,house/{name}", (1, 2))) <= 15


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
    # The box has three gold, so no search can come to this action, however far it gets.
    never = "{phase: main, require: {rich: {that: me.gold > 3}}, do: {win: {win: me}}}"
    project.pack("claim", f"actions: {{claim-victory: {never}}}")
    status, out, error = run("diff", "base", "claim", "--time", "0.2")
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


@pytest.mark.parametrize(
    ("addition", "shows_it"),
    [
        ("cards:\n  topaz: {type: jewel, level: 1, colour: red, cost: {blue: 2}}", "owns topaz"),
        pytest.param(
            "cards:\n  duke: {type: royal, prestige: 4}", "owns duke", marks=pytest.mark.slow
        ),
        ("setup:\n  gift: {draw: 1, from: bag, to: me, before: fill-board}", "has 1 token"),
        (
            "triggers:\n  gift: {event: take-line, do: {take: {draw: 1, from: bag, to: me}}}",
            "2 tokens",
        ),
    ],
)
def test_one_more_card_or_draw_is_shown_as_itself_and_not_as_luck(
    project, monkeypatch, addition, shows_it
):
    monkeypatch.setattr(search, "POSITIONS_IN_LOCKSTEP", 40)
    project.pack("mine", addition)
    assert any(step.endswith(shows_it) for step in steps_found(project, "base", "mine", (1, 2)))
    assert run("check", "second.duel", "--seeds", "50").status == 0


def test_a_rule_that_only_its_own_words_can_show(project, monkeypatch):
    monkeypatch.setattr(search, "POSITIONS_IN_LOCKSTEP", 0)
    assert steps_found(project, "base", "house/no-hoarding", [2]) == [
        "opponent has 3 hoarding turns",
        "player claims victory",
        "player wins by claim",
    ]


def test_the_time_holds_even_if_one_move_outlasts_it(project, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(search, "random_move", lambda *_: released.wait() and None)
    status, _, error = run("diff", "base", "base", "--time", "0.1")
    released.set()
    assert (status, error[:13]) == (1, "No difference")
