"""Positions and moves, written as scenarios, read back as the same."""

from __future__ import annotations

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.projects import REPOSITORY, Project
from support.scenarios import run_text, session_from

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Spot
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language.dialects.english import ENGLISH
from duel_dsl.language.facts import MovePhrase, NothingElse, Play
from duel_dsl.language.printer import Printer
from duel_dsl.language.reader import reader_for
from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario.collect.suite import cases_in_text
from duel_dsl.scenario.describe.changes import (
    describe_changes,
    describe_standing,
    describe_triggers,
)
from duel_dsl.scenario.describe.givens import Indescribable, describe_position, same_position
from duel_dsl.scenario.given.arrange import arrange
from duel_dsl.scenario.position import LivePosition
from duel_dsl.scenario.runner import Runner
from duel_dsl.scenario.script_reader import read_script
from duel_dsl.scenario.session import Session
from duel_dsl.workspace import Workspace

NOUGHTS = REPOSITORY / "tests/fixtures/noughts-and-crosses"
PACKS = [
    "base",
    "counterfeiters",
    "counterfeiters house/smugglers house/big-board house/late-refill",
    "house/no-hoarding house/stall-clock house/equal-turns house/stacking-turns house/handicap",
    "noughts-and-crosses",
]


@cache
def rules_named(packs: str) -> Ruleset:
    return Workspace().rules([PackName(name, NOUGHTS) for name in packs.split()])


def said(facts, game: Game) -> list[str]:
    return list(map(reader_for(game.rules).printer.sentence, facts))


def begin(givens: str, packs: str = "base") -> Session:
    return session_from(rules_named(packs), givens)


def rebuilt(game: Game, *, exact: bool) -> Game:
    printer = reader_for(game.rules).printer
    givens = printer.step_lines(
        printer.step("given", fact) for fact in describe_position(game, exact=exact)
    )
    return session_from(game.rules, "\n".join(givens)).game


def turn_starts(packs: str, seed: int) -> Iterator[Game]:
    game, chance = Game.new(rules_named(packs), seed), random.Random(seed)
    for _ in range(400):
        if game.result:
            return
        if game.turn_is_fresh:
            yield game.copy()
        game.play(game.random_move(chance))


def from_the_seat_to_play(game: Game) -> object:
    """Written apart from `same_position`, so that the two cannot share a blind spot."""
    snapshot = game.snapshot()
    places = {**snapshot.tokens, **snapshot.cards, **snapshot.counters}
    seats = {None: None, snapshot.turn: "mine", 1 - snapshot.turn: "theirs"}
    by_seat = {(id, seats[player]): held for (id, player), held in places.items()}
    for key, held in by_seat.items():
        if key[0] in game.rules.places and game.rules.places[key[0]].kind == "row":
            by_seat[key] = set(held)
    return by_seat, snapshot.cells, snapshot.fields, seats[snapshot.starter], game.count_moves()


@pytest.mark.parametrize("packs", PACKS)
@settings(max_examples=8, deadline=None)
@given(seed=st.integers(0, 2**32), data=st.data())
def test_any_start_of_a_turn_is_rebuilt_by_its_givens(
    packs: str, seed: int, data: st.DataObject
) -> None:
    positions = list(turn_starts(packs, seed))
    for game in (positions[data.draw(st.integers(0, len(positions) - 1))], positions[-1]):
        for exact in (False, True):
            assert from_the_seat_to_play(rebuilt(game, exact=exact)) == from_the_seat_to_play(game)


@pytest.mark.parametrize("packs", PACKS)
@settings(max_examples=3, deadline=None)
@given(seed=st.integers(0, 2**32))
def test_a_game_written_down_passes_under_another_seed_with_every_change_told(
    packs: str, seed: int
) -> None:
    game, chance = Game.new(rules_named(packs), seed), random.Random(seed)
    # Whoever is to play is the scenario's `player`.
    names = ("opponent", "player") if game.player else ("player", "opponent")
    printer, before = Printer(game.rules, ENGLISH, names), game.copy()
    steps = [("given", text) for text in (*said(describe_position(game), game), f"seed {seed + 1}")]
    while game.player is not None and (len(steps) < 600 or game.asking):
        player, move = game.player, game.random_move(chance)
        steps.append(printer.step("when", Play(player, MovePhrase.of(move), game.play(move))))
        facts = describe_standing(game)
        if not game.asking:
            facts += [*describe_changes(LivePosition(before), LivePosition(game)), NothingElse()]
            before = game.copy()
        steps += [printer.step("then", fact) for fact in facts]
    (outcome,) = run_text(printer.scenario("A game", steps), rules=game.rules)
    assert outcome.message == ""


