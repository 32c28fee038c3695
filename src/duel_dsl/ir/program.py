"""The typed form of what rules compute and do. Things are known by their index in the ruleset."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from duel_dsl.ir.types import TRUTH, Type


class Expr(NamedTuple):
    """One operation. `engine/compiler/expressions.py` says what each means."""

    op: str
    type: Type
    args: tuple[Expr, ...] = ()
    value: Any = None

    def walk(self) -> Iterator[Expr]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def mentions(self, variable: Expr) -> bool:
        return any(part.op == "var" and part.value == variable.value for part in self.walk())


BINDERS = frozenset(("where", "tokens-where", "all", "any", "count", "sum"))
"""The operations that evaluate their last argument for each member of the first, as the variable `value`."""


def constant(value: Any, type: Type) -> Expr:
    return Expr("constant", type, (), value)


TRUE = constant(True, TRUTH)
FALSE = constant(False, TRUTH)


def all_of(*conditions: Expr) -> Expr:
    return _joined("and", conditions, TRUE)


def any_of(*conditions: Expr) -> Expr:
    return _joined("or", conditions, FALSE)


def _joined(op: str, conditions: tuple[Expr, ...], neutral: Expr) -> Expr:
    parts = tuple(condition for condition in conditions if condition != neutral)
    return neutral if not parts else parts[0] if len(parts) == 1 else Expr(op, TRUTH, parts)


class Step(NamedTuple):
    """One effect. `engine/compiler/steps.py` says what each means."""

    op: str
    args: tuple[Expr, ...] = ()
    value: Any = None
    body: tuple[Step, ...] = ()
    otherwise: tuple[Step, ...] = ()
    result: Expr | None = None
    """The variable that it sets."""


def every_step(steps: Iterable[Step]) -> Iterator[Step]:
    """Each of these, followed by those inside it."""
    for step in steps:
        yield step
        yield from every_step((*step.body, *step.otherwise))


class Routine(NamedTuple):
    """Steps that can be called, and can wait for an answer. The first parameter is the player who acts."""

    parameters: tuple[Expr, ...]
    body: tuple[Step, ...]
    site: int
