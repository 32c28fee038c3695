"""Named positions."""

import pytest
from support.scenarios import run_paths

from duel_dsl import limits

SHARED = """
players: Ada, Ben

position: three reds
  given board has red at a1 b1 c1
  and Ben has 2 gold

position: The rich player
  given position three reds
  and player has 3 white, 1 gold
"""


def run(project, text, shared=SHARED):
    project.write("common/shared.duel", shared)
    return run_paths(
        [project.write("rules-tests/a.duel", "positions: ../common/shared.duel\n" + text)]
    )


def test_a_position_is_a_given_that_the_scenario_can_override(project):
    (outcome,) = run(
        project,
        """players: Ben, Ada
        background:
          given player has 1 white, 1 pearl
        scenario: x
          given position rich player
          and board has blue at c1
          then player has only 3 white, 1 gold, 1 pearl
          and Ada has 2 gold
          and board has red at a1 b1, blue at c1
        """,
    )
    assert (outcome.status, outcome.message) == ("passed", "")


def test_a_file_of_positions_is_no_scenario_and_no_fault(project):
    run(project, "scenario: x\n then game goes on")
    assert [outcome.title for outcome in run_paths(["."])] == ["x"]
    assert [outcome.status for outcome in run_paths(["common"])] == ["error"]


def test_a_position_is_not_found_by_being_run_alongside(project):
    project.write("a.duel", SHARED)
    project.write("b.duel", "scenario: x\n given position three reds\n then game goes on")
    (outcome,) = run_paths(["."])
    assert (outcome.status, outcome.line) == ("error", 2)
    assert "positions: FILE" in outcome.message


def chain(length, copies):
    names = "".join(
        f"position: p{n}\n" + f" given position p{n + 1}\n" * copies for n in range(length)
    )
    return f"{names}position: p{length}\n given seed 1\n"


@pytest.mark.parametrize(
    ("givens", "shared", "cause"),
    [
        ("position three red", SHARED, "Did you mean 'three reds'?"),
        ("position p", "position: p\n given player has 1 rde", "Unknown word 'rde'"),
        ("position p", "position: p\n given position q\nposition: q\n given position p", "p → q → p"),
        ("position p", "position: p\n given position q\n and position r\n"
         "position: q\n given seed 1\nposition: r\n given seed 2", "disagrees"),
        ("position p0", chain(40, 1), str(limits.NESTING)),
        ("position p0", chain(25, 2), str(limits.POSITION_GIVENS)),
    ],
    ids=["misspelt", "typo inside", "circle", "side by side", "deep", "wide"],
)  # fmt: skip
def test_a_fault_in_a_position_is_blamed_on_the_line_that_names_it(project, givens, shared, cause):
    (outcome,) = run(project, f"scenario: x\n given {givens}\n then game goes on", shared)
    assert (outcome.status, outcome.line) == ("error", 3)
    assert cause in outcome.message


def test_two_positions_of_one_name_are_an_error(project):
    (outcome,) = run(
        project,
        "position: three reds\n given seed 1\nscenario: x\n given position three reds\n then game goes on",
    )
    assert outcome.status == "error"
    assert "have a position called 'three reds'" in outcome.message


def test_a_file_of_positions_that_is_missing_is_an_error(project):
    project.write(
        "a.duel", "positions: gone.duel\nscenario: x\n given position p\n then game goes on"
    )
    (outcome,) = run_paths(["a.duel"])
    assert (outcome.status, outcome.line) == ("error", 1)
    assert "gone.duel" in outcome.message
