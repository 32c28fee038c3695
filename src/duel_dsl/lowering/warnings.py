"""Finds what is well formed, but can never be used or paid for."""

from __future__ import annotations

from collections.abc import Iterator

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.ir import operations, verbs
from duel_dsl.ir.nodes import FALSE, Constant, Expr, PlaceOf, QuantityOf, Reference
from duel_dsl.ir.ruleset import Exchange, Quantity, Ruleset
from duel_dsl.ir.statements import (
    Ask,
    Call,
    EndGame,
    If,
    Perform,
    SetCounter,
)
from duel_dsl.ir.types import KIND
from duel_dsl.lowering.context import Context


def find_warnings(context: Context) -> Iterator[Diagnostic]:
    rules = context.rules
    found = [
        *_unused_rules(context),
        *_idle_cancels(context),
        *_undealt_decks(rules),
        *_unpayable_cards(rules),
        *_missing_kinds(rules),
    ]
    return (diagnostic.as_warning() for diagnostic in found)


def _unused_rules(context: Context) -> Iterator[Diagnostic]:
    rules, statements = context.rules, context.rules.statements
    held = {ability for card in rules.cards.values() for ability in card.abilities}
    asked = {id for each in statements if isinstance(each, Ask) for id in each.prompt.questions}
    routines_called = {each.routine for each in statements if isinstance(each, Call)}
    called = {id for id, routine in context.procedures.items() if routine in routines_called}
    changed = {each.counter.counter for each in statements if isinstance(each, SetCounter)}
    winnable = {each.victory for each in statements if isinstance(each, EndGame)}
    winnable |= {id for id, victory in rules.victories.items() if victory.condition != FALSE}
    for section, used, code in (
        ("abilities", held, "unused-ability"),
        ("questions", asked, "unused-question"),
        ("procedures", called, "unused-procedure"),
        ("counters", changed, "unused-counter"),
        ("victories", winnable, "unused-victory"),
    ):
        for id, entry in context.section(section).items():
            if id not in used:
                yield Diagnostic(code, id=id).at(entry.node.location)


def _idle_cancels(context: Context) -> Iterator[Diagnostic]:
    """A move can be cancelled only while a trigger follows its being declared."""
    rules = context.rules
    for step in rules.statements:
        match step:
            case If(body=(Perform(verbs.CANCEL, (Reference(move),)),), site=site):
                if ("declares", move) not in context.triggers:
                    yield Diagnostic("idle-cancel", id=move).at(rules.sites[site].location)


def _undealt_decks(rules: Ruleset) -> Iterator[Diagnostic]:
    """A deck comes into play if any rule names it, or a row that it feeds, but to shuffle it."""
    expressions: list[Expr] = []
    for statement in rules.statements:
        if not (isinstance(statement, Perform) and statement.effect == verbs.SHUFFLE):
            expressions += statement.expressions()
    for move in rules.moves.values():
        expressions += [options for choice in move.choices for options in choice.options]
    named = {
        part.place for each in expressions for part in each.walk() if isinstance(part, PlaceOf)
    }
    named |= {deck for id in named for deck, _ in rules.places[id].shows}
    for place in rules.places.values():
        if place.kind == "deck" and place.id not in named:
            yield Diagnostic("undealt-deck", id=place.id).at(place.location)


def _unpayable_cards(rules: Ruleset) -> Iterator[Diagnostic]:
    """A cost is beyond reach if it passes the whole box, with every discount and exchange."""
    reach = _box_with_discounts(rules)
    spare = sum(_most_covered(rules, exchange) for exchange in rules.exchanges)
    for card in rules.cards.values():
        for field, cost in card.fields.items():
            if not isinstance(cost, dict):
                continue
            beyond = {kind: count for kind, count in cost.items() if count > reach[kind]}
            lacking = sum(count - reach[kind] for kind, count in beyond.items())
            # No exchange stands in for a marker.
            if lacking > spare or any(rules.kinds[kind].marker for kind in beyond):
                dear = [Message("count-of-kind", number=n, kind=kind) for kind, n in beyond.items()]
                fault = Diagnostic("unpayable-card", id=card.id, field=field, tokens=dear)
                yield fault.at(card.location)


def _box_with_discounts(rules: Ruleset) -> dict[str, int]:
    """By kind, what a player with every token and every card could count on."""
    reach = {kind.id: kind.count for kind in rules.kinds.values()}
    for total in _totals_that_discount(rules):
        for kind in rules.fields[total.by].kinds:
            # A card that has no kind printed may be given any.
            cards = [
                each for each in rules.cards.values() if each.fields.get(total.by) in (kind, None)
            ]
            reach[kind] += sum(card.fields.get(total.sums, 0) for card in cards)
    return reach


def _totals_that_discount(rules: Ruleset) -> list[Quantity]:
    """The totals of cards, split by kind, that some modifier takes off."""
    amounts = [
        modifier.amount
        for quantity in rules.quantities.values()
        for modifier in quantity.modifiers
        if modifier.operation.word == operations.DISCOUNT.word
    ]
    ids = {
        part.quantity for each in amounts for part in each.walk() if isinstance(part, QuantityOf)
    }
    return [rules.quantities[id] for id in ids if rules.quantities[id].by]


def _most_covered(rules: Ruleset, exchange: Exchange) -> int:
    """At most how many tokens of one price an exchange can stand in for."""
    whole_box = sum(kind.count for kind in rules.tokens)
    spent = list(exchange.spend.walk())
    supplies = [
        kind.count for number, kind in enumerate(rules.tokens) if Constant(number, KIND) in spent
    ]
    uses = min(supplies, default=whole_box)
    uses = min(uses, _written_number(exchange.uses, otherwise=uses))
    return uses * _written_number(exchange.covers, otherwise=whole_box)


def _written_number(expression: Expr, otherwise: int) -> int:
    match expression:
        case Constant(int(number)) if number >= 0:
            return number
    return otherwise


def _missing_kinds(rules: Ruleset) -> Iterator[Diagnostic]:
    for kind in rules.kinds.values():
        if kind.count == 0:
            yield Diagnostic("none-in-box", id=kind.id).at(kind.location)
