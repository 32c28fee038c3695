"""Lowers the set-up, the phases of a turn, and victories."""

from __future__ import annotations

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.ir import operations
from duel_dsl.ir.nodes import FALSE, apply
from duel_dsl.ir.ruleset import Phase, Victory
from duel_dsl.ir.statements import BeginTurn, Block, Let, Offer, RunDeferred, noted
from duel_dsl.ir.types import NONE, NUMBER
from duel_dsl.lowering.context import Context, Entry, LoweringError, Scope
from duel_dsl.lowering.expressions import lower_as, lower_condition, text_of
from duel_dsl.lowering.reactions import lower_body
from duel_dsl.lowering.steps import lower_steps


def lower_set_up(context: Context) -> None:
    scope = context.new_scope()
    player = scope.me
    # The steps run for whoever starts, and any of them may change who that is.
    for_the_starter = Let(player, apply(operations.STARTER))
    body: Block = ()
    for step in lower_steps(scope, context.root, "setup"):
        body += (step, for_the_starter)
    context.rules.set_up = context.add_routine((player,), body, NONE)


def lower_phases(context: Context) -> None:
    """A whole turn is one routine, which runs through the phases."""
    scope = context.new_scope()
    body: Block = (BeginTurn(),)
    for entry in context.section("phases").values():
        body += _phase(scope.inner(), entry)
    context.rules.turn = context.add_routine((scope.me,), body, NONE)

    phases = context.rules.phases.values()
    # After another fault, the actions may only have been left out.
    if not any(phase.moves for phase in phases) and (context.complete or not phases):
        root = context.root.node
        context.report(root.get("phases") or root, Diagnostic("no-action-offered"))


def _phase(scope: Scope, entry: Entry) -> Block:
    context, id = scope.context, entry.id
    site = context.add_site("phase", entry)
    moves = enumerate(context.moves.values())
    offered = tuple(index for index, move in moves if move.node.field("phase") == id)
    context.rules.phases[id] = Phase(id, offered, entry.node.field("answers", False))
    body = noted(site, (RunDeferred(id), *lower_body(scope, entry)))
    test, _ = lower_condition(scope, entry.node.get("while"))
    return (*body, Offer(id, scope.me, test)) if offered else body


def lower_victories(context: Context) -> None:
    for id, entry in context.section("victories").items():
        with context.reporting_at(entry.node):
            context.rules.victories[id] = _victory(context, entry)


def _victory(context: Context, entry: Entry) -> Victory:
    scope, node = context.new_scope(), entry.node
    written_score, written_target = node.get("score"), node.get("target")
    if written_score and written_target and not node.get("if"):
        score = lower_as(scope, written_score, NUMBER)
        target = lower_as(scope, written_target, NUMBER)
        watches = ((text_of(written_score), score), (text_of(written_target), target))
        site = context.add_site("victory", entry, watches)
        reached = apply(operations.AT_LEAST, score, target)
        return Victory(entry.id, site, scope.me, reached, score, target)
    if written_score or written_target:
        raise LoweringError(Diagnostic("victory-keys", id=entry.id))
    # With no condition either, only a `win` step can give it.
    test, looked_at = lower_condition(scope, node.get("if")) if node.get("if") else (FALSE, ())
    site = context.add_site("victory", entry, looked_at)
    return Victory(entry.id, site, scope.me, test, None, None)
