"""A quick test that spares the payment solver the cards that are far out of a player's reach."""

from __future__ import annotations

from duel_dsl.engine.compiler.analysis import inline, substitute
from duel_dsl.engine.compiler.expressions import code
from duel_dsl.engine.compiler.plans import picks_unseen
from duel_dsl.engine.compiler.source import Source, name_of
from duel_dsl.engine.state import HOLDERS
from duel_dsl.packs.program import CARD, Expr
from duel_dsl.packs.ruleset import Modifier, MoveRule


def write_screen(source: Source, rule: MoveRule, at: int) -> str:
    """If the next choice pays for the card picked here, prepares and gives a test that it may be within reach.

    It needs the price to be a printed field, less discounts whose size does not depend on the card. It counts every
    discount, whether its condition holds or not, so it never rules out a card that can be paid for.
    """
    card, following = rule.choices[at], rule.choices[min(at + 1, len(rule.choices) - 1)]
    # A traced build has to come to every modifier.
    if source.traced or card.variable.type != CARD or picks_unseen(card) or following.form != "pay":
        return ""
    price, discounts = _price_and_discounts(source, inline(source, following.sources[0].options))
    if price.op != "field" or price.args != (card.variable,) or price.value in source.changing_fields:
        return ""
    if not source.kinds or any(each.op != "minus" or each.amount.mentions(card.variable) for each in discounts):
        return ""
    source.line("means = hand")
    for discount in discounts:
        counted = f"means = plus(means[:{source.kinds}], {code(source, discount.amount)})"
        holders = f"s[{HOLDERS} + {name_of(rule.parameters[0])}][{discount.ability}]"
        source.line(f"for {name_of(discount.this)} in {holders}: {counted}" if discount.this else counted)
    costs = f"PRINTED[{list(source.rules.fields).index(price.value)}]"
    lacking = " + ".join(
        f"{source.hoist(f'Shortfalls({costs}, {kind})')}[means[{kind}]]" for kind in range(source.kinds)
    )
    source.line(f"lacking{at} = ({lacking}).to_bytes({source.hoist(f'len({costs})')}, 'little')")
    source.line(f"cover{at} = wallet.cover")
    return f"lacking{at}[{name_of(card.variable)}] <= cover{at}"


def _price_and_discounts(source: Source, price: Expr) -> tuple[Expr, list[Modifier]]:
    if price.op != "quantity" or price.args[0].op != "var":
        return price, []
    quantity = source.rules.quantities[price.value]
    values = {each.value: value for each, value in zip(quantity.parameters, price.args, strict=True)}
    modifiers = [each._replace(amount=substitute(each.amount, values)) for each in quantity.modifiers]
    return inline(source, substitute(quantity.base, values)), modifiers
