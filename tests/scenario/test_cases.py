"""The language, by example: files that must pass, must fail or must be errors."""

import re
from pathlib import Path

import pytest
from support.scenarios import run_paths, run_text

from duel_dsl.messages import render

CASES = Path(__file__).parent / "cases"

ACCEPTANCE_ERRORS = {
    "ambiguous-move": (4, "reserve grey-3 with gold at a1; reserve grey-3 with gold at e5"),
    "bare-plural": (3, "'privileges' has no count"),
    "card-twice": (3, "grey-3 cannot be in two places"),
    "change-before-when": (2, "no 'when' comes before it"),
    "count-twice": (3, "disagrees with line 2"),
    "crooked-range": (2, "a1-b3 is not straight"),
    "empty-cell": (6, "column 'n' is empty"),
    "error-under-fails": (3, "Unknown word 'rde'. Did you mean 'red'?"),
    "givens-disagree": (3, "this is 6"),
    "impossible-draw": (3, "no blue"),
    "late-given": (4, "Every given comes before"),
    "missing-column": (2, "no column 'n'"),
    "missing-count": (3, "'blue' has no count"),
    "misspelt-keyword": (3, "'wehn'. Did you mean 'when'?"),
    "new-game-and-more": (3, "Only 'seed' and 'setting' go with 'new game'"),
    "no-rows": (3, "no rows"),
    "no-scenario": (1, "no scenario"),
    "no-then": (3, "ends with a 'then'"),
    "short-row": (4, "5 cells, and this has 4"),
    "too-many-tokens": (3, "only 4 red"),
    "unknown-card": (3, "'red-1-crwon'. Did you mean 'red-1-crown'?"),
    "unknown-cell": (2, "Unknown cell 'f1'"),
    "unknown-kind": (2, "'glassware'"),
    "unknown-pack": (1, "'counterfeitres'. Did you mean 'counterfeiters'?"),
    "unknown-rule": (2, "'bag-emty'. Did you mean 'bag-empty'?"),
    "unused-column": (4, "'blue' is unused"),
}


def files_in(*folders):
    files = [file for folder in folders for file in sorted((CASES / folder).glob("*.duel"))]
    return pytest.mark.parametrize(
        "file", files, ids=lambda file: f"{file.parent.name}/{file.stem}"
    )


def verdicts(file):
    return [
        (outcome.status, outcome.name, outcome.line, outcome.message)
        for outcome in run_paths([file])
    ]


@files_in("passing", "acceptance/base", "acceptance/counterfeiters")
def test_every_scenario_passes(file):
    assert [verdict for verdict in verdicts(file) if verdict[0] != "passed"] == []


@files_in("acceptance/must-fail")
def test_every_false_claim_fails(file):
    assert [verdict[0] for verdict in verdicts(file)] == ["failed"] * 37


@files_in("acceptance/must-error")
def test_a_faulty_file_is_an_error_with_its_line_and_cause(file):
    ((status, _, line, message),) = verdicts(file)
    expected_line, cause = ACCEPTANCE_ERRORS[file.stem]
    assert (status, line) == ("error", expected_line)
    assert cause in message


@files_in("failing", "errors")
def test_each_scenario_goes_wrong_as_the_comment_on_its_line_says(file):
    lines = file.read_text("utf-8").split("\n")
    expected = "failed" if file.parent.name == "failing" else "error"
    surprises = []
    for outcome in run_paths([file]):
        comment = lines[outcome.line - 1].partition("  # ")[2]
        if outcome.status != expected or not comment or comment not in render(outcome.problems[0]):
            surprises.append((outcome.name, outcome.status, outcome.line, outcome.message))
    assert surprises == []


def test_every_example_in_the_language_reference_passes():
    page = (Path(__file__).parents[2] / "docs/language.md").read_text("utf-8")
    examples = re.findall(r"```duel\n(.*?)```", page, re.DOTALL)
    outcomes = [outcome for example in examples for outcome in run_text(example)]
    assert len(outcomes) > 10
    assert [
        (outcome.title, outcome.message) for outcome in outcomes if outcome.status != "passed"
    ] == []
