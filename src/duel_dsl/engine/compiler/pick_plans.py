"""Reads a move's requirements for what they say about a pick of several things.

A grid of 25 cells has 33 million sets, so they cannot all be built and then tested. But authors
write plain conditions, such as `size(cells) <= 3`, `cells is line` and `all(cells, it is red)`.
Those are recognised here, so that only likely picks are built. The rest are tested on each pick.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from duel_dsl.engine.compiler.simplify import conjuncts, inline
from duel_dsl.ir import operations
from duel_dsl.ir.choice_forms import SOME_OF
from duel_dsl.ir.nodes import Apply, Constant, Expr, Loop, Variable, apply
from duel_dsl.ir.operations import AT_LEAST, AT_MOST, EQUAL, LESS, MORE, Operation
from duel_dsl.ir.ruleset import Choice, Requirement, Ruleset
from duel_dsl.ir.types import NUMBER

MIRRORED = {LESS: MORE, AT_MOST: AT_LEAST, EQUAL: EQUAL, AT_LEAST: AT_MOST, MORE: LESS}


class PickPlan:
    """One way to meet all the requirements on a choice, as conditions that must all hold."""

    def __init__(self, choice: Choice) -> None:
        self.choice = choice
        self.guards: list[Expr] = []
        """The conditions that do not depend on the pick."""
        self.least: list[Expr] = []
        self.most: list[Expr] = []
        self.for_each_member: list[Loop] = []
        self.shape: Expr | None = None
        """The reference to a shape that the cells must have."""
        self.alike = False
        self.rest: list[Expr] = []
        """The conditions that are tested on each pick once it is built."""

    def add(self, condition: Expr) -> None:
        picked = self.choice.variable
        if not condition.mentions(picked):
            self.guards.append(condition)
        elif bound := _size_bound(condition, picked):
            self._add_bound(*bound)
        elif not self._add_about_members(condition):
            self.rest.append(condition)

    def _add_bound(self, comparison: Operation, size: Expr) -> None:
        if comparison in (LESS, AT_MOST, EQUAL):
            self.most.append(_plus(size, -1) if comparison == LESS else size)
        if comparison in (MORE, AT_LEAST, EQUAL):
            self.least.append(_plus(size, 1) if comparison == MORE else size)

    def _add_about_members(self, condition: Expr) -> bool:
        """Add a condition that narrows what a set is built from, and say whether it is one."""
        picked = self.choice.variable
        # A card that is picked unseen is not known until it is revealed.
        is_open_set = self.choice.form == SOME_OF.word and not picks_unseen(self.choice)
        if not is_open_set or condition.operands()[:1] != (picked,):
            return False
        match condition:
            case Loop(operations.ALL, body=test) if not test.mentions(picked):
                self.for_each_member.append(condition)
            case _ if picked.type.any_grid:
                # The tables of shapes and of kinds are each for one grid.
                return False
            case Apply(operations.HAS_SHAPE, (_, shape)) if self.shape is None:
                self.shape = shape
            case Apply(operations.ALIKE):
                self.alike = True
            case _:
                return False
        return True


def picks_unseen(choice: Choice) -> bool:
    return any(options.is_a(operations.TOPS) for options in choice.options)


def plans_for(
    rules: Ruleset, choice: Choice, requirements: list[Requirement]
) -> Iterator[PickPlan]:
    """One for each combination of requirements and exceptions. A pick that fits any is legal."""
    for conditions in product(*(requirement.ways for requirement in requirements)):
        plan = PickPlan(choice)
        for condition in conditions:
            for part in conjuncts(inline(rules, condition)):
                plan.add(part)
        if plan.shape and plan.alike:
            # Sets are built in only one way, and the shape leaves fewer to test.
            plan.rest.append(apply(operations.ALIKE, choice.variable))
        yield plan


def _size_bound(condition: Expr, picked: Variable) -> tuple[Operation, Expr] | None:
    """The condition as a comparison of the pick's size with a bound, if it can be put so.

    For example, `3 >= size(held) + size(picked)` is `size(picked) <= 3 - size(held)`.
    """
    if not (isinstance(condition, Apply) and condition.operation in MIRRORED):
        return None
    comparison, (left, right) = condition.operation, condition.arguments
    if right.mentions(picked):
        comparison, left, right = MIRRORED[comparison], right, left
    while left.is_a(operations.PLUS):
        first, second = left.operands()
        left, other = (first, second) if first.mentions(picked) else (second, first)
        right = apply(operations.MINUS, right, other)
    is_size = left.is_a(operations.SIZE, operations.SIZE_OF_TOKENS) and left.operands() == (picked,)
    return (comparison, right) if is_size and not right.mentions(picked) else None


def _plus(number: Expr, amount: int) -> Expr:
    return apply(operations.PLUS, number, Constant(amount, NUMBER))
