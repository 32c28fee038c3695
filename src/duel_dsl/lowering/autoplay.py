"""Lowers the rules that play a move without asking the player."""

from __future__ import annotations

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.ir.nodes import Constant, Expr
from duel_dsl.ir.ruleset import AutoRule
from duel_dsl.ir.types import NUMBER
from duel_dsl.lowering.context import Context, Entry, LoweringError, Scope
from duel_dsl.lowering.expressions import lower_as, lower_condition

SCORES = ("highest", "lowest")


def lower_autoplay(context: Context) -> None:
    rules = context.rules.autoplay
    for entry in context.section("autoplay").values():
        with context.reporting_at(entry.node):
            rules.append(_rule(context, entry))
    # A rule for any move comes last, or it would hide those that later packs add.
    rules.sort(key=lambda rule: not rule.move)


def _rule(context: Context, entry: Entry) -> AutoRule:
    scope, node, move = context.new_scope(), entry.node, ""
    parameters = [scope.me]
    if named := node.get("play"):
        move = context.known_name(named, context.moves, "undefined-action-or-question")
        if move not in context.rules.moves:
            # It is at fault itself, and has been reported.
            raise LoweringError
        types = context.parameter_types(context.moves[move])
        types |= {choice.id: choice.variable.type for choice in context.rules.moves[move].choices}
        parameters += [scope.add(name, type) for name, type in types.items()]
    elif scored := [key for key in SCORES if node.get(key)]:
        raise LoweringError(Diagnostic("score-without-move", key=scored[0]))
    condition, _ = lower_condition(scope, node.get("if"))
    highest, lowest = (_scores(scope, entry, key) for key in SCORES)
    site, only_move = context.add_site("autoplay", entry), node.field("only-move", False)
    return AutoRule(site, move, tuple(parameters), condition, highest, lowest, only_move)


def _scores(scope: Scope, entry: Entry, key: str) -> Expr:
    node = entry.node.get(key)
    return lower_as(scope, node, NUMBER.list) if node else Constant((), NUMBER.list)
