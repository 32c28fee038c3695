"""How a failure reads."""

import re
from textwrap import dedent

from support.scenarios import run_paths, run_text

from duel_dsl.report.terminal.failures import outcome_lines
from duel_dsl.report.terminal.palette import Palette


def told(text):
    """With the place of each rule cut down to its file's name."""
    (outcome,) = run_text(dedent(text).lstrip(), file="a.duel")
    return re.sub(r"   \S*/(\S+\.yaml):\d+", r"   \1", "\n".join(outcome_lines(outcome)))


def test_a_false_fact_shows_the_moves_and_the_rule_that_nearly_applied():
    assert told("""
        scenario: Two reds
          given board has red at a1 b1
          when take line a1 b1
          then opponent gains privilege
        """).split("\n") == [
        "a.duel:4: Two reds",
        "    4 |   then opponent gains privilege",
        "      |                       ^^^^^^^^^ expected +1 privilege, found no change (0)",
        "    3: player takes line a1 b1 → player gains 2 red",
        "       greedy-take did not apply: most-alike(taken) is 2, taken.pearl is 0   taking.yaml",
    ]


def test_a_wrong_board_is_drawn_beside_the_right_one():
    assert told("scenario: x\ngiven board has red at b1\nthen board has blue at b1").split("\n")[
        2:7
    ] == [
        "      |                        ^^ expected blue at b1, found red",
        "           expected                           found",
        "           a     b     c     d     e          a     b     c     d     e",
        "        1  .    [blue] .     .     .       1  .    [red]  .     .     .",
        "        2  .     .     .     .     .       2  .     .     .     .     .",
    ]


def test_a_refused_purchase_says_what_is_missing_and_what_could_be_bought():
    text = told("""
        scenario: x
          given pyramid shows red-1-point, red-1-crown
          and player has 1 white, 3 black
          when buy red-1-point
          then game goes on
        """)
    assert "refused because cannot-afford" in text
    assert "missing: 1 white, 3 blue" in text
    assert "player could instead: buy red-1-crown paying 3 black" in text


def test_a_refusal_shows_the_values_that_its_rule_saw():
    text = told("scenario: x\ngiven board has red at a1-d1\nthen player can take line a1-d1")
    assert "(size(cells) is 4, line-length is 3)   taking.yaml" in text


def test_a_missed_victory_shows_the_score():
    text = told(
        "scenario: x\ngiven player has 9 crowns\nand board has red at a1\nwhen take line a1\nthen player wins"
    )
    assert "crowns is not met: me.crowns is 9, crowns-to-win is 10   turn.yaml" in text


def test_an_example_shows_its_row_and_the_line_as_filled_in():
    text = told("scenario: x\nthen player has <n> red\nexamples:\n| n  |\n| 2  |")
    assert "2 | then player has 2 red" in text
    assert "5: for the example | 2 |" in text


def test_the_caret_stays_under_its_word_after_tabs_and_wide_letters():
    _, source, caret = told("players: 太郎, Tom\nscenario: x\n\tthen\t太郎 has 1 red").split("\n")
    assert caret.index("^") == source.index("1 red") + 2


def test_a_long_line_is_cut_down_around_the_fault():
    source = told(f"scenario: x\nthen board has {'nothing at a1, ' * 40}rde at b1").split("\n")[1]
    assert len(source) < 120
    assert source.endswith("rde at b1")


def test_a_fault_in_a_pack_shows_its_own_line(project):
    project.pack("mine", "change:\n  settings: {token-limt: 8}")
    (outcome,) = run_paths(
        [project.write("a.duel", "rules: mine\nscenario: x\n then game goes on")]
    )
    heading, fault, source = outcome_lines(outcome)
    assert heading == "a.duel:1: error: x"
    assert fault.startswith("  rules/mine.yaml:5: ")
    assert source.endswith("settings: {token-limt: 8}")


def test_escapes_come_only_from_the_palette():
    (outcome,) = run_text("scenario: \x1b[2J [red]x\u202e\nthen player has 1 \x1b]0;red\x07")
    text = re.sub(r"\x1b\[\d{1,2}m", "", "".join(outcome_lines(outcome, Palette(coloured=True))))
    assert text.isprintable()
    assert r"\x1b[2J [red]x\u202e" in text
