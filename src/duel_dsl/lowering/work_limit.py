"""Refuses rules that rest on each other in a circle, or whose work passes the limit."""

from __future__ import annotations

from collections.abc import Iterator

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import DuelError
from duel_dsl.ir.nodes import Expr
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.statements import If, every_statement
from duel_dsl.ir.types import NONE
from duel_dsl.ir.work import WorkEstimator, expressions_of
from duel_dsl.lowering.context import Context


def check_work(context: Context) -> None:
    """Only the first fault is reported, since every rule that uses that one shares it."""
    if not context.complete:
        return
    rules, estimator = context.rules, WorkEstimator(context.rules)
    slow: list[Diagnostic] = []
    for site, expression in _every_expression(rules):
        if fault := _fault_in(expression, estimator):
            location = context.root.node.location if site == NONE else rules.sites[site].location
            if fault.severity == "error":
                context.faults.append(fault.at(location))
                return
            slow = slow or [fault.at(location)]
    context.warnings += slow


def _fault_in(expression: Expr, estimator: WorkEstimator) -> Diagnostic | None:
    try:
        usual, worst = estimator.work(expression)
    except DuelError as error:
        return error.diagnostic
    if usual > limits.EXPRESSION_WORK.most:
        return Diagnostic("work-past-limit", limit=limits.EXPRESSION_WORK)
    if worst > limits.WORST_WORK.most:
        fault = Diagnostic("work-past-limit", limit=limits.WORST_WORK)
        return fault.advising(Message("loops-multiply"))
    if worst > limits.EXPRESSION_WORK.most:
        fault = Diagnostic("slow-expression", work=worst).as_warning()
        return fault.advising(Message("loops-multiply"))
    return None


def _every_expression(rules: Ruleset) -> Iterator[tuple[int, Expr]]:
    """Each with its site, the most specific first, so that a fault is reported near its cause."""
    for quantity in rules.quantities.values():
        for modifier in quantity.modifiers:
            yield modifier.site, modifier.condition
            yield modifier.site, modifier.amount
        yield quantity.site, quantity.base
    for victory in rules.victories.values():
        yield victory.site, victory.condition
    for move in rules.moves.values():
        yield from ((each.site, each.condition) for each in move.requirements)
        yield from ((move.site, each) for each in expressions_of(rules, ("move", move.id)))
    for rule in rules.autoplay:
        yield from ((rule.site, each) for each in rule.expressions())
    for preference in rules.preferences:
        yield NONE, preference.least
    for number, site in enumerate(rules.sites):
        yield from ((number, watch) for _, watch in site.watches)
    for routine in rules.routines:
        nearest_site = routine.site
        for statement in every_statement(routine.body):
            if isinstance(statement, If) and statement.site != NONE:
                nearest_site = statement.site
            yield from ((nearest_site, each) for each in statement.expressions())
