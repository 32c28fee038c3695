"""Writes fast code for the costliest thing in a turn: finding which cards a player can pay for.

Most cards on offer are out of reach. Before the loop over them, one sum of long numbers from a
`PriceList` gives, as a byte for each card, how many tokens of its cost the player lacks. Only a card
that lacks no more than the exchanges could make up has its payments looked up. With two kinds:

    (off0, off1, ) = s[40 + v1]
    try: means = h1[off0][held0] + h2[off1][held1]
    except KeyError: means = h0.learn((off0, off1, ), (held0, held1, ))
    lacking = means.to_bytes(h3, 'little')
    offset = means >> h4
    cover, is_long = table.cover, lacking[-1]
    for v2 in c0:
        if lacking[v2] <= cover:
            bill = h5[v2] + offset
            guards = bill & h6
            bill &= guards - (guards >> 7)
            c1 = (exchanges.payments(the price, hand) if is_long else table[bill])
"""

from __future__ import annotations

from typing import NamedTuple

from duel_dsl.engine.compiler.expression_code import code
from duel_dsl.engine.compiler.pick_plans import picks_unseen
from duel_dsl.engine.compiler.simplify import arguments_for, inline, substitute
from duel_dsl.engine.compiler.writer import ModuleWriter, name_of, tuple_of
from duel_dsl.engine.runtime.price_list import LARGEST, in_bytes
from duel_dsl.ir import operations
from duel_dsl.ir.choice_forms import PAY
from duel_dsl.ir.nodes import TRUE, Expr, FieldOf, QuantityOf, Variable
from duel_dsl.ir.ruleset import Choice, Modifier, Ruleset
from duel_dsl.ir.types import CARD


class ReachFilter(NamedTuple):
    test: str
    """It holds for every card that the player can pay for, and for few others."""
    card: str
    prices: str | None
    """The `PriceList`, if it gives the very bill, and not just the best that can be hoped for."""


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
    writer.line(f"{tuple_of(f'held{kind}' for kind in range(len(writer.rules.kinds)))} = hand")
    writer.line("table = exchanges.tables[exchanges.to_spend(hand)]")
    writer.line(f"{_discounts(writer)} = {off}")
    prices = writer.hoist(f"PriceList(PRINTED[{list(writer.rules.fields).index(cost.field)}])")
    index = name_of(card.variable)
    return ReachFilter(_write_test(writer, prices, index), index, prices if exact else None)


def write_look_up(writer: ModuleWriter, prices: str, card: str) -> str:
    """Write out a card's short bill, and give the code for its payments."""
    writer.line(f"bill = {writer.hoist(f'{prices}.bills')}[{card}] + offset")
    writer.line(f"guards = bill & {writer.hoist(f'{prices}.guards')}")
    writer.line("bill &= guards - (guards >> 7)")
    if not _has_several_exchanges(writer):
        return "table[bill]"
    # Adding the largest count sets the guard of every kind that is owed.
    return f"narrowed[bill + {in_bytes([LARGEST] * writer.kinds)} & telling][bill]"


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


def _write_test(writer: ModuleWriter, prices: str, card: str) -> str:
    _write_lacking(writer, "lacking", prices, "held{0}")
    writer.line(f"offset = means >> {writer.hoist(f'{prices}.card_bits')}")
    writer.line("cover, is_long = table.cover, lacking[-1]")
    if not _has_several_exchanges(writer):
        return f"lacking[{card}] <= cover"
    writer.line("narrowed, telling = table.narrowed, exchanges.telling")
    # An exchange for one kind alone is no help with the others, which gives a tighter bound.
    writer.line("still, other_cover = lacking, table.other_cover")
    with writer.block("if by_kind := table.cover_by_kind"):
        _write_lacking(writer, "still", prices, "held{0} + by_kind[{0}]")
    return f"lacking[{card}] <= cover and still[{card}] <= other_cover"


def _has_several_exchanges(writer: ModuleWriter) -> bool:
    return len(writer.rules.exchanges) > 1


def _discounts(writer: ModuleWriter) -> str:
    return tuple_of(f"off{kind}" for kind in range(writer.kinds))


def _write_lacking(writer: ModuleWriter, name: str, prices: str, counted_on: str) -> None:
    """Set `means`, and a name to a byte for every card: the tokens that are not counted on."""
    held = [counted_on.format(kind) for kind in range(writer.kinds)]
    entries = [
        f"{writer.hoist(f'{prices}.by_kind[{kind}]')}[off{kind}][{count}]"
        for kind, count in enumerate(held)
    ]
    writer.line(f"try: means = {' + '.join(entries)}")
    writer.line(f"except KeyError: means = {prices}.learn({_discounts(writer)}, {tuple_of(held)})")
    writer.line(f"{name} = means.to_bytes({writer.hoist(f'{prices}.bytes')}, 'little')")
