import json
from itertools import pairwise

import jsonschema
import pytest
from support.commands import run
from support.projects import REPOSITORY

SCHEMA = json.loads((REPOSITORY / "schemas/vectors.schema.json").read_text("utf-8"))


def exported(*arguments, status=0):
    done = run("export", *arguments)
    assert done.status == status, done.err
    document = json.loads(done.out)
    jsonschema.validate(document, SCHEMA)
    return document["scenarios"]


def test_a_vector_has_a_position_its_moves_a_move_its_draws_and_the_next_position(project):
    project.write(
        "scenarios/a.duel",
        """
        scenario: One red comes back
          given setting token-limit is 9
          and board has blue at a1
          and supply has 3 privileges
          when player replenishes drawing red
          and player takes line c3
          and opponent passes
          then move is refused because must-act
        """,
    )
    [scenario] = exported()
    assert (scenario["rules"], scenario["settings"]) == (["base"], {"token-limit": 9})
    fill, take, refused, last = scenario["vectors"]
    assert fill["position"]["grids"]["board"][0][0] == "blue"
    assert sorted(move["rule"] for move in fill["legal_moves"]) == ["replenish", "take-line"]
    assert fill["move"] == {"rule": "replenish", "choices": {}}
    # The spiral starts in the middle.
    assert len(fill["draws"]) == 24
    assert fill["next_position"]["grids"]["board"][2][2] == fill["draws"][0]
    assert fill["next_position"]["players"][1]["tokens"]["tokens"] == {"privilege": 1}

    assert take["position"] == fill["next_position"]
    assert take["move"] == {"rule": "take-line", "choices": {"cells": ["c3"]}}
    assert take["move"] in take["legal_moves"]
    assert take["next_position"]["players"][0]["tokens"]["tokens"] == {fill["draws"][0]: 1}

    assert (refused["legal"], refused["refused_by"], refused["player"]) == (False, ["must-act"], 1)
    assert refused["position"] == refused["next_position"] == last["position"]
    assert "move" not in last


def test_a_scenario_that_does_not_pass_is_left_out(project):
    project.write(
        "scenarios/a.duel",
        "scenario: Yes\n  then game goes on\nscenario: No\n  then player wins\n"
        "@skip\nscenario: Later\n  then player wins\n",
    )
    assert [scenario["title"] for scenario in exported(status=1)] == ["Yes"]
    assert "a.duel:4: this scenario is left out" in run("export", "-o", "out.json").err
    assert len(json.loads((project.folder / "out.json").read_text())["scenarios"]) == 1


def test_a_missing_path_is_an_error(project):
    assert exported("nowhere", status=2) == []


@pytest.mark.parametrize("file", ["base/reserving.duel", "house/spies.duel"])
def test_shipped_scenarios_fit_the_schema_and_their_vectors_join_up(file):
    scenarios = exported(str(REPOSITORY / "scenarios" / file))
    assert len(scenarios) > 3
    for scenario in scenarios:
        vectors = scenario["vectors"]
        for vector, following in pairwise(vectors):
            assert vector["next_position"] == following["position"]
            assert (vector["move"] in vector["legal_moves"]) or not vector["legal"]
