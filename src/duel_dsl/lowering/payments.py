"""Exchanges, and the order in which payments are preferred."""

from __future__ import annotations

from duel_dsl.ir.program import Expr, constant
from duel_dsl.ir.ruleset import Exchange, Formula
from duel_dsl.ir.types import CARD, KIND, NONE, NUMBER, TOKENS
from duel_dsl.lowering.context import Context, Entry, Scope
from duel_dsl.lowering.expressions import condition, typed
from duel_dsl.packs.tree import Node


def lower_exchanges(context: Context) -> None:
    for entry in [*context.of_abilities("exchanges"), *context.section("exchanges").values()]:
        with context.at(entry.node):
            context.rules.exchanges.append(_exchange(context, entry))


def _exchange(context: Context, entry: Entry) -> Exchange:
    node, scope, moves = entry.node, context.scope(), list(context.moves)
    this = scope.add("this", CARD) if entry.ability else None
    test, watches = condition(scope, node.get("if"))
    last_resort = node.get("last-resort")
    return Exchange(
        site=context.site("exchange", entry, watches),
        player=scope.me,
        spend=typed(scope, entry.need("spend"), TOKENS),
        covers=typed(scope, entry.need("covers"), NUMBER),
        kinds=typed(scope, entry.need("of"), KIND.list),
        uses=_uses(scope, node.get("uses")),
        condition=test,
        moves=tuple(
            moves.index(item.value)
            for item in node.items("in")
            if context.known(item, moves, "move")
        ),
        last_resort=context.name(last_resort, context.section("refusals"), "refusal")
        if last_resort
        else "",
        ability=context.ability_index(entry),
        this=this,
    )


def _uses(scope: Scope, node: Node | None) -> Expr:
    """A negative number stands for any number of uses, so one that is worked out stops at 0."""
    if node is None:
        return constant(NONE, NUMBER)
    uses = typed(scope, node, NUMBER)
    return uses if uses.op == "constant" else Expr("max", NUMBER, (constant(0, NUMBER), uses))


def lower_preferences(context: Context) -> None:
    for entry in context.section("preferences").values():
        with context.at(entry.node):
            scope = context.scope()
            parameters = (scope.me, scope.add("it", TOKENS))
            context.rules.preferences.append(
                Formula(parameters, typed(scope, entry.need("least"), NUMBER))
            )
