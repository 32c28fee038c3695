"""Reads requirements for what they say about a pick of several things, so that only likely picks are built."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from duel_dsl.engine.compiler.analysis import conjuncts, inline
from duel_dsl.engine.compiler.source import Source
from duel_dsl.ir.program import Expr, any_of, constant
from duel_dsl.ir.ruleset import Choice, Requirement
from duel_dsl.ir.types import NUMBER

MIRRORED = {"<": ">", "<=": ">=", "==": "==", ">=": "<=", ">": "<"}


@dataclass
class Plan:
    """One way to meet all the requirements on a choice, as conditions that must all hold."""

    guards: list[Expr] = field(default_factory=list)
    """Those that do not depend on the pick."""
    least: list[Expr] = field(default_factory=list)
    most: list[Expr] = field(default_factory=list)
    each: list[Expr] = field(default_factory=list)
    shape: Expr | None = None
    alike: bool = False
    rest: list[Expr] = field(default_factory=list)
    """Those that are tested on each pick once it is built."""


def met(requirement: Requirement) -> Expr:
    return any_of(*requirement.ways)


def picks_unseen(choice: Choice) -> bool:
    return any(each.options.op == "tops" for each in choice.sources)


def plans(source: Source, choice: Choice, requirements: list[Requirement]) -> Iterator[Plan]:
    """A pick is legal if it fits any of these: one for each combination of requirements and exceptions."""
    for conditions in product(*(requirement.ways for requirement in requirements)):
        plan = Plan()
        for condition in conditions:
            for part in conjuncts(inline(source, condition)):
                _add(plan, choice, part)
        if plan.shape and plan.alike:
            plan.rest.append(Expr("alike", plan.shape.type, (choice.variable,)))
        yield plan


def _add(plan: Plan, choice: Choice, condition: Expr) -> None:
    picked = choice.variable
    about_members = (
        choice.form == "some-of" and not picks_unseen(choice) and condition.args[:1] == (picked,)
    )
    if not condition.mentions(picked):
        plan.guards.append(condition)
    elif bound := _size_bound(condition, picked):
        op, size = bound
        if op in ("<", "<=", "=="):
            plan.most.append(_plus(size, -1) if op == "<" else size)
        if op in (">", ">=", "=="):
            plan.least.append(_plus(size, 1) if op == ">" else size)
    elif about_members and condition.op == "all" and not condition.args[1].mentions(picked):
        plan.each.append(condition)
    elif about_members and condition.op == "shape" and plan.shape is None:
        plan.shape = condition
    elif about_members and condition.op == "alike":
        plan.alike = True
    else:
        plan.rest.append(condition)


def _size_bound(condition: Expr, picked: Expr) -> tuple[str, Expr] | None:
    """The condition as `size(picked) OP bound`, if it can be put so."""
    if condition.op not in MIRRORED:
        return None
    op, (left, right) = condition.op, condition.args
    if right.mentions(picked):
        op, left, right = MIRRORED[op], right, left
    while left.op == "+":
        left, other = left.args if left.args[0].mentions(picked) else left.args[::-1]
        right = Expr("-", NUMBER, (right, other))
    is_size = left.op in ("size", "total") and left.args == (picked,)
    return (op, right) if is_size and not right.mentions(picked) else None


def _plus(number: Expr, amount: int) -> Expr:
    return Expr("+", NUMBER, (number, constant(amount, NUMBER)))
