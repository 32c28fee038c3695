"""What is well formed, but can never be used or paid for."""

from __future__ import annotations

from collections.abc import Iterator

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import Fault
from duel_dsl.ir.program import FALSE, Expr, constant
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.types import KIND
from duel_dsl.lowering.context import Context


def find_warnings(context: Context) -> Iterator[Diagnostic]:
    rules = context.rules
    yield from _unused_rules(context)
    yield from _undealt_decks(rules)
    yield from _unpayable_cards(rules)
    for kind in rules.kinds.values():
        if kind.count == 0:
            yield Fault(kind.location, f"The box has no '{kind.id}': its count is 0.")


def _unused_rules(context: Context) -> Iterator[Diagnostic]:
    rules = context.rules
    used = {(step.op, step.value) for step in rules.steps}
    held = {ability for card in rules.cards.values() for ability in card.abilities}
    unused = {
        "abilities": ("No card has the ability", [id for id in rules.abilities if id not in held]),
        "questions": (
            "No step asks",
            [id for id in context.section("questions") if ("ask", id) not in used],
        ),
        "procedures": (
            "No step calls",
            [id for id, index in context.procedures.items() if ("call", index) not in used],
        ),
        "counters": (
            "No step changes",
            [id for id in rules.counters if ("set-counter", id) not in used],
        ),
        "victories": (
            "Nobody can win by",
            [
                id
                for id, victory in rules.victories.items()
                if victory.condition == FALSE and ("win", id) not in used
            ],
        ),
    }
    for section, (complaint, ids) in unused.items():
        for id in ids:
            yield Fault(
                context.section(section)[id].node.location,
                f"{complaint} '{id}', so it is never used.",
            )


def _undealt_decks(rules: Ruleset) -> Iterator[Diagnostic]:
    expressions: list[Expr] = [
        argument for step in rules.steps if step.op != "shuffle" for argument in step.args
    ]
    expressions += [
        source.options
        for move in rules.moves.values()
        for each in move.choices
        for source in each.sources
    ]
    named = {
        part.value for expression in expressions for part in expression.walk() if part.op == "place"
    }
    named |= {
        deck for place in rules.places.values() if place.id in named for deck, _ in place.shows
    }
    for place in rules.places.values():
        if place.kind == "deck" and place.id not in named:
            yield Fault(
                place.location,
                f"Nothing deals or takes from '{place.id}', so its cards never come into play.",
            )


def _unpayable_cards(rules: Ruleset) -> Iterator[Diagnostic]:
    """A cost is beyond reach if it passes the whole box, even with every discount and stand-in at once."""
    tokens = rules.tokens
    discounts = {
        part.value
        for quantity in rules.quantities.values()
        for modifier in quantity.modifiers
        for part in modifier.amount.walk()
        if modifier.op == "minus" and part.op == "quantity" and rules.quantities[part.value].by
    }
    reach = {kind.id: kind.count for kind in tokens}
    for quantity in map(rules.quantities.__getitem__, discounts):
        for kind in rules.fields[quantity.by].kinds:
            reach[kind] += sum(
                card.fields.get(quantity.sums, 0)
                for card in rules.cards.values()
                if card.fields.get(quantity.by) in (kind, None)
            )
    spare = sum(
        _most_covered(rules, exchange.spend, exchange.covers, exchange.uses)
        for exchange in rules.exchanges
    )
    for card in rules.cards.values():
        for name, cost in card.fields.items():
            short = (
                {kind: count - reach[kind] for kind, count in cost.items()}
                if isinstance(cost, dict)
                else {}
            )
            if sum(count for count in short.values() if count > 0) > spare:
                dear = ", ".join(
                    f"{cost[kind]} {kind}" for kind, count in short.items() if count > 0
                )
                yield Fault(
                    card.location,
                    f"'{card.id}' can never be paid for: the box cannot supply its {name} of {dear}.",
                )


def _most_covered(rules: Ruleset, spend: Expr, covers: Expr, uses: Expr) -> int:
    tokens = rules.tokens
    spent = [
        token.count for index, token in enumerate(tokens) if constant(index, KIND) in spend.walk()
    ]
    most_uses = min(spent, default=sum(kind.count for kind in tokens))
    if uses.op == "constant" and uses.value >= 0:
        most_uses = min(most_uses, uses.value)
    return most_uses * (
        covers.value if covers.op == "constant" else sum(kind.count for kind in tokens)
    )
