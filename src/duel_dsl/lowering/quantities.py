"""Lowers quantities, and the modifiers that change them and the settings."""

from __future__ import annotations

from dataclasses import replace

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.ir.nodes import CardTotal, PlainSetting, Variable, all_of
from duel_dsl.ir.operations import OPERATIONS, Operation
from duel_dsl.ir.ruleset import Modifier, Quantity, Setting, StandIn
from duel_dsl.ir.types import NUMBER, TOKENS, TRUTH, Type
from duel_dsl.lowering.context import Context, Entry, LoweringError, Scope
from duel_dsl.lowering.conversions import describe, meaning_for, storable
from duel_dsl.lowering.expressions import lower_as, lower_condition, lower_value

MODIFIER_WORDS = list(OPERATIONS["modifier"])
"""In the order in which they apply."""

DEEPEST_CHAIN = limits.NESTING.most // 4
"""Each quantity in a chain adds a whole expression's depth to Python's stack."""


def lower_quantities(context: Context) -> None:
    for id, value in context.rules.settings.items():
        type, player = _type_of_setting(value), context.new_scope().me
        context.rules.quantities[id] = Quantity(id, type, "", (player,), PlainSetting(id, type))
    context.quantity = _OnFirstUse(context).quantity
    for id, entry in context.section("quantities").items():
        with context.reporting_at(entry.node):
            context.quantity(id)


def _type_of_setting(value: Setting) -> Type:
    if isinstance(value, bool):
        return TRUTH
    return NUMBER if isinstance(value, int) else NUMBER.list


class _OnFirstUse:
    """Lowers each quantity when it is first needed, which may be in the middle of another."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.under_way: list[str] = []
        self.tried: set[str] = set()

    def quantity(self, id: str) -> Quantity:
        if id in self.under_way:
            circle = " → ".join([*self.under_way[self.under_way.index(id) :], id])
            raise LoweringError(Diagnostic("circular-quantity", name=id, circle=circle))
        if len(self.under_way) > DEEPEST_CHAIN:
            raise LoweringError(Diagnostic("quantities-too-deep", name=id, limit=limits.NESTING))
        quantities = self.context.rules.quantities
        if id not in quantities and id not in self.tried:
            entry = self.context.section("quantities")[id]
            self.tried.add(id)
            self.under_way.append(id)
            with self.context.reporting_at(entry.node):
                quantities[id] = _quantity(self.context, entry)
            self.under_way.pop()
        if id not in quantities:
            raise LoweringError
        return quantities[id]


def _quantity(context: Context, entry: Entry) -> Quantity:
    node, scope = entry.node, context.new_scope()
    parameters, site = scope.add_parameters(entry), context.add_site("quantity", entry)
    formula = node.get("is")
    if (formula is None) == (node.get("sum") is None):
        raise LoweringError(Diagnostic("quantity-needs-is-or-sum", id=entry.id))
    form, stray_keys = ("is", ("by", "stand-in")) if formula else ("sum", ("takes",))
    for key in stray_keys:
        if node.get(key):
            raise LoweringError(Diagnostic("key-does-not-go-with", key=key, other=form))
    if formula is None:
        return _card_total(context, entry, scope.me, site)
    base = storable(lower_value(scope, formula))
    return Quantity(entry.id, base.type, entry.name_in_scenarios(), parameters, base, site)


def _card_total(context: Context, entry: Entry, player: Variable, site: int) -> Quantity:
    numbers, kinds = context.fields_of_type("number"), context.fields_of_type("kind")
    sums = context.known_name(entry.need("sum"), numbers, "undefined-field-to-sum")
    split = entry.node.get("by")
    by = context.known_name(split, kinds, "undefined-field-to-split-by") if split else ""
    type = TOKENS if by else NUMBER
    return Quantity(
        id=entry.id,
        type=type,
        says=entry.name_in_scenarios(),
        parameters=(player,),
        base=CardTotal(entry.id, player, type),
        site=site,
        sums=sums,
        by=by,
        stand_in=_stand_in(context, entry),
    )


def _stand_in(context: Context, quantity: Entry) -> StandIn | None:
    node = quantity.node.get("stand-in")
    if node is None:
        return None
    written = Entry(node, quantity.path).need("type")
    type = context.known_name(written, context.rules.card_types, "undefined-card-type")
    return StandIn(type, node.field("each", 0))


def lower_modifiers(context: Context) -> None:
    targets = [*context.rules.settings, *context.section("quantities")]
    for owner in [*context.section("modifiers").values(), *context.section("abilities").values()]:
        for entry in owner.entries("modify"):
            with context.reporting_at(entry.node):
                if context.is_known(entry.node, targets, "undefined-setting-or-quantity", entry.id):
                    _modify(context, owner, entry)


def _modify(context: Context, owner: Entry, entry: Entry) -> None:
    """Add to a quantity the modifiers of one entry of `modify`, whose id is the quantity's."""
    quantity = context.quantity(entry.id)
    scope = _scope_inside(context, quantity)
    granted_by = scope.add_grant(entry)
    outer_test, outer_watches = lower_condition(scope, owner.node.get("if"))
    inner_test, inner_watches = lower_condition(scope, entry.node.get("if"))
    test = all_of(outer_test, inner_test)
    site = context.add_site("modifier", _with_text(entry, owner), outer_watches + inner_watches)

    words = [word for word in MODIFIER_WORDS if entry.node.get(word)]
    if not words:
        raise LoweringError(
            Diagnostic("modifier-says-nothing", name=entry.id, words=MODIFIER_WORDS)
        )
    modifiers = list(quantity.modifiers)
    for operation in [_modification(word, quantity) for word in words]:
        amount = lower_as(scope, entry.need(operation.word), quantity.type)
        modifiers.append(Modifier(operation, amount, test, site, granted_by))
    modifiers.sort(key=lambda modifier: MODIFIER_WORDS.index(modifier.operation.word))
    context.rules.quantities[entry.id] = quantity._replace(modifiers=tuple(modifiers))


def _scope_inside(context: Context, quantity: Quantity) -> Scope:
    """A modifier sees the quantity's own parameters. A setting has none but the player."""
    declared = context.section("quantities").get(quantity.id)
    names = ["me", *(declared.parameter_names if declared else ())]
    return Scope(context, dict(zip(names, quantity.parameters, strict=False)))


def _modification(word: str, quantity: Quantity) -> Operation:
    if operation := meaning_for(OPERATIONS["modifier"][word], quantity.type):
        return operation
    raise LoweringError(Diagnostic("only-set", name=quantity.id, found=describe(quantity.type)))


def _with_text(entry: Entry, owner: Entry) -> Entry:
    """An entry that has no `text` is explained by its owner's."""
    text = entry.node.get("text") or owner.node.get("text")
    if text is None:
        return entry
    return entry._replace(node=replace(entry.node, value={**entry.node.value, "text": text}))
