"""How much work an expression is.

An expression cannot loop for ever, but rules can rest on each other in a circle, and loops within
loops multiply. Lowering refuses both by this estimate. The compiler weighs steps and picks by it,
so that a loop cannot multiply a costly expression past the limits.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError, LimitError
from duel_dsl.ir.nodes import Apply, Expr, Loop, QuantityOf, Reference
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.types import MOVES

MEMBERS_ASSUMED = 25
"""How long every list is taken to be."""

DEEPEST_CHAIN = limits.NESTING.most // 2

RuleName = tuple[Literal["quantity", "move", "victory"], str]


class WorkEstimator:
    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._known: dict[RuleName, int] = {}
        self._under_way: list[RuleName] = []

    def work(self, expression: Expr) -> int:
        """About how many operations it takes. Raises DuelError for rules that go in a circle."""
        match expression:
            case Loop(operation, members, _, body):
                return operation.work + self.work(members) + MEMBERS_ASSUMED * self.work(body)
            case Apply(operation, arguments):
                own = operation.work + sum(map(self.work, arguments))
                victories = self._rules.victories if operation.tests_victories else ()
                return own + sum(self._work_of(("victory", id)) for id in victories)
            case QuantityOf(id, arguments):
                return 1 + sum(map(self.work, arguments)) + self._work_of(("quantity", id))
            case Reference(id, type):
                moves = self._rules.moves_called(id) if type == MOVES else ()
                return sum(self._work_of(("move", move)) for move in moves)
        return 1 + sum(map(self.work, expression.operands()))

    def _work_of(self, rule: RuleName) -> int:
        _, id = rule
        if rule in self._under_way:
            circle = [each for _, each in self._under_way[self._under_way.index(rule) :]]
            raise DuelError(Diagnostic("circular-rule", name=id, circle=" → ".join([*circle, id])))
        if len(self._under_way) > DEEPEST_CHAIN:
            raise LimitError(Diagnostic("rules-too-deep", name=id, limit=limits.NESTING))
        if rule not in self._known:
            self._under_way.append(rule)
            self._known[rule] = sum(map(self.work, expressions_of(self._rules, rule)))
            self._under_way.pop()
        return self._known[rule]


def expressions_of(rules: Ruleset, rule: RuleName) -> Iterator[Expr]:
    """Those that are worked out to find a quantity, a victory, or whether a move is possible."""
    sort, id = rule
    if sort == "victory":
        yield rules.victories[id].condition
    elif sort == "quantity":
        yield from rules.quantities[id].expressions()
    else:
        move = rules.moves[id]
        yield from move.expressions()
        for exchange in rules.exchanges_for(move):
            yield from (exchange.condition, *exchange.terms)
