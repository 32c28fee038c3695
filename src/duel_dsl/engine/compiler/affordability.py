"""Writes fast code for the costliest thing in a turn: finding which cards a player can pay for.

Most cards on offer are out of reach. Before the loop over them, one sum of long numbers from a
`PriceList` gives each card's shortfall, as a byte. Only a card within reach has its payments
counted, from the player's means, as `runtime/payment_space.py` explains. With two kinds:

    (off0, off1, ) = discounts = s[40 + v1]
    (by0, by1, ), reach, ways_for, learn = h1[exchanges][exchanges.to_spend(hand)]
    try:
        short0, means0 = by0[off0][held0]
        short1, means1 = by1[off1][held1]
    except LookupError: ((short0, means0), (short1, means1), ) = learn.entries(…)
    shortfalls = (short0 + short1).to_bytes(h2, 'little')
    needs_solver = shortfalls[-1]
    for v2 in c0:
        if shortfalls[v2] <= reach:
            if not (shortfalls[v2] or needs_solver):
                (one payment, which is the price)
            elif needs_solver or not (ways := ways_for[v2] or learn.ways(v2)):
                count = len(c1 := exchanges.payments(the price, hand))
            else:
                c1 = SomePayments()
                c1.ways = ways
                c1.means = means = means0[v2] * means1[v2]
                count = (ways.all & means).bit_count()
"""

from __future__ import annotations

from typing import NamedTuple

from duel_dsl.engine.compiler.expression_code import code, frozen_code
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
    card: str
    costs: str
    """These two are names in the generated code: of the card, and of every card's cost."""
    is_exact: bool
    """Whether it has the very discount, and not just the best that can be hoped for."""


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
        frozen_code(writer, discounts[0].amount)
        if exact
        else _write_best_case(writer, player, discounts)
    )
    costs = writer.hoist(f"PRINTED[{list(writer.rules.fields).index(cost.field)}]")
    _write_shortfalls(writer, costs, off)
    index = name_of(card.variable)
    return ReachFilter(f"shortfalls[{index}] <= reach", index, costs, exact)


def write_counted_payments(writer: ModuleWriter, among: ReachFilter, name: str, solved: str) -> str:
    """Set a name to a card's payments, and give the code for their count.

    `solved` is the code that asks the solver for them.
    """
    card = among.card
    with writer.block(f"if not (shortfalls[{card}] or needs_solver)"):
        writer.line(f"{name}, count = PlainPayment(), 1")
        writer.line(f"{name}.cost = {among.costs}[{card}]")
        writer.line(f"{name}.discounts = discounts")
    with writer.block(f"elif needs_solver or not (ways := ways_for[{card}] or learn.ways({card}))"):
        writer.line(f"count = len({name} := {solved})")
    with writer.block("else"):
        means = " * ".join(f"means{kind}[{card}]" for kind in range(writer.kinds))
        writer.line(f"{name} = SomePayments()")
        writer.line(f"{name}.ways = ways")
        writer.line(f"{name}.means = means = {means}")
        writer.line("count = (ways.all & means).bit_count()")
    return "count"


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


def _write_shortfalls(writer: ModuleWriter, costs: str, discounts: str) -> None:
    kinds, prices = range(writer.kinds), writer.hoist(f"prices_of({costs}, BOX)")
    writer.line(f"{tuple_of(f'held{kind}' for kind in range(len(writer.rules.kinds)))} = hand")
    writer.line(f"{_for_each_kind(writer, 'off{0}')} = discounts = {discounts}")
    parts = f"{_for_each_kind(writer, 'by{0}')}, reach, ways_for, learn"
    writer.line(f"{parts} = {prices}[exchanges][exchanges.to_spend(hand)]")
    with writer.block("try"):
        for kind in kinds:
            writer.line(f"short{kind}, means{kind} = by{kind}[off{kind}][held{kind}]")
    entries = _for_each_kind(writer, "(short{0}, means{0})")
    writer.line(f"except LookupError: {entries} = learn.entries(discounts, hand)")
    total, size = " + ".join(f"short{kind}" for kind in kinds), writer.hoist(f"len({costs}) + 1")
    writer.line(f"shortfalls = ({total}).to_bytes({size}, 'little')")
    writer.line("needs_solver = shortfalls[-1]")


def _for_each_kind(writer: ModuleWriter, template: str) -> str:
    return tuple_of(map(template.format, range(writer.kinds)))
