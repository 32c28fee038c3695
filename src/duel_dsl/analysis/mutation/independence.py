"""Finds the steps whose order cannot matter, since no scenario could catch a swap of those.

It errs on the side of doubt: a step that does anything not listed here depends on every other.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from duel_dsl.ir import verbs
from duel_dsl.ir.nodes import Apply, CounterOf, Expr, FieldOf, Loop, Variable
from duel_dsl.ir.ruleset import Ruleset, per_ruleset
from duel_dsl.ir.statements import (
    Defer,
    ForEach,
    If,
    Let,
    Perform,
    SetCounter,
    SetField,
    Statement,
    every_statement,
)
from duel_dsl.ir.types import NONE
from duel_dsl.packs.schema.shapes import Keys

ANYTHING = "anything"
"""Stands for the whole position. Counters and fields go by a pair, and variables by themselves."""

WRITTEN_BY = {
    verbs.CELLS_TO_PILE: "tokens",
    verbs.PIECE_TO_PILE: "tokens",
    verbs.TOKENS_TO_PILE: "tokens",
    verbs.CANCEL: "cancelled",
}


class Touched(NamedTuple):
    reads: set[Hashable]
    writes: set[Hashable]


def are_independent(rules: Ruleset, first: Keys, second: Keys) -> bool:
    """Whether the steps at these paths have the same effect in either order."""
    steps = _steps(rules)
    if first not in steps or second not in steps:
        return False
    one, other = _touched(rules, steps[first]), _touched(rules, steps[second])
    return not (_disturbs(one, other) or _disturbs(other, one))


def _disturbs(one: Touched, other: Touched) -> bool:
    if ANYTHING in one.writes or (one.writes and ANYTHING in other.reads):
        return True
    return not one.writes.isdisjoint(other.reads | other.writes)


@per_ruleset
def _steps(rules: Ruleset) -> dict[Keys, Statement]:
    steps = [each for each in rules.statements if isinstance(each, If) and each.site != NONE]
    return {rules.sites[step.site].path: step for step in steps}


def _touched(rules: Ruleset, step: Statement) -> Touched:
    touched = Touched(set(), set())
    for statement in every_statement([step]):
        touched.writes.update(filter(None, [statement.target, _written(rules, statement)]))
        for expression in statement.expressions():
            touched.reads.update(filter(None, map(_read, expression.walk())))
            if any(map(_draws, expression.walk())):
                touched.writes.add(ANYTHING)
    return touched


def _written(rules: Ruleset, statement: Statement) -> Hashable:
    match statement:
        case If() | Let() | ForEach():
            return None
        case Defer():
            return "deferred"
        case Perform(effect):
            return WRITTEN_BY.get(effect, ANYTHING)
        case SetCounter(counter) if counter.counter not in rules.events.passes:
            return _read(counter)
        case SetField(field) if not _feeds_a_total(rules, field.field):
            return _read(field)
    return ANYTHING


def _feeds_a_total(rules: Ruleset, field: str) -> bool:
    return any(field in (each.sums, each.by) for each in rules.quantities.values())


def _read(node: Expr) -> Hashable:
    match node:
        case Variable():
            return node
        case CounterOf(counter):
            return "counter", counter
        case FieldOf(field):
            return "field", field
        case Apply(operation) | Loop(operation):
            return ANYTHING if operation.reads_position else None
    return ANYTHING if node.reads_position else None


def _draws(node: Expr) -> bool:
    return isinstance(node, Apply) and "at_random(" in node.operation.code
