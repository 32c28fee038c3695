"""Lowers what a move must meet, and the exceptions to that."""

from __future__ import annotations

from math import prod

from duel_dsl import limits
from duel_dsl.diagnostics import Text
from duel_dsl.ir import operations
from duel_dsl.ir.nodes import FALSE, TRUE, Expr, UsesSpent, all_of, any_of, apply, loop
from duel_dsl.ir.ruleset import Exemption, Refusal, Requirement, Watched
from duel_dsl.ir.statements import Block, If, Let, SpendUse, Statement
from duel_dsl.ir.types import NUMBER, TRUTH
from duel_dsl.lowering.context import Entry, Scope
from duel_dsl.lowering.conversions import storable
from duel_dsl.lowering.expressions import lower_as, lower_condition, lower_list, lower_value
from duel_dsl.packs.texts import PLACEHOLDER
from duel_dsl.packs.tree import Node


def lower_requirements(scope: Scope, move: Entry) -> tuple[tuple[Requirement, ...], Block]:
    """The requirements, and the statements that spend a use of each exception that was needed."""
    context = scope.context
    requirements: list[Requirement] = []
    spending: list[Statement] = []
    for entry in move.entries("require"):
        refusal = Refusal(entry.id, entry.node.field("text", ""), False, entry.node.location)
        context.rules.refusals.setdefault(entry.id, refusal)
        with context.reporting_at(entry.node):
            requirement = _requirement(scope, entry)
            requirements.append(requirement)
            spending += _spend_a_use(scope, entry, requirement)
    # The compiler writes code for each combination of ways to meet them.
    combinations = prod(len(requirement.ways) for requirement in requirements)
    context.check_limit(move.node, limits.EXCEPTIONS, combinations)
    return tuple(requirements), tuple(spending)


def _requirement(scope: Scope, entry: Entry) -> Requirement:
    if each := entry.node.get("each"):
        members = lower_list(scope, each)
        with scope.binding("it", members.type.one) as it:
            site, test = _site_and_test(scope, entry)
        test = loop(operations.ALL, members, it, test)
    else:
        site, test = _site_and_test(scope, entry)
    exceptions = tuple(_exception(scope, other) for other in entry.entries("unless"))
    return Requirement(site, test, exceptions, each=each is not None)


def _site_and_test(scope: Scope, entry: Entry) -> tuple[int, Expr]:
    test, watches = lower_condition(scope, entry.need("that"))
    written = entry.node.get("else")
    watches, message = _message(scope, written, watches)
    site = scope.context.add_site("requirement", entry, watches, message)
    if written and isinstance(written.value, Text):
        # A translation has no placeholder that the message lacks, so it adds nothing to watch.
        translations = tuple(
            (language, _parts(text, list(dict(watches))))
            for language, text in written.value.translations.items()
        )
        sites = scope.context.rules.sites
        sites[site] = sites[site]._replace(translations=translations)
    return site, test


def _message(
    scope: Scope, node: Node | None, watches: Watched
) -> tuple[Watched, tuple[str | int, ...]]:
    """The watches with those of the message's placeholders, and the message as `Site` has it."""
    if node is None:
        return watches, ()
    watched = dict(watches)
    for part in PLACEHOLDER.findall(str(node.value)):
        watched[part] = storable(lower_value(scope, Node(part.lower(), node.location)))
    return tuple(watched.items()), _parts(str(node.value), list(watched))


def _parts(message: str, watched: list[str]) -> tuple[str | int, ...]:
    # Splitting gives words and placeholders by turns.
    parts = enumerate(PLACEHOLDER.split(message))
    return tuple(watched.index(part) if index % 2 else part for index, part in parts)


def _exception(scope: Scope, entry: Entry) -> Exemption:
    test, watches = lower_condition(scope, entry.need("that"))
    site = scope.context.add_site("exception", entry, watches)
    if uses := entry.node.get("uses"):
        has_uses_left = apply(operations.LESS, UsesSpent(site, None), lower_as(scope, uses, NUMBER))
        test = all_of(test, has_uses_left)
    return Exemption(test, site)


def _spend_a_use(scope: Scope, entry: Entry, requirement: Requirement) -> Block:
    """If nothing free meets the requirement, spend a use of the first exception that does."""
    free: list[Expr] = [requirement.condition]
    limited: list[Exemption] = []
    for exception, written in zip(requirement.exceptions, entry.entries("unless"), strict=True):
        if written.node.get("uses"):
            limited.append(exception)
        else:
            free.append(exception.condition)
    if not limited:
        return ()
    # A flag keeps the tests side by side. Each inside the last one's `else` could nest too deeply.
    owing = scope.context.new_variable(TRUTH)
    attempts = [
        If(all_of(owing, exception.condition), (SpendUse(exception.site), Let(owing, FALSE)))
        for exception in limited
    ]
    return (If(any_of(*free), (), otherwise=(Let(owing, TRUE), *attempts)),)
