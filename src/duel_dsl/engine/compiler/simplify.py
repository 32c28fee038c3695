"""Questions about expressions, and rewritings of them, that let the compiler write faster code."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice

from duel_dsl.ir import operations
from duel_dsl.ir.nodes import TRUE, Apply, Expr, Loop, QuantityOf, Reference, Variable
from duel_dsl.ir.ruleset import Quantity, Ruleset

LARGEST_INLINED = 12
"""In nodes. Past this, a call costs little beside the work, and the code would grow too much."""


def is_static(expression: Expr, bound: frozenset[int] = frozenset()) -> bool:
    """Whether it has one value for the whole game. `bound` has the variables of outer loops."""
    if isinstance(expression, Variable):
        return expression.number in bound
    if isinstance(expression, Loop):
        bound |= {expression.variable.number}
    node = expression.operation if isinstance(expression, Apply | Loop) else expression
    if node.reads_position:
        return False
    return all(is_static(operand, bound) for operand in expression.operands())


def arguments_for(quantity: Quantity, call: QuantityOf) -> dict[int, Expr]:
    """By the number of each parameter, what a call gives for it."""
    numbers = [parameter.number for parameter in quantity.parameters]
    return dict(zip(numbers, call.arguments, strict=True))


def substitute(expression: Expr, values: Mapping[int, Expr]) -> Expr:
    """The expression with values in place of the variables that have these numbers."""
    if isinstance(expression, Variable):
        return values.get(expression.number, expression)
    return expression.map_operands(lambda operand: substitute(operand, values))


def inline(rules: Ruleset, expression: Expr) -> Expr:
    """The expression with small quantities that nothing modifies written out in place.

    This spares a call, and above all it shows a plain setting to be static.
    """
    if not expression.operands():
        return expression
    expression = expression.map_operands(lambda operand: inline(rules, operand))
    if not isinstance(expression, QuantityOf) or rules.quantities[expression.quantity].modifiers:
        return expression
    return written_out(rules, expression) or expression


def written_out(rules: Ruleset, call: QuantityOf) -> Expr | None:
    """A quantity's value before its modifiers, if that is small enough to stand for the call."""
    if not all(map(_is_cheap_to_repeat, call.arguments)):
        return None
    quantity = rules.quantities[call.quantity]
    base = inline(rules, quantity.base)
    nodes = (node for node in base.walk() if not isinstance(node, Reference))
    if any(islice(nodes, LARGEST_INLINED, None)):
        return None
    return substitute(base, arguments_for(quantity, call))


def _is_cheap_to_repeat(argument: Expr) -> bool:
    return isinstance(argument, Variable) or argument.is_a(operations.OPPONENT)


def conjuncts(condition: Expr) -> Iterator[Expr]:
    """The conditions that must all hold for this one to."""
    if condition.is_a(operations.AND):
        for part in condition.operands():
            yield from conjuncts(part)
    elif condition != TRUE:
        yield condition
