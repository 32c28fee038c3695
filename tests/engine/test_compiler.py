import io
import re
import tokenize
from dataclasses import replace

import pytest
from support.games import positions, shipped_rules
from support.projects import REPOSITORY

import duel_dsl
from duel_dsl.engine.compiler import expression_code
from duel_dsl.engine.compiler.assembler import source_of
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move
from duel_dsl.errors import LimitError

MANY_PACKS = "counterfeiters,house/smugglers,house/gems-first,house/no-hoarding"
COSTLY = "count(board, count(board, count(board, it.row == me.red) > 0) > 0) > 0"


@pytest.mark.parametrize("traced", [False, True])
def test_no_text_of_a_pack_is_in_the_generated_source(traced):
    source = source_of(shipped_rules(MANY_PACKS), traced)
    words = list(tokenize.generate_tokens(io.StringIO(source).readline))
    assert {word.string for word in words if word.type == tokenize.STRING} <= {"'little'"}
    assert not re.search(r"gold|amber|royal|hoard|forge|\bcells\b|board|gems", source)


def test_rules_that_differ_only_in_a_number_have_the_same_source(project):
    for name, most in (("one", 1), ("other", 2)):
        project.pack(name, f"actions.buy.require: {{poor: {{that: me.red < {most}}}}}")
    assert source_of(project.load("one")) == source_of(project.load("other"))


def test_the_shortcuts_change_no_game(monkeypatch):
    rules = shipped_rules(MANY_PACKS)
    with_shortcuts = source_of(rules)
    games = [game.copy() for game in positions(rules, 0)]
    monkeypatch.setattr(expression_code, "SHORTCUTS", {})
    plain_rules = replace(rules, fingerprint=b"")
    assert source_of(plain_rules) != with_shortcuts
    for game, plain in zip(games, positions(plain_rules, 0), strict=True):
        assert plain.snapshot() == game.snapshot()
        assert plain.count_moves() == game.count_moves()


def test_every_word_of_the_vocabulary_does_what_the_manual_says():
    outcomes = duel_dsl.check(REPOSITORY / "tests/fixtures/every-word/scenarios")
    assert len(outcomes) > 40
    assert [outcome for outcome in outcomes if outcome.status != "passed"] == []


def test_triggers_that_set_each_other_off_are_named_and_the_position_stays(project):
    project.pack(
        "loop",
        """
        procedures:
          ping: {}
          pong: {}
        triggers:
          start: {event: take-line, do: {go: {call: ping}}}
          there: {event: ping, do: {go: {call: pong}}}
          back: {event: pong, do: {go: {call: ping}}}
        """,
    )
    game = Game.new(project.load("loop"))
    before = game.copy()
    with pytest.raises(LimitError, match="steps in one resolution") as caught:
        game.play(game.moves(Move("take-line", {}))[0])
    assert re.search(r"there \(\S+loop.yaml:9\)", str(caught.value))
    assert re.search(r"back \(\S+loop.yaml:10\)", str(caught.value))
    assert game == before


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        (
            "setup: {spin: {repeat: 1000, do: {inner: {repeat: 1000, shuffle: royal-deck}}}}",
            "steps in one resolution",
        ),
        (
            f"setup: {{slow: {{repeat: 500, do: {{x: {{if: '{COSTLY}', deal: pyramid}}}}}}}}",
            "steps in one resolution",
        ),
        (
            "remove: {actions.take-line.require: [line-shape]}\n"
            f"actions.take-line.require: {{slow: {{that: 'longest-line(cells) > 0 or {COSTLY}'}}}}",
            "moves on offer",
        ),
        ("change: {phases: {main: {while: false}}}", "steps in one resolution"),
        ("remove: {actions.take-line.require: [line-length, line-shape]}", "moves on offer"),
        (
            "counters: {n: {of: game, starts: 2}}\nsetup: {grow: {repeat: 99, set: game.n, to: game.n * game.n}}",
            "numbers",
        ),
    ],
)
def test_rules_that_run_away_meet_a_named_limit(project, body, limit):
    project.pack("wild", body)
    with pytest.raises(LimitError, match=f"limit on {limit}"):
        Game.new(project.load("wild")).count_moves()


def test_a_step_that_repeats_too_often_is_named(project):
    project.pack("generous", "change: {settings: {starting-privileges: 100000}}")
    with pytest.raises(LimitError, match=r"head-start \(\S+setup.yaml"):
        Game.new(project.load("generous"))


