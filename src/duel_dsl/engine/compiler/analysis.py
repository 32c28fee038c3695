"""Questions about expressions, and rewritings of them, that let the compiler write faster code."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from duel_dsl.engine.compiler.source import Source
from duel_dsl.ir.program import BINDERS, TRUE, Expr

READS_POSITION = frozenset(
    (
        *(
            "quantity",
            "tally",
            "counter",
            "starter",
            "contents",
            "held",
            "stock",
            "kind",
            "field",
            "holders",
        ),
        *(
            "player-has",
            "victorious",
            "can",
            "used",
            "top",
            "top-few",
            "tops",
            "tokens-on",
            "alike",
            "at-random",
        ),
    )
)
INLINED_SIZE = 12


def is_static(expression: Expr, bound: frozenset[int] = frozenset()) -> bool:
    """Whether it has one value for the whole game."""
    if expression.op == "var":
        return expression.value in bound
    if expression.op in READS_POSITION:
        return False
    if expression.op in BINDERS:
        bound |= {expression.value}
    return all(is_static(argument, bound) for argument in expression.args)


def substitute(expression: Expr, values: Mapping[int, Expr]) -> Expr:
    if expression.op == "var":
        return values.get(expression.value, expression)
    return expression._replace(
        args=tuple(substitute(argument, values) for argument in expression.args)
    )


def inline(source: Source, expression: Expr) -> Expr:
    """Small quantities that nothing modifies, written out in place."""
    if not expression.args:
        return expression
    expression = expression._replace(
        args=tuple([inline(source, argument) for argument in expression.args])
    )
    if expression.op != "quantity":
        return expression
    quantity = source.rules.quantities[expression.value]
    if quantity.modifiers or any(
        argument.op not in ("var", "opponent") for argument in expression.args
    ):
        return expression
    base = inline(source, quantity.base)
    if sum(1 for _ in base.walk()) > INLINED_SIZE:
        return expression
    return substitute(
        base,
        {
            each.value: value
            for each, value in zip(quantity.parameters, expression.args, strict=True)
        },
    )


def conjuncts(condition: Expr) -> Iterator[Expr]:
    if condition.op == "and":
        for part in condition.args:
            yield from conjuncts(part)
    elif condition != TRUE:
        yield condition
