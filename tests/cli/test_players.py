"""Every command, in a game of three."""

import json
from io import BytesIO, TextIOWrapper

import pytest
from support.commands import run

from duel_dsl.analysis.simulation.games import Plan, play_batch
from duel_dsl.analysis.simulation.replays import replay_of
from duel_dsl.bots.built_in import random_bot

GIFT = """
actions:
  give:
    says: give gold to {friend}
    phase: main
    choose: {friend: {one-of: others}}
    do: {give: {move: gold, from: bank, to: friend}}
"""
SCENARIO = """
rules: gift
players: Ada, Ben, Cy

scenario: A gift
  when Ada gives gold to Cy
  then Cy has 1 gold
  and Ben has 2 ways to give
  and Ben cannot give gold to Ben
  when he gives a gold to Ada
  then Ada has 1 gold
"""


@pytest.fixture(autouse=True)
def gift(project):
    project.pack("gift", GIFT, extends="splendor")
    project.write("scenarios/gift.duel", SCENARIO)


def test_check_with_coverage_and_a_report(project):
    ran = run("check", "--coverage", "--html", "report.html")
    assert (ran.status, "(100 %)" in ran.out) == (0, True)
    assert "Cy" in (project.folder / "report.html").read_text("utf-8")


def test_explain():
    assert "Cy gains 1 gold" in run("explain", "scenarios/gift.duel:4").out


def test_mutate_tries_the_other_players():
    report = json.loads(run("mutate", "--pack", "gift", "--format", "json", "-j", "1").out)
    assert (report["mutants"], report["caught"]) == (2, 2)


def test_diff_writes_a_scenario_for_three(project):
    body = "change: {tokens: {gold: {count: {2: 5, 3: 6, 4: 5}}}}"
    project.pack("rich", body, extends="splendor")
    ran = run("diff", "splendor", "rich", "--players", "3")
    assert "players: 3" in ran.out
    project.write("found.duel", ran.out)
    assert run("check", "found.duel").status == 0
    project.write("found.duel", ran.out.replace("rules: rich", "rules: splendor"))
    assert run("check", "found.duel").status != 0


@pytest.mark.parametrize("file", ["new.duel", "two.duel"])
def test_play_saves_a_scenario_for_three(project, monkeypatch, file):
    project.write("two.duel", "rules: gift\nplayers: Eve, Fay\n")
    lines = f"give gold to player 3\nthen player 3 has 1 gold\nsave {file}\n"
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(lines.encode())))
    ran = run("play", "--rules", "gift", "--players", "3")
    assert (ran.status, ran.err) == (0, "")
    assert "1 passed" in run("check", file).out


def test_a_simulated_game_replays_with_the_same_players_picked(project):
    body = """
    phases.end-of-turn.do:
      rich: {before: count-passes, win: everyone where it.gold >= 2}
    """
    project.pack("quick", body, extends="gift")
    rules, plan = project.load("quick").for_players(3), Plan((random_bot,) * 3, 0, 500)
    for played in play_batch(rules, plan._replace(keep_games=True), range(6)).kept:
        project.write(
            f"replays/{played.number}.duel",
            replay_of(played, rules, plan, "quick"),
        )
    assert "6 passed" in run("check", "replays").out


def test_validate_tries_each_number_of_players(project):
    project.pack("spite", "actions.pass.do: {turn: {next-turn: opponent}}", extends="splendor")
    assert run("validate", "spite", "--players", "2").status == 0
    ran = run("validate", "spite")
    assert (ran.status, "With 3 players, 'opponent' does not say who" in ran.out) == (2, True)


@pytest.mark.parametrize("command", ["play", "simulate", "validate base", "diff base base"])
def test_a_number_that_the_rules_do_not_allow(command):
    ran = run(*command.split(), "--players", "3")
    assert (ran.status, "must be 2 in these rules, not 3" in ran.err) == (2, True)


def test_an_answer_that_is_no_longer_asked_for_is_not_taken_for_a_gain(project):
    text = """
    rules: splendor
    scenario: Received already
      given court shows noble-white-blue
      and player has 4 white bonuses, 4 blue bonuses
      when take two red
      and receive noble-white-blue
      then player must receive noble-white-blue
    """
    project.write("late.duel", text)
    assert run("check", "late.duel").status == 1


@pytest.mark.parametrize(
    ("fact", "status"),
    [
        ("game is drawn", 1),
        ("Ada wins alone", 1),
        ("Ada loses", 1),
        ("Ben does not lose", 1),
        ("Ada and Ben share the win", 1),
        ("Ada, Ben and Cy share the win", 1),
        ("opponent has no gold", 2),
        ("both players have no gold", 2),
        ("Ada and Cy share the win", 0),
    ],
)
def test_what_holds_of_a_shared_win(project, fact, status):
    text = f"""
    rules: splendor
    players: Ada, Ben, Cy
    scenario: Level
      given Ada has 15 prestige
      and Cy has 15 prestige
      and Ben started
      when Ada takes two red
      then {fact}
    """
    project.write("level.duel", text)
    assert run("check", "level.duel").status == status
