"""The runner, as other tools use it."""

import pickle
import random

import pytest
from support.games import shipped_rules
from support.scenarios import run_text, session_from

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Spot
from duel_dsl.errors import ScenarioError, SentenceError
from duel_dsl.language.facts import MovePhrase, Play
from duel_dsl.language.reader import reader_for
from duel_dsl.messages import render
from duel_dsl.scenario.collect.suite import cases_in_text
from duel_dsl.scenario.runner import Runner
from duel_dsl.scenario.session import Session
from duel_dsl.scenario.then.scene import Refused

THREE_REDS = """scenario: x
  given board has red at a1 b1 c1, blue at e5
  and player has 15 prestige
  when take line a1-c1
  then opponent gains 1 privilege
  and game goes on
  when take line e5
  then opponent has 1 blue
"""


def test_a_session_plays_and_checks_sentences():
    session = session_from(
        shipped_rules("base"),
        "given board has red at a1 b1 c1\nand Ben has 1 gold",
        players="Ada, Ben",
    )
    refused = session.when("take line a1 c1")
    assert isinstance(refused, Refused)
    assert [broken.rule for broken in refused.violations] == ["line-shape"]
    assert session.when("Ada takes line a1-c1").move == Move(
        "take-line", {"cells": ("a1", "b1", "c1")}
    )
    assert session.then("greedy-take applies") == []
    assert session.then("board\n" + ". . . . .\n" * 5) == []
    stated = ["Ada has 3 red", "Ben gains privilege", "board is empty"]
    beside = [session.reader.read("then", text) for text in stated]
    assert session.then("nothing else changes", list(beside)) == []
    assert [render(each) for each in session.then("Ben has 2 gold")] == ["expected 2 gold, found 1"]


def test_a_sentence_at_fault_changes_nothing():
    session = session_from(shipped_rules("base"), "given board has red at a1 b1")
    before = session.game.copy()
    with pytest.raises(SentenceError, match="ambiguous"):
        session.when("take line")
    with pytest.raises(SentenceError, match="draws nothing"):
        session.when("take line a1 drawing red")
    with pytest.raises(SentenceError, match="no 'when' comes before it"):
        session.then("player gains no red")
    assert session.game == before


def test_a_fault_in_the_givens_has_its_line():
    with pytest.raises(ScenarioError) as caught:
        session_from(shipped_rules("base"), "given seed 1\nand player has 5 red")
    assert caught.value.diagnostic.line == 4


def test_a_copy_goes_its_own_way():
    session = session_from(shipped_rules("base"), "given board has red at a1 b1")
    other = session.copy()
    other.when("take line a1")
    assert (session.then("player has no red"), other.then("player gains 1 red")) == ([], [])


def test_a_session_can_start_from_any_line_of_a_scenario():
    (case,) = cases_in_text(THREE_REDS)
    assert Runner().session_at(case, 3).then("player has no red") == []
    assert Runner().session_at(case, 5).then("player gains 3 red") == []
    assert Runner().session_at(case, 7).then("player gains no red") == []


def test_a_case_runs_under_other_rules():
    (case,) = cases_in_text(THREE_REDS)
    assert Runner().run(case).status == "passed"
    short = Runner().run(case, rules=shipped_rules("house/short-game"))
    assert (short.status, short.line) == ("failed", 6)


def test_a_recording_has_every_step_and_can_be_pickled():
    (outcome,) = pickle.loads(pickle.dumps(run_text(THREE_REDS, record=True)))
    start, take, *_, last = frames = outcome.recording.records
    assert [frame.step.line for frame in frames[1:]] == [4, 5, 6, 7, 8]
    assert (start.snapshot.cells["board"][0], take.snapshot.cells["board"][0]) == ("red", None)
    assert [
        note.site.id for note in take.trace if note.site.kind == "trigger" and note.applied
    ] == ["greedy-take"]
    assert last.snapshot.tokens[Spot("tokens", 1)] == {"blue": 1, "privilege": 1}


def test_every_false_then_of_a_run_is_reported_and_nothing_after_it():
    (outcome,) = run_text(
        "scenario: x\nthen player wins\nand game goes on\nand bag is empty\nwhen pass\nthen player wins"
    )
    assert [problem.line for problem in outcome.problems] == [2, 4]


def test_seeds_expose_luck_and_leave_a_stated_seed_alone():
    lucky = "scenario: {}\n given bag has only 1 red, 1 blue\n{} when replenish\n then board has {} at c3\n"
    unseeded = "".join(lucky.format(kind, "", kind) for kind in ("red", "blue"))
    seeded = "".join(lucky.format(kind, " and seed 0\n", kind) for kind in ("red", "blue"))
    assert sorted(outcome.status for outcome in run_text(unseeded)) == ["failed", "passed"]
    assert [outcome.status for outcome in run_text(unseeded, seeds=30)] == ["failed", "failed"]
    assert sorted(outcome.status for outcome in run_text(seeded, seeds=30)) == ["failed", "passed"]


def test_a_move_that_loses_a_token_is_an_error(monkeypatch):
    censuses = iter(range(10))
    monkeypatch.setattr(Game, "census", lambda _: next(censuses))
    (outcome,) = run_text(THREE_REDS)
    assert (outcome.status, outcome.line) == ("error", 4)
    assert "made or lost" in outcome.message


@pytest.mark.parametrize(
    "packs", [("base",), ("counterfeiters", "house/smugglers", "house/big-board")]
)
def test_a_printed_move_reads_back_as_itself(packs):
    chance, ruleset = random.Random(1), shipped_rules(",".join(packs))
    for seed in range(4):
        session = Session(Game.new(ruleset, seed), reader_for(ruleset))
        while (player := session.game.player) is not None:
            move = session.game.random_move(chance)
            assert (
                move in session.reader.read("when", session.reader.printer.move(move)).move.readings
            )
            played = session.when(
                session.reader.printer.sentence(Play(player, MovePhrase.of(move)))
            )
            assert (played.player, played.move) == (player, move)
