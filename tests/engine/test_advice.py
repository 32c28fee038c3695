"""What is said when rules meet a limit or a mistake leads to the fix."""

import re
import tracemalloc

import pytest
from support.commands import run

import duel_dsl
from duel_dsl import text
from duel_dsl.diagnostics import Location
from duel_dsl.engine.game import Game
from duel_dsl.engine.runtime import memo
from duel_dsl.engine.runtime.handfuls import handfuls
from duel_dsl.errors import LimitError

MANY_KINDS = "tokens:\n" + "".join(f"  t{n}: {{count: 4, home: supply}}\n" for n in range(20))
RICH = MANY_KINDS + "setup: {rich: {move: supply, from: supply, to: me}}\n"


def action(choices):
    slots = " and ".join(f"{{{id}}}" for id in re.findall(r"(\w+): \{", choices))
    return f"actions: {{try: {{phase: main, says: 'try {slots}', choose: {{{choices}}}}}}}\n"


TOO_MANY = {
    "sets": (action("a: {some-of: board}"), "'some-of'"),
    "orders": (action("a: {order-of: pyramid}"), "'order-of'"),
    "handfuls": (RICH + action("a: {tokens-from: me.tokens}"), "'tokens-from'"),
    "payments": (
        RICH
        + "exchanges: {free: {spend: 0 red, covers: 1, of: kinds}}\n"
        + action("a: {pay: me.tokens}"),
        "ways to pay",
    ),
    "choices": (action(", ".join(f"{id}: {{one-of: board}}" for id in "abcd")), "multiply"),
}


@pytest.mark.slow
@pytest.mark.parametrize(("body", "advice"), TOO_MANY.values(), ids=TOO_MANY)
def test_too_many_moves_names_the_move_and_the_cause(project, body, advice):
    project.pack("mine", body)
    with pytest.raises(LimitError, match=r"'try' \(rules/mine.yaml:\d+\)") as caught:
        Game.new(project.load("mine")).moves()
    assert advice in str(caught.value)
    assert ("'some-of'" in str(caught.value)) == (advice == "'some-of'")


@pytest.mark.parametrize(
    "test", ["me.red < {}", "size(cells) < {}", "all(cells, it.row < me.red + {})"]
)
def test_hundreds_of_requirements_side_by_side_are_no_nesting(project, test):
    lines = [f"  r{n}: {{that: '{test.format(n + 6)}'}}\n" for n in range(300)]
    project.pack("mine", "actions.take-line.require:\n" + "".join(lines))
    assert Game.new(project.load("mine")).moves() == Game.new(project.load("base")).moves()


def test_the_handfuls_that_are_remembered_take_bounded_memory(monkeypatch):
    monkeypatch.setattr(memo, "BYTES_REMEMBERED", 500_000)
    tracemalloc.start()
    # Kept for ever, these would take over 6 MB.
    for kinds in range(2, 50):
        assert len(handfuls([1] * kinds, 2, 2)) == kinds * (kinds - 1) // 2
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2_000_000


MISTAKES = {
    "setup: {x: {move: 'board[1]', to: me}}": (
        "first(board)",
        "setup: {x: {move: first(board), to: me}}",
    ),
    "modifiers: {m: {modify: {opponent.token-limit: {minus: 1}}}}": (
        "if: me != starter",
        "modifiers: {m: {if: me != starter, modify: {token-limit: {minus: 1}}}}",
    ),
    "abilities.steal.modify: {opponent.token-limit: {minus: 1}}": (
        "if: opponent has steal",
        "modifiers: {m: {if: opponent has steal, modify: {token-limit: {minus: 1}}}}",
    ),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_following_the_advice_mends_the_pack(project, mistake):
    advice, mended = MISTAKES[mistake]
    project.pack("mine", mistake)
    (fault,) = project.faults("mine")
    assert advice in fault
    project.pack("mine", mended)
    assert project.load("mine").warnings == ()


def outcome_of(project, scenario):
    (outcome,) = duel_dsl.check(project.write("a.duel", scenario))
    return outcome


def test_a_power_that_was_used_this_turn_says_so(project):
    scenario = """
        rules: counterfeiters
        scenario: Twice
          given player owns forger-steal, forger-turn
          and player has 3 glassware, 3 privileges
          and opponent has 2 pearls
          and board has red at a1
          when take line a1
          and use forger-steal
          and steal pearl
          and use forger-steal
          then player has 2 pearls
        """
    project.write("a.duel", scenario)
    assert "forger-steal has already been used this turn" in run("check", "a.duel").out


def test_a_kind_named_twice_in_a_set_is_an_error(project):
    project.pack("grab", action("a: {some-of: 'gem where bag[it] > 0'}"))
    outcome = outcome_of(project, "rules: grab\nscenario: Twice\n then player cannot try red, red")
    assert (outcome.status, outcome.message) == ("error", "'red' is named twice.")


def test_a_token_whose_name_is_a_noun_takes_a_plural(project):
    scenario = (
        "scenario: Two\n given board has pearl at a1 b1\n when take line a1 b1\n then bag is empty"
    )
    project.write("a.duel", scenario)
    assert "gains 2 pearls" in run("check", "a.duel").out


def test_other_forms_of_a_word_that_no_sentence_has_are_warned_of(project):
    project.pack("mine", "words: {has: [carries], pearl: [perle], buy: [bought], ox: [oxen]}")
    warnings = re.findall(r"Warning: No sentence has the word '(\w+)'", run("validate", "mine").out)
    assert warnings == ["ox"]


def test_a_shipped_file_is_named_without_the_folder_it_is_installed_in():
    location = Location(f"{text.INSTALLED_FILES}/rules/base/turn.yaml", 7)
    assert text.shown_location(location) == "duel-dsl/rules/base/turn.yaml:7"
