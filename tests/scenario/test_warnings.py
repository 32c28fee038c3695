"""Scenarios that pass for the wrong reason, and those that a Cucumber user writes."""

from pathlib import Path

import pytest
from support.commands import run
from support.scenarios import run_paths, run_text

ACCEPTANCE = Path(__file__).parent / "cases/acceptance"
MISLEADING = ACCEPTANCE / "must-warn/misleading.duel"
WAITING = """scenario: A discard is no extra turn
  given board has red at a1
  and player has 4 white, 4 blue, 2 green
  when take line a1
  then player is to play"""


def codes(text):
    (outcome,) = run_text(text)
    assert outcome.status == "passed"
    return [warning.code for warning in outcome.warnings]


def test_each_misleading_scenario_passes_with_a_warning_and_fails_when_strict():
    lines = MISLEADING.read_text("utf-8").split("\n")
    marked = [number for number, line in enumerate(lines, 1) if "# here" in line]
    # The last is marked "here, or on the given".
    marked[-1] -= 2
    found = [
        (outcome.status, [warning.line for warning in outcome.warnings])
        for outcome in run_paths([MISLEADING])
    ]
    assert found == [("passed", [line]) for line in marked]
    assert [outcome.status for outcome in run_paths([MISLEADING], strict=True)] == ["failed"] * 9


def test_a_warning_is_silenced_on_its_line_by_its_own_code():
    assert codes(WAITING) == codes(f"{WAITING}  # allow: partial-list") == ["question-waits"]
    assert codes(f"{WAITING}  # allow: question-waits") == []


def test_a_comma_in_a_number_is_warned_of():
    text = "scenario: x\n given setting royal-crowns is 1,000\n then game goes on"
    assert codes(text) == ["comma-in-number"]


@pytest.mark.parametrize("heading", ["background:", "position: p"])
def test_a_tag_that_would_choose_nothing_is_warned_of(heading):
    assert codes(f"@slow\n{heading}\n given player has 1 red\nscenario: x\n then game goes on")


@pytest.mark.parametrize("folder", ["base", "counterfeiters"])
def test_warnings_are_rare_on_sound_work(folder):
    files = [file for file in (ACCEPTANCE / folder).iterdir() if file.stem != "recorded-games"]
    outcomes = run_paths(files)
    assert sum(bool(outcome.warnings) for outcome in outcomes) <= len(outcomes) / 10


@pytest.mark.parametrize(
    ("file", "tag", "passed"),
    [
        ("example-and-star", "", 1),
        ("feature-tag", "ruling", 2),
        ("hash-in-tag", "slow", 1),
        ("hash-in-tag", "issue#12", 1),
        ("outline", "", 4),
        ("outline", "greedy", 2),
    ],
)
def test_the_habits_of_cucumber_work(project, file, tag, passed):
    status, out, _ = run("check", "--strict", "--tag", tag, f"{ACCEPTANCE}/habits/{file}.duel")
    assert (status, out.partition(" in ")[0]) == (0, f"{passed} passed")


@pytest.mark.parametrize(
    "step", ["gvien player has 1 red", "player has 1 red", "take line a1", "Thn player wins"]
)
def test_a_mistyped_step_under_a_title_is_not_free_text(step):
    (outcome,) = run_text(f"scenario: x\n  {step}\n  then game goes on")
    assert (outcome.status, outcome.line) == ("error", 2)