def test_each_move_spends_one_use_of_the_first_exception_that_has_one_left(project):
    exceptions = "".join(f"  pair-{n}: {{that: size(cells) == 2, uses: 1}}\n" for n in range(2))
    never = "".join(f"  never-{n}: {{that: false, uses: 1}}\n" for n in range(150))
    project.pack("pairs", f"actions.use-privilege.require.too-many.unless:\n{never}{exceptions}")
    scenario = """
        rules: pairs
        scenario: Two pairs and no third
          given board has red at a1 a2 a3 a4, blue at b1 b2
          and player has 3 privileges
          when use privilege on a1 a2
          and use privilege on a3 a4
          then player cannot use privilege on b1 b2 because too-many
        """
    assert [
        outcome.status for outcome in duel_dsl.check(project.write("pairs.duel", scenario))
    ] == ["passed"]


UNUSUAL = {
    "a move does not count as made when its own exceptions are spent": (
        "actions.replenish.require.turn-order.unless: {once-more: {that: true, uses: 1}}\n"
        "actions: {clear: {phase: main, optional: true, do: {all: {move: board, to: bag}}}}",
        """
        when replenish
        and clear
        and replenish
        and clear
        then player cannot replenish because turn-order
        """,
    ),
    "an exchange whose uses come to less than none does not serve": (
        "change: {exchanges: {gold: {uses: me.crowns - 1}}}",
        """
        given card ruby is level 1 costing 1 red
        and pyramid shows ruby
        and player has 1 gold
        then player cannot buy ruby because cannot-afford
        """,
    ),
    "tokens are found in a list of tokens": (
        "quantities: {matched: {is: 'if me.tokens in [2 red, 3 blue] then 1 else 0'}}",
        """
        given player has 2 red
        then player has 1 matched
        and opponent has 0 matched
        """,
    ),
    "nothing is no option of a choice": (
        """
        actions:
          peek: {says: 'peek {card}', phase: main, choose: {card: {one-of: '[top(deck-1), top(deck-2)]'}}}
          spy: {says: 'spy {card}', phase: main, choose: {card: {one-of: '[top(deck-1)]'}}}
          name: {says: 'name {kinds}', phase: main, choose: {kinds: {some-of: '[a1.kind, a2.kind]'}}}
          guess: {says: 'guess {n}', phase: main, choose: {n: {one-of: '[-1, 1]'}}}
        """,
        """
        given deck 1 is empty
        and board has red at a1
        then player has 1 way to peek
        and player cannot spy because bad-choice
        and player has 1 way to name
        and player has 2 ways to guess
        """,
    ),
}


def check_one(project, pack, steps):
    project.pack("odd", pack)
    (outcome,) = duel_dsl.check(project.write("odd.duel", f"rules: odd\nscenario: Odd\n{steps}"))
    return outcome


@pytest.mark.parametrize(("pack", "steps"), UNUSUAL.values(), ids=UNUSUAL)
def test_unusual_packs_mean_what_they_say(project, pack, steps):
    outcome = check_one(project, pack, steps)
    assert (outcome.status, outcome.message) == ("passed", "")


def test_a_marker_cannot_be_named_as_a_draw(project):
    pack = "actions: {drop: {phase: main, do: {one: {draw: 1, from: me, to: bag}}}}"
    steps = (
        "given player has 1 red, 1 privilege\nwhen drop drawing privilege\nthen player has 1 red"
    )
    assert (
        check_one(project, pack, steps).message
        == "There is no privilege left to draw when draw 1 is made."
    )


def test_a_total_cannot_be_given_where_no_row_counts_toward_it(project):
    steps = "given player has 3 prestige\nthen player has 3 prestige"
    outcome = check_one(project, "change: {places: {owned: {active: false}}}", steps)
    assert outcome.message == "No card can supply this: the rules have no row with 'active: true'."


def test_a_discount_below_zero_that_does_not_apply_hides_no_card(project):
    project.pack(
        "cursed",
        """
        cards: {curse: {type: jewel, level: 1, colour: white, prestige: -2}}
        modifiers: {fame: {modify: {price: {if: card.level == 3, minus: me.colour-prestige}}}}
        """,
    )
    scenario = """
        rules: cursed
        scenario: The curse makes only level 3 dearer
          given player owns curse
          and pyramid shows black-1-crown
          and player has 3 white
          then player has 1 way to buy
        """
    assert [
        outcome.status for outcome in duel_dsl.check(project.write("cursed.duel", scenario))
    ] == ["passed"]
