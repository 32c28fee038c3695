"""Expressions cannot loop, but they can rest on each other in a circle, or multiply their work past all use."""

from __future__ import annotations

from collections.abc import Iterator

from duel_dsl import limits
from duel_dsl.errors import Fault
from duel_dsl.ir.program import BINDERS, Expr, every_step
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.types import NONE
from duel_dsl.lowering.context import Context, Mistake

MEMBERS_ASSUMED = 25


def check_work(context: Context) -> None:
    if not context.whole:
        return
    meter = Meter(context.rules)
    for site, expression in _every_expression(context.rules):
        try:
            if meter.work(expression) > limits.EXPRESSION_WORK.most:
                raise Mistake(f"This passes {limits.EXPRESSION_WORK}.")
        except Mistake as mistake:
            location = (
                context.rules.sites[site].location if site != NONE else context.root.node.location
            )
            context.faults.append(Fault(location, mistake.args[0]))
            return


def _every_expression(rules: Ruleset) -> Iterator[tuple[int, Expr]]:
    """Roughly from the most specific rule to the least, so that a fault is reported near its cause."""
    for quantity in rules.quantities.values():
        for modifier in quantity.modifiers:
            yield from ((modifier.site, part) for part in (modifier.condition, modifier.amount))
        yield quantity.site, quantity.base
    yield from ((victory.site, victory.condition) for victory in rules.victories.values())
    for move in rules.moves.values():
        yield from ((requirement.site, requirement.condition) for requirement in move.requirements)
        yield from ((move.site, part) for part in _parts(rules, "move", move.id))
    yield from ((NONE, preference.value) for preference in rules.preferences)
    for index, site in enumerate(rules.sites):
        yield from ((index, watch) for _, watch in site.watches)
    for routine in rules.routines:
        site_index = routine.site
        for step in every_step(routine.body):
            site_index = step.value if step.op == "if" and step.value != NONE else site_index
            yield from ((site_index, argument) for argument in step.args)


def _parts(rules: Ruleset, sort: str, id: str) -> Iterator[Expr]:
    """The expressions that are evaluated to find a quantity, a victory, or whether a move is possible."""
    if sort == "victory":
        yield rules.victories[id].condition
    elif sort == "quantity":
        yield rules.quantities[id].base
        for modifier in rules.quantities[id].modifiers:
            yield from (modifier.condition, modifier.amount)
    else:
        move, index = rules.moves[id], list(rules.moves).index(id)
        yield from (source.options for choice in move.choices for source in choice.sources)
        for requirement in move.requirements:
            yield from requirement.ways
        for exchange in rules.exchanges:
            if move.pays and exchange.serves(index):
                yield from (
                    exchange.condition,
                    exchange.spend,
                    exchange.covers,
                    exchange.kinds,
                    exchange.uses,
                )


class Meter:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.known: dict[tuple[str, str], int] = {}
        self.under_way: list[tuple[str, str]] = []

    def work(self, expression: Expr) -> int:
        parts = [self.work(argument) for argument in expression.args]
        if expression.op in BINDERS:
            parts[-1] *= MEMBERS_ASSUMED
        return 1 + sum(parts) + sum(map(self._work_of, self._references(expression)))

    def _references(self, expression: Expr) -> list[tuple[str, str]]:
        match expression.op:
            case "quantity":
                return [("quantity", expression.value)]
            case "can":
                return [("move", id) for id in expression.value]
            case "victorious":
                return [("victory", id) for id in self.rules.victories]
        return []

    def _work_of(self, rule: tuple[str, str]) -> int:
        if rule in self.under_way:
            circle = [id for _, id in (*self.under_way[self.under_way.index(rule) :], rule)]
            raise Mistake(f"'{rule[1]}' depends on itself: {' → '.join(circle)}.")
        if len(self.under_way) > limits.NESTING.most // 2:
            raise Mistake(
                f"Rules that rest on each other, down to '{rule[1]}', pass {limits.NESTING}."
            )
        if rule not in self.known:
            self.under_way.append(rule)
            self.known[rule] = sum(map(self.work, _parts(self.rules, *rule)))
            self.under_way.pop()
        return self.known[rule]
