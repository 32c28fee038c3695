"""Lowers steps, with the keys that any step may have. `effects.py` has what each verb does.

The keys nest in this order, from the outside in: `if`, `at`, the loop, `who`, the verb.
"""

from __future__ import annotations

from collections.abc import Callable

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.ir import operations
from duel_dsl.ir.nodes import Expr, apply
from duel_dsl.ir.statements import Block, Defer, ForEach, If, Let, Statement
from duel_dsl.ir.types import NUMBER, PLAYER
from duel_dsl.ir.verbs import VERBS
from duel_dsl.lowering.context import Entry, LoweringError, Scope
from duel_dsl.lowering.conversions import meaning_for, wrong_type
from duel_dsl.lowering.effects import KEYS_OF_VERBS, lower_verb
from duel_dsl.lowering.expressions import lower_as, lower_condition, lower_list, text_of
from duel_dsl.packs.tree import Node

LOOP_KEYS = ("repeat", "for-each", "for-random")
KEYS_OF_ANY_STEP = ("if", "else", "at", *LOOP_KEYS, "who")


def lower_steps(scope: Scope, owner: Entry, key: str = "do") -> Block:
    """The steps that an entry has under this key."""
    statements: list[Statement] = []
    for entry in owner.entries(key):
        name = entry.node.field("as")
        is_new_name = name and name not in scope.names
        with scope.context.reporting_at(entry.node):
            statements.append(_step(scope, entry))
            continue
        # The step is at fault, and the steps that use its name should add no faults of their own.
        if is_new_name:
            scope.names[name] = None
    return tuple(statements)


def _step(scope: Scope, entry: Entry) -> Statement:
    node = entry.node
    if node.get("else") and not node.get("if"):
        raise LoweringError(Diagnostic("else-without-if", id=entry.id))
    test, watches = lower_condition(scope, node.get("if"))
    site = scope.context.add_site("branch" if node.get("if") else "step", entry, watches)
    body = now_or_deferred(scope, entry, site, _with_loop)
    return If(test, body, lower_steps(scope, entry, "else"), site)


def now_or_deferred(
    scope: Scope, entry: Entry, site: int, lower: Callable[[Scope, Entry], Block]
) -> Block:
    """What `lower` gives or, if the entry says `at`, a statement that keeps it for that phase."""
    context, phase = scope.context, entry.node.get("at")
    if phase is None:
        return lower(scope, entry)
    context.is_known(phase, context.section("phases"), "undefined-phase")
    # The statements become a routine, which is given every variable as it stands now.
    variables = tuple(variable for variable in scope.names.values() if variable is not None)
    routine = context.add_routine(variables, lower(scope.inner(), entry), site)
    return (Defer(phase.value, routine, variables),)


def _with_loop(scope: Scope, entry: Entry) -> Block:
    keys = [key for key in LOOP_KEYS if entry.node.get(key)]
    if not keys:
        return _with_actor(scope, entry)
    if len(keys) > 1:
        raise LoweringError(Diagnostic("two-loops", id=entry.id, first=keys[0], second=keys[1]))
    [key] = keys
    node = entry.need(key)
    if key == "repeat":
        rounds = apply(operations.ROUNDS, lower_as(scope, node, NUMBER))
        return (ForEach(scope.context.new_variable(NUMBER), rounds, _with_actor(scope, entry)),)
    members = _one_at_random(scope, node) if key == "for-random" else lower_list(scope, node)
    with scope.binding("it", members.type.one) as it:
        return (ForEach(it, members, _with_actor(scope, entry)),)


def _one_at_random(scope: Scope, node: Node) -> Expr:
    members = lower_list(scope, node)
    if draw := meaning_for(operations.meanings("implied", "for-random"), members.type):
        return apply(draw, members)
    raise wrong_type(text_of(node), members, Message("type-drawable-list"))


def _with_actor(scope: Scope, entry: Entry) -> Block:
    who = entry.node.get("who")
    if who is None:
        return _verb(scope, entry)
    player = lower_as(scope, who, PLAYER)
    with scope.binding("me", PLAYER) as me:
        return (Let(me, player), *_verb(scope, entry))


def _verb(scope: Scope, entry: Entry) -> Block:
    words = [key for key in entry.node.value if key in VERBS]
    if not words:
        raise LoweringError(Diagnostic("no-verb", id=entry.id, verbs=list(VERBS)))
    if len(words) > 1:
        raise LoweringError(Diagnostic("two-verbs", id=entry.id, first=words[0], second=words[1]))
    [word] = words
    if word != "do":
        return (lower_verb(scope, entry, VERBS[word]),)
    for key in sorted(KEYS_OF_VERBS & entry.node.value.keys()):
        reason = Message("do-only-runs-steps")
        ignored = Diagnostic("key-has-no-effect", key=key, id=entry.id, reason=reason)
        scope.context.warnings.append(ignored.at(entry.need(key).location))
    return lower_steps(scope, entry)
