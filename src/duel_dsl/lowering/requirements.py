"""What a move must meet, and the exceptions to that."""

from __future__ import annotations

import re
from math import prod

from duel_dsl import limits
from duel_dsl.ir.program import FALSE, TRUE, Expr, Step, all_of, any_of
from duel_dsl.ir.ruleset import Exemption, Refusal, Requirement, Watched
from duel_dsl.ir.types import NONE, NUMBER, TRUTH
from duel_dsl.lowering import expressions
from duel_dsl.lowering.context import Entry, Scope
from duel_dsl.lowering.steps import only_if
from duel_dsl.lowering.types import as_list, storable
from duel_dsl.packs.tree import Node


def lower_requirements(
    scope: Scope, move: Entry
) -> tuple[tuple[Requirement, ...], tuple[Step, ...]]:
    """The requirements, and the steps that count a use of each exception that the move needed."""
    context = scope.context
    requirements: list[Requirement] = []
    spent: list[Step] = []
    for entry in move.entries("require"):
        refusal = Refusal(entry.id, entry.node.field("text", ""), False, entry.node.location)
        context.rules.refusals.setdefault(entry.id, refusal)
        with context.at(entry.node):
            requirement = _requirement(scope, entry)
            exceptions = [(_exception(scope, other), other) for other in entry.entries("unless")]
            requirements.append(
                requirement._replace(exceptions=tuple(exception for exception, _ in exceptions))
            )
            free = [
                exception.condition for exception, other in exceptions if not other.node.get("uses")
            ]
            limited = [exception for exception, other in exceptions if other.node.get("uses")]
            if limited:
                met_freely = any_of(requirement.condition, *free)
                spent.append(
                    Step("if", (met_freely,), NONE, otherwise=_spend_first(scope, limited))
                )
    context.within(move.node, limits.EXCEPTIONS, prod(len(each.ways) for each in requirements))
    return tuple(requirements), tuple(spent)


def _requirement(scope: Scope, entry: Entry) -> Requirement:
    members = entry.node.get("each")
    if members is None:
        return Requirement(*_site_and_test(scope, entry))
    listed = as_list(expressions.value(scope, members), expressions.text_of(members))
    with scope.binding("it", listed.type.one) as it:
        site, test = _site_and_test(scope, entry)
    return Requirement(site, Expr("all", TRUTH, (listed, test), it.value), each=True)


def _site_and_test(scope: Scope, entry: Entry) -> tuple[int, Expr]:
    test, watches = expressions.condition(scope, entry.need("that"))
    watches, message = _message(scope, entry.node.get("else"), watches)
    return scope.context.site("requirement", entry, watches, message), test


def _message(
    scope: Scope, node: Node | None, watches: Watched
) -> tuple[Watched, tuple[str | int, ...]]:
    if node is None:
        return watches, ()
    watched = dict(watches)
    message: list[str | int] = []
    for index, part in enumerate(re.split(r"\{([^{}]*)\}", str(node.value))):
        if index % 2:
            watched[part] = storable(expressions.value(scope, Node(part.lower(), node.location)))
        message.append(list(watched).index(part) if index % 2 else part)
    return tuple(watched.items()), tuple(message)


def _exception(scope: Scope, entry: Entry) -> Exemption:
    test, watches = expressions.condition(scope, entry.need("that"))
    site = scope.context.site("exception", entry, watches)
    if uses := entry.node.get("uses"):
        left = Expr(
            "<", TRUTH, (Expr("used", NUMBER, (), ~site), expressions.typed(scope, uses, NUMBER))
        )
        test = all_of(test, left)
    return Exemption(test, site)


def _spend_first(scope: Scope, exceptions: list[Exemption]) -> tuple[Step, ...]:
    owing = scope.context.variable(TRUTH)
    settled = Step("let", (FALSE,), result=owing)
    uses = (
        only_if(all_of(owing, each.condition), Step("use", (), ~each.site), settled)
        for each in exceptions
    )
    return (Step("let", (TRUE,), result=owing), *uses)
