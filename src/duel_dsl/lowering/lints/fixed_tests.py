"""Finds comparisons that come out the same in every game, such as `size(board) == 0`."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.ir import operations
from duel_dsl.ir.nodes import (
    Apply,
    Constant,
    Expr,
    FieldOf,
    GridCells,
    ListOf,
    Loop,
    PlaceOf,
    QuantityOf,
    Reference,
    Variable,
)
from duel_dsl.ir.statements import SetField
from duel_dsl.ir.types import CARD, DECK, KIND, NONE, NUMBER, PILE, PLAYER
from duel_dsl.ir.work import longest
from duel_dsl.lowering.context import Context
from duel_dsl.lowering.lints.reach import Reachability, Values

CODES = ("never-true", "always-true")
TESTS = ("comparison", "test", "has", "membership")
"""The rules of the grammar that compare."""


class Bounds(NamedTuple):
    least: float = -inf
    most: float = inf


NEVER_NEGATIVE = Bounds(0)
ZERO = Bounds(0, 0)


def find(context: Context, reach: Reachability) -> Iterator[Diagnostic]:
    judge = _Judge(context, reach)
    for written in context.written:
        if written.rule not in TESTS:
            continue
        test, negated = written.value, False
        if test.is_a(operations.NOT):
            test, negated = test.operands()[0], True
        if isinstance(test, Apply) and test.operation.word == "!=":
            test, negated = test.replace(operation=operations.EQUAL), not negated
        holds = judge.outcome(test)
        counts_cells = any(map(_counts_cells, test.operands()))
        # A bound that always holds is often written to be safe, and does no harm.
        if holds is False or (holds and (negated or counts_cells)):
            code = "always-true" if holds != negated else "never-true"
            fault = Diagnostic(code, text=written.text).at(written.location)
            reason = Message("size-counts-cells") if counts_cells else judge.reason(test)
            yield fault.advising(reason) if reason else fault


def _counts_cells(number: Expr) -> bool:
    return number.is_a(operations.SIZE) and isinstance(number.operands()[0], GridCells)


class _Judge:
    def __init__(self, context: Context, reach: Reachability) -> None:
        self.rules, self.reach, self.sets_picked = context.rules, reach, context.sets_picked
        self.kinds = list(self.rules.kinds.values())
        statements = self.rules.statements
        self.changing = {each.field.field for each in statements if isinstance(each, SetField)}

    def outcome(self, test: Expr) -> bool | None:
        """What it always comes to, or None if that is not known."""
        match test:
            case Apply(operations.EQUAL, (left, right)):
                return self._equal(left, right)
            case Apply(operations.LESS, (low, high)) | Apply(operations.MORE, (high, low)):
                return self._less(low, high)
            case Apply(operations.AT_LEAST, (low, high)) | Apply(operations.AT_MOST, (high, low)):
                less = self._less(low, high)
                return None if less is None else not less
            case Apply(operations.IN, (member, members)):
                return self._among(member, members)
            case Apply(operation, (subject, Reference(name))) if subject.type in (CARD, KIND):
                if operation.word in ("is", "has"):
                    return self._meet(subject, self._passing(subject, operation.word, name))
        return None

    def reason(self, test: Expr) -> Message | None:
        """For a comparison of numbers, what the side that is not written out can be."""
        for side in test.operands():
            if side.type != NUMBER or isinstance(side, Constant):
                continue
            least, most = self.bounds(side)
            if least == most == 0 and self._leaves_out_markers(side):
                return Message("markers-are-not-counted")
            if least == most:
                return Message("number-is-always", number=int(most))
            if most < inf:
                return Message("number-lies-between", least=int(least), most=int(most))
            if least > -inf:
                return Message("number-is-at-least", least=int(least))
        return None

    def _leaves_out_markers(self, number: Expr) -> bool:
        if number.is_a(operations.AMOUNT):
            return not self.reach.values(number.operands()[1]) & self.reach.token_kinds
        return any(part.is_a(operations.TOKENS_IN) for part in number.walk())

    def _equal(self, left: Expr, right: Expr) -> bool | None:
        if left == right:
            return True
        if left.type == NUMBER:
            first, second = self.bounds(left), self.bounds(right)
            if first.most < second.least or second.most < first.least:
                return False
            return True if first == second and first.least == first.most else None
        if left.type == PLAYER:
            pairs = ((left, right), (right, left))
            differ = any(a.is_a(operations.OPPONENT) and a.operands() == (b,) for a, b in pairs)
            return False if differ else None
        if isinstance(left, Constant) and isinstance(right, Constant):
            return False
        if left.type in (CARD, KIND, DECK) and (_is_something(left) or _is_something(right)):
            return self._meet(left, self.reach.values(right)) if self.reach.values(right) else None
        return None

    def _less(self, low: Expr, high: Expr) -> bool | None:
        first, second = self.bounds(low), self.bounds(high)
        if first.least >= second.most or low == high:
            return False
        return True if first.most < second.least else None

    def _among(self, member: Expr, members: Expr) -> bool | None:
        if members == Constant((), members.type):
            return False
        if isinstance(members, ListOf):
            outcomes = {self._equal(member, each) for each in members.members}
            return False if outcomes == {False} else None
        if member.type in (CARD, KIND) and (_is_something(member) or isinstance(members, Constant)):
            return self._meet(member, self.reach.values(members))
        return None

    def _passing(self, subject: Expr, word: str, name: str) -> Values:
        if word == "has":
            # An ability that no card has gets a warning of its own.
            return self.reach.cards_with(name) or self.reach.values(subject)
        if subject.type == KIND:
            return {number for number, kind in enumerate(self.kinds) if name in kind.traits}
        return {number for number, card in enumerate(self.reach.cards) if card.type == name}

    def _meet(self, subject: Expr, passing: Values) -> bool | None:
        """A subject with no value at all is in a rule that never runs, which is another matter."""
        values = self.reach.values(subject)
        return False if values and values.isdisjoint(passing) else None

    # Numbers

    def bounds(self, number: Expr) -> Bounds:
        match number:
            case Constant(int(value)):
                return Bounds(value, value)
            case FieldOf(field, card) if field not in self.changing:
                cards = [self.reach.cards[each] for each in self.reach.values(card)]
                # The field of no card is 0.
                printed = [0, *(self.rules.printed(each, field) for each in cards)]
                return Bounds(min(printed), max(printed)) if cards else Bounds()
            case Variable():
                return self._of_variable(number)
            case Loop(operation, members) if operation.word == "count":
                return Bounds(0, self._most_members(members))
            case Apply():
                return self._of_operation(number)
        return Bounds()

    def _of_variable(self, variable: Variable) -> Bounds:
        match self.reach.sources.get(variable):
            case [ListOf(members)] if all(isinstance(each, Constant) for each in members):
                each = [self.bounds(member) for member in members]
                return Bounds(min(each).least, max(each).most)
        return Bounds()

    def _of_operation(self, number: Apply) -> Bounds:
        match number.operation, number.arguments:
            case operations.PLUS, (left, right):
                first, second = self.bounds(left), self.bounds(right)
                return Bounds(first.least + second.least, first.most + second.most)
            case operations.MINUS, (left, right):
                first, second = self.bounds(left), self.bounds(right)
                return Bounds(first.least - second.most, first.most - second.least)
            case operations.SIZE, (members,):
                most = self._most_members(members)
                if isinstance(members, GridCells | ListOf | Constant):
                    return Bounds(most, most)
                return Bounds(int(members in self.sets_picked), most)
            case operations.SIZE_OF_TOKENS, (Apply(operations.TOKENS_IN, (pile,)),):
                return Bounds(0, sum(map(self._in_box, self._in(pile) & self.reach.token_kinds)))
            case ((operations.AMOUNT | operations.AMOUNT_IN_PILE), (holder, kind)):
                return self._amount(holder, self.reach.values(kind))
        if number.operation.word in ("column", "row"):
            cell, is_column = number.arguments[0].type, number.operation.word == "column"
            grids = self.rules.grids if cell.any_grid else [self.rules.grid(cell.grid)]
            return Bounds(1, max(grid.columns if is_column else grid.rows for grid in grids))
        return NEVER_NEGATIVE if number.operation.word in ("made", "longest-line") else Bounds()

    def _most_members(self, members: Expr) -> float:
        """Other lists can have repeats, or cards that a scenario makes up."""
        whole = members
        while whole.is_a(operations.WHERE):
            whole = whole.operands()[0]
        is_fixed = isinstance(whole, GridCells | ListOf | Constant)
        return longest(self.rules, whole) if is_fixed else inf

    def _amount(self, holder: Expr, kinds: Values) -> Bounds:
        if not kinds:
            return Bounds()
        if holder.type == PILE:
            return Bounds(0, max(map(self._in_box, kinds & self._in(holder)), default=0))
        counted = self.reach.token_kinds
        if isinstance(holder, QuantityOf):
            total = self.rules.quantities[holder.quantity]
            if total.by and not total.modifiers:
                counted = self.reach.values(FieldOf(total.by, Constant(NONE, CARD), KIND))
        return Bounds() if kinds & counted else ZERO

    def _in(self, pile: Expr) -> Values:
        return {kind for id in self.reach.values(pile) for kind in self.reach.held_in(id)}

    def _in_box(self, number: int) -> int:
        kind = self.kinds[number]
        return max([kind.count, *self.rules.amounts_by_players.get((kind.id,), {}).values()])


def _is_something(value: Expr) -> bool:
    """Two values that have no card or kind in common are still equal if both are `nothing`."""
    return isinstance(value, PlaceOf) or (isinstance(value, Constant) and value.value != NONE)
