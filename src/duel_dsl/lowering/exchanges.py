"""Lowers exchanges, and the order in which payments are preferred."""

from __future__ import annotations

from duel_dsl.ir import operations
from duel_dsl.ir.nodes import Constant, Expr, apply
from duel_dsl.ir.ruleset import Exchange, Preference
from duel_dsl.ir.types import KIND, NUMBER, TOKENS
from duel_dsl.lowering.context import Context, Entry, Scope
from duel_dsl.lowering.expressions import lower_as, lower_condition
from duel_dsl.packs.tree import Node

ANY_NUMBER_OF_USES = Constant(-1, NUMBER)


def lower_exchanges(context: Context) -> None:
    """Those of abilities come first, so that a later one can stand in for what they spend."""
    for entry in [*context.in_abilities("exchanges"), *context.section("exchanges").values()]:
        with context.reporting_at(entry.node):
            context.rules.exchanges.append(_exchange(context, entry))


def _exchange(context: Context, entry: Entry) -> Exchange:
    node, scope = entry.node, context.new_scope()
    granted_by = scope.add_grant(entry)
    test, watches = lower_condition(scope, node.get("if"))
    return Exchange(
        site=context.add_site("exchange", entry, watches),
        player=scope.me,
        spend=lower_as(scope, entry.need("spend"), TOKENS),
        covers=lower_as(scope, entry.need("covers"), NUMBER),
        kinds=lower_as(scope, entry.need("of"), KIND.list),
        uses=_uses(scope, node.get("uses")),
        condition=test,
        moves=context.known_names(node.items("in"), context.moves, "undefined-move"),
        last_resort=_refusal(context, node.get("last-resort")),
        granted_by=granted_by,
    )


def _uses(scope: Scope, node: Node | None) -> Expr:
    """A negative number stands for any number of uses, so one that is worked out stops at 0."""
    if node is None:
        return ANY_NUMBER_OF_USES
    uses = lower_as(scope, node, NUMBER)
    return uses if isinstance(uses, Constant) else apply(operations.MAX, Constant(0, NUMBER), uses)


def _refusal(context: Context, node: Node | None) -> str:
    if node is None:
        return ""
    return context.known_name(node, context.section("refusals"), "undefined-refusal")


def lower_preferences(context: Context) -> None:
    for entry in context.section("preferences").values():
        with context.reporting_at(entry.node):
            scope = context.new_scope()
            payment = scope.add("it", TOKENS)
            least = lower_as(scope, entry.need("least"), NUMBER)
            context.rules.preferences.append(Preference(scope.me, payment, least))
