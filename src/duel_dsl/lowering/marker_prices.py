"""Makes a move that pays a card's price also charge the markers that are printed in it.

Markers are not among a player's tokens, so no payment names them, and no exchange or modifier
reaches them. They become a requirement of the move, and steps that come before its own.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.ir import operations, verbs
from duel_dsl.ir.choice_forms import PAY
from duel_dsl.ir.nodes import Constant, Expr, FieldOf, PlaceOf, QuantityOf, all_of, apply
from duel_dsl.ir.ruleset import HAND, Choice, Requirement, Ruleset
from duel_dsl.ir.statements import Block, ForEach, Perform
from duel_dsl.ir.types import KIND, NUMBER, PILE, TOKENS
from duel_dsl.lowering.context import Context, Entry, Scope
from duel_dsl.lowering.names import printed_markers


def charge_markers(
    scope: Scope, move: Entry, choices: Sequence[Choice]
) -> tuple[tuple[Requirement, ...], Block]:
    """The requirement that the player holds the markers, and the steps that send them home."""
    context, rules = scope.context, scope.context.rules
    prices = [choice.options[0] for choice in choices if choice.form == PAY.word]
    fields = [field for price in prices for field in _fields_charged(rules, price)]
    context.fields_charged.update(field.field for field in fields)
    hand = PlaceOf(HAND, scope.me, PILE)
    tests, watches, steps = [], [], []
    for number, marker in enumerate(rules.kinds.values()):
        kind = Constant(number, KIND)
        amounts = [
            printed_markers(scope, field, kind)
            for field in fields
            if marker.id in rules.markers_in(field.field)
        ]
        if not amounts:
            continue
        owed, held = amounts[0], apply(operations.AMOUNT_IN_PILE, hand, kind)
        for amount in amounts[1:]:
            owed = apply(operations.PLUS, owed, amount)
        tests.append(apply(operations.AT_LEAST, held, owed))
        watches += [(f"me.{marker.id}", held), (f"{fields[0].field}.{marker.id}", owed)]
        give = Perform(verbs.PIECE_TO_PILE, (kind, hand, PlaceOf(marker.home, None, PILE)))
        steps.append(ForEach(context.new_variable(NUMBER), apply(operations.ROUNDS, owed), (give,)))
    if not tests:
        return (), ()
    paying = next(entry for entry in move.entries("choose") if entry.node.get(PAY.word))
    # The last key of a site's path is the refusal for breaking it.
    refused_as = paying._replace(path=(*paying.path, "cannot-afford"))
    site = context.add_site("price", refused_as, tuple(watches))
    return (Requirement(site, all_of(*tests)),), tuple(steps)


def _fields_charged(rules: Ruleset, price: Expr) -> Iterator[FieldOf]:
    """The fields of cards that a price starts from, whatever tokens are added or taken off."""
    if isinstance(price, FieldOf) and price.type == TOKENS:
        yield price
    elif isinstance(price, QuantityOf):
        quantity = rules.quantities[price.quantity]
        given: dict[Expr, Expr] = dict(zip(quantity.parameters, price.arguments, strict=True))

        def filled_in(part: Expr) -> Expr:
            return given[part] if part in given else part.map_operands(filled_in)

        yield from (each.map_operands(filled_in) for each in _fields_charged(rules, quantity.base))
    elif price.is_a(operations.TOKENS_PLUS):
        for part in price.operands():
            yield from _fields_charged(rules, part)
    elif price.is_a(operations.TOKENS_MINUS):
        yield from _fields_charged(rules, price.operands()[0])


def check_markers_are_charged(context: Context) -> None:
    """A marker in a field that nothing charges would be printed on the card, and cost nothing."""
    rules = context.rules
    for card in rules.cards.values() if context.complete else ():
        for field, counts in card.fields.items():
            if isinstance(counts, dict) and field not in context.fields_charged:
                for kind in (kind for kind in counts if rules.kinds[kind].marker):
                    node = context.section("cards")[card.original].need(field).value[kind]
                    context.report(node, Diagnostic("marker-not-charged", name=kind, field=field))