@pytest.mark.parametrize(
    "file", sorted(REPOSITORY.glob("scenarios/*/*.duel"))[::3], ids=lambda file: file.stem
)
def test_the_positions_that_people_write_are_rebuilt(file: Path) -> None:
    runner = Runner()
    for case in cases_in_text(file.read_text(encoding="utf-8"), str(file))[::2]:
        game = arrange(read_script(case, runner.rules_of(case)))
        assert same_position(rebuilt(game, exact=False), game), case.title


@pytest.mark.parametrize(
    "givens",
    [
        [],
        [
            "board has blue at a1 a2, gold at e5",
            "player has 2 red, 2 privileges",
            "opponent started",
        ],
        [
            "player owns wild-2-point as green",
            "player has 12 prestige, 4 red prestige, 1 crown, 2 blue bonuses",
        ],
        ["bag is empty", "royal row is empty", "deck 3 has only grey-3"],
        ["pyramid shows grey-1", "deck 2 starts with grey-2, red-2-crown"],
        [
            "setting royal-crowns is 2, 4",
            "card gift is level 1 red costing 1 pearl with 2 crowns, steal",
        ],
    ],
)
def test_the_short_form_says_no_more_than_a_person_would(givens: list[str]) -> None:
    game = begin("\n".join(f"given {text}" for text in givens)).game
    assert sorted(said(describe_position(game), game)) == sorted(givens)


def test_the_exact_form_wins_over_a_background() -> None:
    game = begin("given player has 1 red").game
    background = (
        "background:\ngiven board has gold at a1\nand player has 2 blue\nand opponent owns grey-1\n"
    )
    steps = [("given", text) for text in said(describe_position(game, exact=True), game)]
    (case,) = cases_in_text(background + reader_for(game.rules).printer.scenario("Over it", steps))
    assert arrange(read_script(case, game.rules)).snapshot() == game.snapshot()


def test_positions_that_differ_in_one_thing_are_not_the_same() -> None:
    blank = begin("").game
    for text in (
        "opponent has 1 red",
        "player has 1 crown",
        "deck 1 starts with grey-1",
        "setting token-limit is 9",
    ):
        assert not same_position(begin(f"given {text}").game, blank), text


def test_the_middle_of_a_turn_and_the_end_of_the_game_have_no_givens() -> None:
    session = begin("given player has 20 prestige\nand board has red at a1")
    session.when("replenish drawing red")
    with pytest.raises(Indescribable, match="partway through a turn"):
        describe_position(session.game)
    session.when("take line a1")
    with pytest.raises(Indescribable, match="is over"):
        describe_position(session.game)


def test_a_step_put_off_until_the_next_turn_is_not_silently_dropped(project: Project) -> None:
    project.pack(
        "slower", "phases.handover.do:\n  later: {at: token-limit, draw: 1, from: bag, to: me}"
    )
    session = session_from(project.load("slower"), "given board has red at a1")
    session.when("take line a1")
    with pytest.raises(Indescribable, match="no sentence for"):
        describe_position(session.game)


def test_a_move_is_written_with_what_it_drew_in_the_order_drawn() -> None:
    session = begin("given bag has only 2 red, 1 gold")
    played = session.when("replenish drawing gold")
    assert (
        Printer(session.game.rules, ENGLISH, ("Ada", "Ben")).sentence(played.as_play())
        == "Ada replenishes drawing gold, 2 red"
    )
    assert session.game.snapshot().tokens[Spot("bag")] == {}


def test_changes_read_as_a_player_would_tell_them() -> None:
    session = begin(
        "given pyramid shows blue-1-crown\nand player has 3 green\nand deck 1 starts with grey-1"
    )
    before = session.game.copy()
    session.when("buy blue-1-crown")
    assert said(describe_changes(LivePosition(before), session.now), session.game) == [
        "player loses 3 green",
        "player gains 1 crown, 1 blue bonus",
        "pyramid shows grey-1",
        "player owns blue-1-crown",
    ]
    assert said(describe_standing(session.game), session.game) == ["opponent starts a turn"]


def test_a_trigger_that_nearly_fired_is_told_too() -> None:
    session = begin("given board has red at a1 a2")
    assert said(describe_triggers(session.when("take line a1 a2").trace), session.game) == [
        "greedy-take does not apply"
    ]


def test_a_scenario_is_laid_out_with_its_rules_and_grid() -> None:
    steps = [
        ("given", "board\ncross . .\n. nought .\n. . ."),
        ("when", "mark c3"),
        ("then", "a"),
        ("then", "b"),
    ]
    printer = reader_for(rules_named("noughts-and-crosses")).printer
    assert printer.scenario("Two\nlines", steps, ["one", "other"]).split("\n") == [
        "scenario: Two lines",
        "  rules: one, other",
        "  given board",
        "    cross   .       .",
        "    .       nought  .",
        "    .       .       .",
        "  when mark c3",
        "  then a",
        "  and b",
        "",
    ]
