import json
import subprocess
import sys

import pytest
from support.commands import run
from support.projects import REPOSITORY

import duel_dsl
from duel_dsl import IllegalMove, load_rules, simulate
from duel_dsl.analysis.simulation import estimates, games
from duel_dsl.bots.built_in import random_bot
from duel_dsl.engine.runtime.machine import Machine
from duel_dsl.messages import render

NO_WAY_OUT = (
    "remove: {actions: [pass]}\nchange: {settings: {token-limit: 30, reserve-limit: 0}}\n"
    + ("actions.buy.require: {closed: {that: false}}")
)


def command(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "duel_dsl", *arguments], capture_output=True, text=True
    )


def timeless(report):
    return {name: value for name, value in report.items() if name != "seconds"}


@pytest.fixture(scope="module")
def base():
    return simulate(load_rules(), games=400)


def test_random_base_games_are_like_those_of_a_hard_coded_engine(base):
    assert 102 < base["turns"] / base["games"] < 108
    assert 0.91 < base["wins_by"]["prestige"] / base["games"] < 0.98


def test_the_counts_agree_with_each_other(base):
    assert (
        sum(base["wins_by"].values())
        == sum(base["wins"].values())
        == sum(base["lengths"].values())
        == 400
    )
    assert sum(int(length) * count for length, count in base["lengths"].items()) == base["turns"]
    assert all(0 <= card["by_winner"] <= card["bought"] <= 400 for card in base["cards"].values())
    assert base["cards"]["red-1-plain"]["bought"] > base["cards"]["grey-3"]["bought"]


def test_one_seed_gives_one_result_whatever_the_jobs():
    def report(seed, jobs):
        arguments = (
            "--rules",
            "counterfeiters",
            "--games",
            "90",
            "--seed",
            seed,
            "--jobs",
            jobs,
            "--format",
            "json",
        )
        return timeless(json.loads(command("simulate", *arguments).stdout))

    assert report("5", "1") == report("5", "2")
    assert report("6", "1")["lengths"] != report("5", "1")["lengths"]


def test_games_are_cut_off_at_the_stated_turn():
    report = simulate(load_rules(), games=5, max_turns=10)
    assert (report["cut_off"], report["turns"], report["lengths"]) == (5, 50, {})
    assert report["estimates"]["first_player_wins"] is None


def test_random_noughts_and_crosses_has_its_known_odds():
    rules = load_rules(
        "noughts-and-crosses", folder=REPOSITORY / "tests/fixtures/noughts-and-crosses"
    )
    report = simulate(rules, games=5000)
    assert report["wins"]["first"] / 5000 == pytest.approx(737 / 1260, abs=0.02)
    assert report["draws"] / 5000 == pytest.approx(8 / 63, abs=0.015)


@pytest.mark.parametrize("name", ["base", "counterfeiters"])
def test_greedy_beats_random_nine_times_in_ten(name):
    assert (
        simulate(load_rules(name), games=20, player="greedy", opponent="random")["wins_of"][
            "player"
        ]
        >= 18
    )


def test_a_users_player_cannot_reach_the_real_game():
    def meddler(game, chance):
        move = chance.choice(game.moves())
        game.play(move)
        return str(move)

    report = simulate(load_rules("house/short-game"), games=2, player=meddler, opponent="random")
    assert sum(report["wins"].values()) == 2
    with pytest.raises(IllegalMove, match="must-act"):
        simulate(load_rules(), games=1, player=lambda game, chance: "pass")


def test_against_shows_what_a_house_rule_changes():
    arguments = ("simulate", "--rules", "house/short-game", "--against", "base", "--games", "40")
    assert (
        json.loads(command(*arguments, "--format", "json").stdout)["differences"]["turns_a_game"][
            "high"
        ]
        < 0
    )
    lines = command(*arguments).stdout.splitlines()
    assert next(line for line in lines if line.startswith("Turns a game")).endswith("*")
    assert not next(line for line in lines if line.startswith("Draws")).endswith("*")


