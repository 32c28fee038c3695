"""Writes fast code for the costliest thing in a turn: finding which cards a player can pay for.

Most cards on offer are out of reach. Before the loop over them, one sum of long numbers gives, as a
byte for each card, how many tokens of its cost the player lacks. Only a card that lacks no more
than the exchanges could make up has its payments looked up. With two kinds of token:

    (off0, off1, ) = s[40 + v1]
    lacking = (h1[held0 + off0] + h2[held1 + off1]).to_bytes(len(h0), 'little')
    cover = table.cover
    for v2 in c0:
        if lacking[v2] <= cover:
"""

from __future__ import annotations

from typing import NamedTuple

from duel_dsl.engine.compiler.expression_code import code
from duel_dsl.engine.compiler.pick_plans import picks_unseen
from duel_dsl.engine.compiler.simplify import arguments_for, inline, substitute
from duel_dsl.engine.compiler.writer import ModuleWriter, name_of, tuple_of
from duel_dsl.ir import operations
from duel_dsl.ir.choice_forms import PAY
from duel_dsl.ir.nodes import TRUE, Expr, FieldOf, QuantityOf, Variable
from duel_dsl.ir.ruleset import Choice, Modifier, Ruleset
from duel_dsl.ir.types import CARD


class ReachFilter(NamedTuple):
    test: str
    """It holds for every card that the player can pay for, and for few others."""
    printed_cost: str | None
    """The card's cost, if its price is exactly that less `off0`, `off1` and so on."""


def write_reach_filter(
    writer: ModuleWriter, player: Variable, card: Choice, payment: Choice
) -> ReachFilter | None:
    """Possible if the price is a printed field, less discounts that do not depend on the card."""
    pays_for_card = (
        card.variable.type == CARD and not picks_unseen(card) and payment.form == PAY.word
    )
    # A traced build has to come to every modifier of every price.
    if writer.traced or not pays_for_card or not writer.kinds:
        return None
    cost, discounts = _base_and_modifiers(writer.rules, payment.options[0])
    if not isinstance(cost, FieldOf) or cost.card != card.variable:
        return None
    if cost.field in writer.changing_fields:
        return None
    for each in discounts:
        if each.operation != operations.DISCOUNT or each.amount.mentions(card.variable):
            return None

    exact = len(discounts) == 1 and discounts[0].condition == TRUE and not discounts[0].granted_by
    off = (
        code(writer, discounts[0].amount) if exact else _write_best_case(writer, player, discounts)
    )
    writer.line(f"{tuple_of(f'off{kind}' for kind in range(writer.kinds))} = {off}")
    costs = writer.hoist(f"PRINTED[{list(writer.rules.fields).index(cost.field)}]")
    index = name_of(card.variable)
    return ReachFilter(_write_test(writer, costs, index), f"{costs}[{index}]" if exact else None)


def _base_and_modifiers(rules: Ruleset, price: Expr) -> tuple[Expr, list[Modifier]]:
    """A price before its modifiers, and those, all in terms of the move's own variables."""
    price = inline(rules, price)
    if not (isinstance(price, QuantityOf) and isinstance(price.arguments[0], Variable)):
        return price, []
    quantity = rules.quantities[price.quantity]
    values = arguments_for(quantity, price)
    modifiers = [
        each._replace(amount=substitute(each.amount, values)) for each in quantity.modifiers
    ]
    return inline(rules, substitute(quantity.base, values)), modifiers


def _write_best_case(writer: ModuleWriter, player: Variable, discounts: list[Modifier]) -> str:
    """Add up every discount, whether its condition holds or not, so as to rule out no card."""
    writer.line(f"discount = {tuple_of(['0'] * writer.kinds)}")
    for each in discounts:
        # One that is below zero may not apply, so it must not count against the player.
        added = f"discount = tuple(map(max, discount, plus(discount, {code(writer, each.amount)})))"
        if grant := each.granted_by:
            cards = writer.cards_with(grant.ability, name_of(player))
            added = f"for {name_of(grant.card)} in {cards}: {added}"
        writer.line(added)
    return "discount"


def _write_test(writer: ModuleWriter, costs: str, card: str) -> str:
    writer.line(f"lacking = {_lacking(writer, costs, 'held{0} + off{0}')}")
    writer.line("cover = table.cover")
    test = f"lacking[{card}] <= cover"
    if len(writer.rules.exchanges) < 2:
        return test
    # An exchange for one kind alone is no help with the others, which gives a tighter bound.
    still_lacking = _lacking(writer, costs, "held{0} + off{0} + by_kind[{0}]")
    writer.line(f"still = {still_lacking} if (by_kind := table.cover_by_kind) else lacking")
    writer.line("other_cover = table.other_cover")
    return f"{test} and still[{card}] <= other_cover"


def _lacking(writer: ModuleWriter, costs: str, counted_on: str) -> str:
    """For every card, a byte: how many tokens of its cost are not counted on."""
    by_kind = []
    for kind in range(writer.kinds):
        table = writer.hoist(f"ShortfallTable({costs}, {kind})")
        by_kind.append(f"{table}[{counted_on.format(kind)}]")
    return f"({' + '.join(by_kind)}).to_bytes(len({costs}), 'little')"
