import json
import sys

import pytest
from support.commands import run

import duel_dsl

BOTS = """
    def first(game, chance):
        return next((move for move in game.moves() if move.name == "buy"), game.moves()[-1])

    def clumsy(game, chance):
        return 1 / 0

    def rude(game, chance):
        return "pass"

    def mute(game, chance):
        game.moves()
"""


@pytest.fixture
def bots(project, monkeypatch):
    project.write("my_bots.py", BOTS)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    sys.modules.pop("my_bots", None)


@pytest.mark.parametrize("name", ["my_bots:first", "my_bots.py:first"])
def test_a_function_of_the_users_plays(bots, name):
    done = run("simulate", "--player", name, "--games=1", "--max-turns=30", "--format=json")
    assert json.loads(done.out)["turns"] == 30


def test_a_function_of_the_users_plays_alike_in_other_processes(bots):
    arguments = (
        "simulate",
        "--player=my_bots:first",
        "--games=5",
        "--max-turns=40",
        "--format=json",
    )
    here, there = (json.loads(run(*arguments, "--jobs", jobs).out) for jobs in "12")
    assert here["uses"] == there["uses"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("stron", "Did you mean 'strong'?"),
        ("my_bot:first", "no Python module 'my_bot'"),
        ("my_bots:frist", "Did you mean 'first'?"),
        ("my_bots:clumsy", "raised ZeroDivisionError: division by zero. See my_bots.py:5"),
        ("my_bots:rude", "gave a move that cannot be played: must-act"),
        ("my_bots:mute", "mute returned None"),
    ],
)
def test_a_player_that_cannot_play_is_an_error(bots, name, words):
    done = run("simulate", "--player", name)
    assert done.status == 2
    assert words in done.err


@pytest.mark.parametrize("pack", ["quick", "./rules/quick.yaml"])
def test_saved_games_are_scenarios_that_pass(project, pack):
    project.pack("quick", "change: {settings: {prestige-to-win: 3}}")
    mine = project.write("out/games/game-2.duel", "scenario: Mine\n  then game goes on\n")
    done = run("simulate", "--rules", pack, "--games=3", "--save-games=out/games")
    assert "3 games are saved" in done.err
    assert mine.read_text().startswith("scenario: Mine")
    assert [outcome.status for outcome in duel_dsl.check("out/games")] == ["passed"] * 4
    assert "wins by" in (project.folder / "out/games/game-1.duel").read_text()


def test_each_of_several_players_has_a_count_of_wins():
    done = run("simulate", "--rules=splendor", "--players=3", "--games=30", "--format=json")
    report = json.loads(done.out)
    assert list(report["wins"]) == ["first", "second", "third"]
    assert sum(report["wins"].values()) == sum(report["wins_of"].values())
    assert sum(report["wins"].values()) + report["shared_wins"] == 30


@pytest.mark.parametrize(
    "options", [["--rules=house/sealed-bid"], ["--rules=splendor", "--players=3"]]
)
def test_a_saved_game_has_the_right_winner_whoever_started(project, options):
    run("simulate", *options, "--games=4", "--save-games=.")
    assert [outcome.status for outcome in duel_dsl.check(".")] == ["passed"] * 4


def test_a_saved_game_says_where_the_player_sat(project):
    project.pack("quick", "change: {settings: {prestige-to-win: 8}}")
    sides = ("--player=greedy", "--opponent=random")
    done = run("simulate", "--rules=quick", *sides, "--games=6", "--save-games=.", "--format=json")
    texts = [file.read_text() for file in project.folder.glob("game-*.duel")]
    seats = ["--player has seat 1" in text for text in texts]
    won = [("then player wins" in text) == ("--player has seat 1" in text) for text in texts]
    assert set(seats) == {True, False}
    assert sum(won) == json.loads(done.out)["wins_of"]["player"] > 3
