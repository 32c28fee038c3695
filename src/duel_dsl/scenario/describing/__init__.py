"""Games → scenarios: the way back from positions and moves to sentences that rebuild and check them.

A sentence here has no keyword before it, and the rows of a grid follow it on lines of their own.
"""

from duel_dsl.scenario.describing.changes import (
    describe_changes,
    describe_move,
    describe_standing,
    describe_triggers,
)
from duel_dsl.scenario.describing.position import (
    Indescribable,
    describe_position,
    names_from,
    same_position,
)
from duel_dsl.scenario.describing.text import Sentence, scenario_text, step_lines

__all__ = [
    "Indescribable",
    "Sentence",
    "describe_changes",
    "describe_move",
    "describe_position",
    "describe_standing",
    "describe_triggers",
    "names_from",
    "same_position",
    "scenario_text",
    "step_lines",
]
