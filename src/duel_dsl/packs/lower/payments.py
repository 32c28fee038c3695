"""Exchanges, and the order in which payments are preferred."""

from __future__ import annotations

from duel_dsl.packs.lower.context import Context, Entry
from duel_dsl.packs.lower.expressions import condition, typed
from duel_dsl.packs.program import CARD, KIND, NONE, NUMBER, TOKENS, constant
from duel_dsl.packs.ruleset import Exchange, Formula


def lower_exchanges(context: Context) -> None:
    for entry in [*context.of_abilities("exchanges"), *context.section("exchanges").values()]:
        with context.at(entry.node):
            context.rules.exchanges.append(_exchange(context, entry))


def _exchange(context: Context, entry: Entry) -> Exchange:
    node, scope, moves = entry.node, context.scope(), list(context.moves)
    this = scope.add("this", CARD) if entry.ability else None
    test, watches = condition(scope, node.get("if"))
    uses, last_resort = node.get("uses"), node.get("last-resort")
    return Exchange(
        site=context.site("exchange", entry, watches),
        player=scope.me,
        spend=typed(scope, entry.need("spend"), TOKENS),
        covers=typed(scope, entry.need("covers"), NUMBER),
        kinds=typed(scope, entry.need("of"), KIND.list),
        uses=typed(scope, uses, NUMBER) if uses else constant(NONE, NUMBER),
        condition=test,
        moves=tuple(moves.index(item.value) for item in node.items("in") if context.known(item, moves, "move")),
        last_resort=context.name(last_resort, context.section("refusals"), "refusal") if last_resort else "",
        ability=context.ability_index(entry),
        this=this,
    )


def lower_preferences(context: Context) -> None:
    for entry in context.section("preferences").values():
        with context.at(entry.node):
            scope = context.scope()
            parameters = (scope.me, scope.add("it", TOKENS))
            context.rules.preferences.append(Formula(parameters, typed(scope, entry.need("least"), NUMBER)))
