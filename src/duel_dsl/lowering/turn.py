"""The set-up, the phases of a turn, and victories."""

from __future__ import annotations

from duel_dsl.ir.program import FALSE, Expr, Step
from duel_dsl.ir.ruleset import Phase, Victory
from duel_dsl.ir.types import NONE, NUMBER, TRUTH
from duel_dsl.lowering import expressions
from duel_dsl.lowering.context import Context, Entry, Mistake
from duel_dsl.lowering.reactions import lower_body
from duel_dsl.lowering.steps import lower_steps, noted


def lower_set_up(context: Context) -> None:
    scope = context.scope()
    context.rules.set_up = context.routine(
        (scope.me,), lower_steps(scope, context.root, "setup"), NONE
    )


def lower_phases(context: Context) -> None:
    turn, moves = context.scope(), list(context.moves.values())
    body = [Step("fresh-turn")]
    for id, entry in context.section("phases").items():
        scope, site = turn.inner(), context.site("phase", entry)
        offered = tuple(index for index, move in enumerate(moves) if move.node.field("phase") == id)
        context.rules.phases[id] = Phase(id, offered, entry.node.field("answers", False))
        body += noted(site, (Step("catch-up", value=id), *lower_body(scope, entry)))
        test, _ = expressions.condition(scope, entry.node.get("while"))
        if offered:
            body.append(Step("offer", (scope.me, test), id))
    phases = context.rules.phases.values()
    if not any(phase.moves for phase in phases) and (context.whole or not phases):
        where = context.root.node.get("phases") or context.root.node
        context.report(
            where, "No phase offers an action. Is a line such as 'extends: [base]' missing?"
        )
    context.rules.turn = context.routine((turn.me,), tuple(body), NONE)


def lower_victories(context: Context) -> None:
    for id, entry in context.section("victories").items():
        with context.at(entry.node):
            context.rules.victories[id] = _victory(context, entry)


def _victory(context: Context, entry: Entry) -> Victory:
    scope, node = context.scope(), entry.node
    nodes = [part for part in (node.get("score"), node.get("target")) if part]
    if len(nodes) == 1 or (nodes and node.get("if")):
        raise Mistake(f"The victory '{entry.id}' takes either 'if', or both 'score' and 'target'.")
    if not nodes:
        test, watches = (
            expressions.condition(scope, node.get("if")) if node.get("if") else (FALSE, ())
        )
        return Victory(
            entry.id, context.site("victory", entry, watches), scope.me, test, None, None
        )
    score, target = (expressions.typed(scope, part, NUMBER) for part in nodes)
    site = context.site(
        "victory", entry, tuple(zip(map(expressions.text_of, nodes), (score, target), strict=True))
    )
    return Victory(entry.id, site, scope.me, Expr(">=", TRUTH, (score, target)), score, target)
