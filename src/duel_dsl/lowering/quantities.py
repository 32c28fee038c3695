"""Settings and quantities, and the modifiers that change them."""

from __future__ import annotations

from dataclasses import replace

from duel_dsl import limits
from duel_dsl.ir.program import Expr, all_of
from duel_dsl.ir.ruleset import Modifier, Quantity, StandIn
from duel_dsl.ir.types import CARD, NUMBER, TOKENS, TRUTH
from duel_dsl.lowering import expressions
from duel_dsl.lowering.context import Context, Entry, Mistake, Scope, parameters_of, spoken
from duel_dsl.lowering.types import describe, storable

MODIFIER_ORDER = ("set", "plus", "minus", "at-least", "at-most")


def lower_quantities(context: Context) -> None:
    quantities, entries = context.rules.quantities, context.section("quantities")
    under_way: list[str] = []
    tried: set[str] = set()

    def lowered(id: str) -> Quantity:
        if id in under_way:
            raise Mistake(
                f"'{id}' is defined by itself: {' → '.join([*under_way[under_way.index(id) :], id])}."
            )
        if len(under_way) > limits.NESTING.most // 4:
            raise Mistake(
                f"Quantities that rest on each other, down to '{id}', pass {limits.NESTING}."
            )
        if id not in quantities and id not in tried:
            under_way.append(id)
            tried.add(id)
            with context.at(entries[id].node):
                quantities[id] = _quantity(context, entries[id])
            under_way.pop()
        if id not in quantities:
            raise Mistake
        return quantities[id]

    for id, value in context.rules.settings.items():
        type = (
            TRUTH if isinstance(value, bool) else NUMBER if isinstance(value, int) else NUMBER.list
        )
        quantities[id] = Quantity(
            id, type, "", (context.scope().me,), Expr("setting", type, (), id)
        )
    context.quantity = lowered
    for id, entry in entries.items():
        with context.at(entry.node):
            lowered(id)


def _quantity(context: Context, entry: Entry) -> Quantity:
    node, scope = entry.node, context.scope()
    parameters, site = scope.add_parameters(entry), context.site("quantity", entry)
    formula = node.get("is")
    if (formula is None) == (node.get("sum") is None):
        raise Mistake(f"The quantity '{entry.id}' needs either 'is' or 'sum'.")
    for key in ("by", "stand-in") if formula else ("takes",):
        if node.get(key):
            raise Mistake(f"'{key}' does not go with '{'is' if formula else 'sum'}'.")
    if formula:
        base = storable(expressions.value(scope, formula))
        return Quantity(entry.id, base.type, spoken(entry), parameters, base, site)
    sums = context.name(
        entry.need("sum"), _fields(context, "number"), "number field of cards called"
    )
    split = node.get("by")
    by = (
        context.name(split, _fields(context, "kind"), "kind field of cards called") if split else ""
    )
    base = Expr("tally", TOKENS if by else NUMBER, parameters, entry.id)
    return Quantity(
        entry.id,
        base.type,
        spoken(entry),
        parameters,
        base,
        site,
        (),
        sums,
        by,
        _stand_in(context, entry),
    )


def _fields(context: Context, type: str) -> list[str]:
    return [field.id for field in context.rules.fields.values() if field.type == type]


def _stand_in(context: Context, entry: Entry) -> StandIn | None:
    node = entry.node.get("stand-in")
    if node is None:
        return None
    type = context.name(Entry(node, entry.path).need("type"), context.rules.card_types, "card type")
    return StandIn(type, node.field("each", 0))


def lower_modifiers(context: Context) -> None:
    targets = [*context.rules.settings, *context.section("quantities")]
    for owner in [*context.section("modifiers").values(), *context.section("abilities").values()]:
        for entry in owner.entries("modify"):
            with context.at(entry.node):
                if context.known(entry.node, targets, "setting or quantity", entry.id):
                    _modify(context, owner, entry)


def _modify(context: Context, owner: Entry, entry: Entry) -> None:
    quantity = context.quantity(entry.id)
    declared = context.section("quantities").get(entry.id)
    names = ("me", *(parameters_of(declared) if declared else ()))
    scope = Scope(context, dict(zip(names, quantity.parameters, strict=False)))
    this = scope.add("this", CARD) if entry.ability else None
    outer, outer_watches = expressions.condition(scope, owner.node.get("if"))
    inner, inner_watches = expressions.condition(scope, entry.node.get("if"))
    told = (
        entry
        if entry.node.get("text") or not owner.node.get("text")
        else _with_text_of(owner, entry)
    )
    site = context.site("modifier", told, outer_watches + inner_watches)
    amounts = {op: node for op in MODIFIER_ORDER if (node := entry.node.get(op))}
    if not amounts:
        raise Mistake(f"Say how '{entry.id}' is modified: {', '.join(MODIFIER_ORDER)}.")
    if quantity.type not in (NUMBER, TOKENS) and set(amounts) != {"set"}:
        raise Mistake(f"'{entry.id}' is {describe(quantity.type)}, so it can only be 'set'.")
    test, ability = all_of(outer, inner), context.ability_index(entry)
    added = [
        Modifier(op, expressions.typed(scope, node, quantity.type), test, site, ability, this)
        for op, node in amounts.items()
    ]
    modifiers = sorted(
        [*quantity.modifiers, *added], key=lambda modifier: MODIFIER_ORDER.index(modifier.op)
    )
    context.rules.quantities[entry.id] = quantity._replace(modifiers=tuple(modifiers))


def _with_text_of(owner: Entry, entry: Entry) -> Entry:
    node = entry.node
    return entry._replace(node=replace(node, value={**node.value, "text": owner.need("text")}))
