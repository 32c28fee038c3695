"""Fast code for the costliest thing that a game does: finding which of many cards a player can pay for."""

from __future__ import annotations

from typing import NamedTuple

from duel_dsl.engine.compiler.analysis import inline, substitute
from duel_dsl.engine.compiler.expressions import code
from duel_dsl.engine.compiler.plans import picks_unseen
from duel_dsl.engine.compiler.source import Source, name_of, tuple_of
from duel_dsl.engine.state import HOLDERS
from duel_dsl.ir.program import TRUE, Expr
from duel_dsl.ir.ruleset import Choice, Modifier
from duel_dsl.ir.types import CARD


class Screen(NamedTuple):
    within_reach: str
    """A test that spares the payment solver most of the cards that cannot be paid for."""
    cost: str | None
    """The card's printed cost, if its price is just that less `off<kind>`."""


def write_screen(source: Source, player: Expr, card: Choice, payment: Choice) -> Screen | None:
    """Possible if the price is a printed field, less discounts whose size does not depend on the card.

    The test counts every discount, whether its condition holds or not, so it never rules out a card within reach.
    """
    # A traced build has to come to every modifier.
    if (
        source.traced
        or card.variable.type != CARD
        or picks_unseen(card)
        or payment.form != "pay"
        or not source.kinds
    ):
        return None
    cost, discounts = _cost_and_modifiers(source, inline(source, payment.sources[0].options))
    if cost.op != "field" or cost.args != (card.variable,) or cost.value in source.changing_fields:
        return None
    if any(each.op != "minus" or each.amount.mentions(card.variable) for each in discounts):
        return None
    kinds = range(source.kinds)
    exact = len(discounts) == 1 and discounts[0].condition == TRUE and not discounts[0].this
    discount = code(source, discounts[0].amount) if exact else _write_sum(source, player, discounts)
    source.line(f"{tuple_of(*(f'off{kind}' for kind in kinds))} = {discount}")
    costs = source.hoist(f"PRINTED[{list(source.rules.fields).index(cost.value)}]")
    source.line(f"lacking, cover = {_lacking(source, costs, 'held{0} + off{0}')}, wallet.cover")
    index = name_of(card.variable)
    test = f"lacking[{index}] <= cover"
    if len(source.rules.exchanges) > 1:
        still = _lacking(source, costs, "held{0} + off{0} + by_kind[{0}]")
        source.line(
            f"still, other = {still} if (by_kind := wallet.cover_by_kind) else lacking, wallet.other_cover"
        )
        test += f" and still[{index}] <= other"
    return Screen(test, f"{costs}[{index}]" if exact else None)


def _lacking(source: Source, costs: str, counted_on: str) -> str:
    """For every card, a byte: how many tokens of its cost are not counted on."""
    by_kind = (
        f"{source.hoist(f'Shortfalls({costs}, {kind})')}[{counted_on.format(kind)}]"
        for kind in range(source.kinds)
    )
    return f"({' + '.join(by_kind)}).to_bytes(len({costs}), 'little')"


def _write_sum(source: Source, player: Expr, discounts: list[Modifier]) -> str:
    source.line(f"discount = {tuple_of(*'0' * source.kinds)}")
    for each in discounts:
        # One that is below zero may not apply, so it must not count against the player.
        added = f"discount = tuple(map(max, discount, plus(discount, {code(source, each.amount)})))"
        holders = f"s[{HOLDERS} + {name_of(player)}][{each.ability}]"
        source.line(f"for {name_of(each.this)} in {holders}: {added}" if each.this else added)
    return "discount"


def _cost_and_modifiers(source: Source, price: Expr) -> tuple[Expr, list[Modifier]]:
    if price.op != "quantity" or price.args[0].op != "var":
        return price, []
    quantity = source.rules.quantities[price.value]
    values = {
        each.value: value for each, value in zip(quantity.parameters, price.args, strict=True)
    }
    modifiers = [
        each._replace(amount=substitute(each.amount, values)) for each in quantity.modifiers
    ]
    return inline(source, substitute(quantity.base, values)), modifiers