def test_verify_saves_a_dead_end_as_a_scenario_that_replays_it(project):
    project.pack("stuck", NO_WAY_OUT)
    kept = project.write("fault-1.duel", "# mine\n")
    done = command("simulate", "--rules", "stuck", "--games", "1", "--verify")
    assert done.returncode == 1
    assert "none is legal. Saved as fault-2.duel" in done.stderr
    assert kept.read_text() == "# mine\n"
    [outcome] = duel_dsl.check("fault-2.duel")
    assert (outcome.status, outcome.line) == (
        "failed",
        len((project.folder / "fault-2.duel").read_text().splitlines()),
    )


def test_verify_notices_a_lost_token(monkeypatch):
    play = Machine.play

    def leaky(machine, state, move):
        play(machine, state, move)
        state[machine.layout.places["bag"]][0] = 0

    monkeypatch.setattr(Machine, "play", leaky)
    plan = games.Plan((random_bot,) * 2, verify=True)
    [fault] = games.play_batch(load_rules()._ruleset, plan, range(1)).faults
    assert "made or lost" in render(fault.diagnostic)


def test_the_intervals_of_rates_and_of_their_difference():
    assert estimates.rate(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert estimates.rate(0, 20)[1:] == pytest.approx((0, 0.1611), abs=5e-5)
    gap = estimates.difference(estimates.rate(56, 70), estimates.rate(48, 80))
    assert gap == pytest.approx((0.2, 0.0524, 0.3339), abs=5e-5)


def test_the_interval_of_a_mean():
    assert estimates.mean({1: 1, 3: 1}) == pytest.approx((2, 2 - 1.96, 2 + 1.96), abs=1e-3)


def test_there_is_no_histogram_when_no_game_ends():
    shown = command("simulate", "--games", "2", "--max-turns", "3").stdout
    assert "Cut off at 3 turns" in shown
    assert "Turns a game, base" not in shown


def test_a_card_that_leaves_play_at_once_counts_as_bought(project):
    project.pack(
        "rockets",
        """
        places: {spent: {kind: row}}
        cards: {rocket: {type: jewel, level: 1, abilities: [burn]}}
        abilities: {burn: {gained: {leave: {move: this, to: spent}}}}
        setup: {lay: {move: rocket, to: pyramid}}
        """,
    )
    report = simulate(load_rules("rockets"), games=10)
    assert report["cards"]["rocket"]["bought"] == report["uses"]["abilities"]["burn"] == 10


def test_uses_are_counted_and_what_was_never_used_is_named(project):
    project.pack(
        "idle",
        """
        actions: {dream: {phase: main, require: {awake: {that: me.prestige > 99}}}}
        triggers: {echo: {event: buy, do: {nothing: {add: 0, to: me.extra-turns}}}}
        """,
    )
    uses = simulate(load_rules("idle"), games=5)["uses"]
    assert uses["triggers"]["echo"] == uses["actions"]["buy"] > 0
    assert uses["triggers"]["replenish-privilege"] == uses["actions"]["replenish"] > 0
    assert 0 < uses["triggers"]["greedy-take"] < uses["actions"]["take-line"]
    assert uses["actions"]["dream"] == 0
    assert "Never used: pass, dream" in run("simulate", "--rules", "idle", "--games", "2").out


@pytest.mark.parametrize("player", ["random", "greedy"])
def test_a_turn_that_never_ends_is_a_fault_that_names_its_move(project, player):
    project.pack(
        "dither",
        """
        remove: {actions: [pass]}
        actions: {hum: {phase: main, optional: true}}
        actions.buy.require: {closed: {that: false}}
        actions.reserve.require: {closed: {that: false}}
        actions.take-line.require: {closed: {that: false}}
        actions.use-privilege.require: {closed: {that: false}}
        """,
    )
    done = run("simulate", "--rules", "dither", "--player", player, "--verify")
    assert done.status == 1
    assert "Turn 1 does not end: of its 500 moves, 500 were 'hum' (rules/dither.yaml:5)" in done.err
    assert [outcome.status for outcome in duel_dsl.check("fault-1.duel")] == ["failed"]


@pytest.mark.parametrize("answer", [None, 3, ["pass"]])
def test_a_player_that_returns_no_move_is_told_so(answer):
    def forgetful(game, chance):
        return answer

    with pytest.raises(duel_dsl.DuelError, match=r"forgetful returned .*, which is no move"):
        simulate(load_rules(), games=1, player=forgetful)
