"""Finds moves that would give a secret away."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import dropwhile

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.ir import operations
from duel_dsl.ir.nodes import CounterOf, Expr, PlaceOf
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.secrets import counts_a_place, has_secrets, reads_secret
from duel_dsl.ir.statements import Ask, Defer, every_statement
from duel_dsl.ir.types import CARD, DECK


def find(rules: Ruleset) -> Iterator[Diagnostic]:
    if has_secrets(rules):
        yield from _secrets_in_legal_moves(rules)
        yield from _secrets_left_in_hand(rules)


def _secrets_in_legal_moves(rules: Ruleset) -> Iterator[Diagnostic]:
    """Players are shown their legal moves, and so learn something of whatever those rest on."""
    for move in rules.moves.values():
        read = [
            id for each in move.expressions() for id in _secrets(rules, each, move.parameters[0])
        ]
        for name in dict.fromkeys(read):
            fault = Diagnostic("secret-in-legal-moves", id=move.id, name=name)
            yield fault.at(rules.sites[move.site].location)


def _secrets(rules: Ruleset, expression: Expr, player: Expr) -> Iterator[str]:
    """The counters, piles and rows that it names, and that the player may not see."""
    if counts_a_place(expression) or expression.is_a(operations.FACES_OR_BACKS):
        return
    if isinstance(expression, CounterOf | PlaceOf) and expression.type != DECK:
        if reads_secret(rules, expression, player):
            yield expression.place if isinstance(expression, PlaceOf) else expression.counter
        return
    for operand in expression.operands():
        yield from _secrets(rules, operand, player)


def _secrets_left_in_hand(rules: Ruleset) -> Iterator[Diagnostic]:
    """An imagined game makes up secret counters and piles anew, but not what steps hold by name."""
    for move in rules.moves.values():
        steps = every_statement(rules.routines[move.routine].body)
        after_a_wait = dropwhile(lambda step: not isinstance(step, Ask | Defer), steps)
        used = [expression for step in after_a_wait for expression in step.expressions()]
        for choice in move.choices:
            # A card is made up anew wherever it is named.
            is_at_risk = choice.secret and choice.variable.type.one != CARD
            if is_at_risk and any(each.mentions(choice.variable) for each in used):
                fault = Diagnostic("secret-left-in-hand", id=move.id, choice=choice.id)
                yield fault.at(rules.sites[move.site].location)
