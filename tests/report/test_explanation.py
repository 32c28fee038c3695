"""What `explain` tells of a scenario, and how it draws any pack's position."""

import re

import pytest
from support.projects import REPOSITORY
from support.terminals import piped

from duel_dsl.report.terminal.explanation import explanation
from duel_dsl.report.terminal.palette import PLAIN, Palette
from duel_dsl.scenario.collect.suite import cases_in_text
from duel_dsl.scenario.runner import Runner
from duel_dsl.scenario.walkthrough import walk

NOUGHTS = REPOSITORY / "tests/fixtures/noughts-and-crosses/a.duel"


def explained(steps, rules="base", palette=PLAIN, file="a.duel", **options):
    (case,) = cases_in_text(f"rules: {rules}\nscenario: A\n{steps}", str(file))
    return "\n".join(explanation(walk(case, Runner()), palette, **options))


def told(text):
    """The label of each rule, by its id."""
    return {
        id: label
        for label, id in re.findall(
            r"^ {8}(\w+) +.*\n {17}([\w.-]+), \S+\.yaml:\d+", text, re.MULTILINE
        )
    }


def test_each_rule_is_told_in_its_own_words_with_the_line_that_declares_it():
    text = explained(
        "given board has red at a1 a2 a3\nwhen take line a1-a3\nthen opponent gains 1 privilege"
    )
    sentence, file, line = re.search(r"applied  (.*)\n +greedy-take, (\S+):(\d+)", text).groups()
    assert sentence == "Three of a kind, or two pearls, give the opponent a privilege."
    assert (REPOSITORY / file).read_text("utf-8").split("\n")[
        int(line) - 1
    ].strip() == "greedy-take:"
    assert "changed  player gains 3 red\n                 opponent gains 1 privilege\n" in text


@pytest.mark.parametrize(("prestige", "label"), [(3, None), (19, "nearly"), (20, "applied")])
def test_a_victory_is_told_once_it_is_close(prestige, label):
    steps = f"given player has {prestige} prestige\nand board has red at a1\nwhen take line a1\nthen player has 1 red"
    assert told(explained(steps)).get("prestige") == label
    assert told(explained(steps, everything=True))["prestige"] == (label or "skipped")


def test_a_question_with_no_answer_nearly_applied():
    steps = "given pyramid shows red-2-steal\nand player has 3 blue, 4 black\nwhen buy red-2-steal\nthen game goes on"
    assert re.search(r"nearly +Choose the token to take from the opponent", explained(steps))


@pytest.mark.parametrize(
    "steps", ["when take line a1 c1\nthen it is refused", "then player cannot take line a1 c1"]
)
def test_a_refusal_is_told_with_every_rule_that_it_breaks(steps):
    text = explained(f"given board has gold at a1, red at c1\n{steps}")
    assert told(text) == {"line-shape": "broken", "not-takeable": "broken"}


def test_a_failure_is_marked_and_the_walk_stops_there():
    text = explained("then player has 1 red\nwhen replenish\nthen game goes on")
    assert "then player has 1 red  [false]" in text
    assert "expected 1 red, found 0" in text
    assert "replenish" not in text
    assert text.endswith("The scenario fails.")


def test_a_bigger_board_a_new_token_and_a_new_row_are_drawn():
    givens = (
        "given board has amber at f6\nand smuggler row shows smuggler-captain\nthen game goes on"
    )
    text = explained(givens, "house/big-board, house/smugglers")
    assert "        a      b      c      d      e      f\n" in text
    assert "     6  .      .      .      .      .      amber\n" in text
    assert "smuggler row  smuggler-captain  2 prestige, 1 crown; cost 2 amber, 1 pearl" in text
    assert "\x1b[38;2;224;123;26m●\x1b[0m amber" in explained(
        givens, "house/big-board, house/smugglers", Palette(True)
    )


def test_another_game_is_drawn():
    text = explained(
        "given board has nought at c1\nthen game goes on", "noughts-and-crosses", file=NOUGHTS
    )
    assert text.split("\n")[3:12] == [
        "  board",
        "        a       b       c",
        "     1  .       .       nought",
        "     2  .       .       .",
        "     3  .       .       .",
        "  stock     5 cross, 3 nought",
        "  player    no tokens",
        "  opponent  no tokens",
        "  Now player starts a turn.",
    ]


def test_the_words_of_a_pack_and_a_title_stay_text(project):
    project.pack("loud", 'change: {triggers: {greedy-take: {text: "[bold]<b>{{x}}"}}}')
    steps = "given board has red at a1\nwhen take line a1\nthen game goes on"
    project.write("a.duel", f"scenario: \x1b]0;x\x07 [red]\n{steps}")
    output = piped("explain", "a.duel", "--rules", "loud")
    assert "\x1b" not in output
    assert "\\x1b]0;x\\x07 [red]" in output
    assert "nearly   [bold]<b>{{x}}" in output


def test_the_line_picks_the_scenario_or_the_example(project):
    table = "then player has <n> red\nexamples:\n| n |\n| 0 |\n| 1 |\n"
    project.write("a.duel", f"scenario: One\nthen player has 2 gren\n\nscenario: Two\n{table}")
    assert "Did you mean 'green'?" in piped("explain", "a.duel:2", status=2)
    assert "Example: | 0 | on line 8" in piped("explain", "a.duel:5")
    assert "Example: | 1 | on line 9" in piped("explain", "a.duel:9", status=1)
    assert "a.duel:1  One\n  a.duel:4  Two\n" in piped("explain", "a.duel", status=2)
    assert "The nearest starts on line 4" in piped("explain", "a.duel:40", status=2)
    assert "Did you mean 'a.duel'?" in piped("explain", "b.duel:1", status=2)
