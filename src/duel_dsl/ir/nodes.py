"""The typed form of expressions.

A word that is built in becomes an `Apply` or a `Loop` of its entry in `operations.py`. A name that
a pack defines becomes one of the other nodes. So `size(me.tokens) > hand-limit` is, in short:

    Apply(MORE, Apply(SIZE_OF_TOKENS, Apply(TOKENS_IN, PlaceOf("tokens", me))),
                QuantityOf("hand-limit", me))
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Self, dataclass_transform

from duel_dsl.ir import operations
from duel_dsl.ir.operations import Operation
from duel_dsl.ir.records import Record
from duel_dsl.ir.types import NUMBER, TRUTH, Type


@dataclass_transform(eq_default=False)
class Expr(Record):
    """An expression. Working one out changes nothing, bar the generator's state for a draw."""

    type: Type
    reads_position = False
    """Whether this node does, whatever its operands do."""

    def operands(self) -> tuple[Expr, ...]:
        """The expressions directly inside it."""
        return expressions_among(vars(self).values())

    def map_operands(self, change: Callable[[Expr], Expr]) -> Self:
        """A copy in which each operand is changed."""
        changed: dict[str, object] = {}
        for name, value in vars(self).items():
            if isinstance(value, Expr):
                changed[name] = change(value)
            elif _holds_expressions(value):
                changed[name] = tuple([change(operand) for operand in value])
        return self.replace(**changed) if changed else self

    def walk(self) -> Iterator[Expr]:
        """It, and every expression inside it."""
        waiting: list[Expr] = [self]
        while waiting:
            yield (found := waiting.pop())
            waiting += found.operands()

    def is_a(self, *wanted: Operation) -> bool:
        """Whether it is an `Apply` or a `Loop` of one of these operations."""
        return vars(self).get("operation") in wanted

    def mentions(self, variable: Variable) -> bool:
        return variable in self.walk()


def expressions_among(fields: Iterable[object]) -> tuple[Expr, ...]:
    found: tuple[Expr, ...] = ()
    for value in fields:
        if isinstance(value, Expr):
            found += (value,)
        elif _holds_expressions(value):
            found += value  # type: ignore[operator]
    return found


def _holds_expressions(value: object) -> bool:
    return type(value) is tuple and bool(value) and isinstance(value[0], Expr)


class Constant(Expr):
    """A value in the engine's numbers. A kind or a card is its position in the ruleset."""

    value: int | tuple[int, ...]
    type: Type


class Variable(Expr):
    """A parameter, a choice, or a name that a step or a loop gives. No two share a number."""

    number: int
    type: Type


class Reference(Expr):
    """An entry of the rules that an operation is about, such as the ability in `X has ABILITY`."""

    id: str
    type: Type


class ListOf(Expr):
    members: tuple[Expr, ...]
    type: Type


class Apply(Expr):
    """An operation on some arguments."""

    operation: Operation
    arguments: tuple[Expr, ...]
    type: Type

    def operands(self) -> tuple[Expr, ...]:
        return self.arguments


class Loop(Expr):
    """An operation that works out `body` with each of the members as `variable`."""

    operation: Operation
    members: Expr
    variable: Variable
    body: Expr
    type: Type

    def operands(self) -> tuple[Expr, ...]:
        return self.members, self.body


class GridCells(Expr):
    """Every cell of the grid that its type names."""

    type: Type


class PlaceOf(Expr):
    """A pile, a deck or a row itself, and not what it holds."""

    place: str
    owner: Expr | None
    type: Type


class CounterOf(Expr):
    counter: str
    owner: Expr | None

    type = NUMBER
    reads_position = True


class FieldOf(Expr):
    field: str
    card: Expr
    type: Type

    reads_position = True


class QuantityOf(Expr):
    """A quantity or a setting, with its modifiers. The first argument is the player."""

    quantity: str
    arguments: tuple[Expr, ...]
    type: Type

    reads_position = True


class PlainSetting(Expr):
    """A setting before any modifier."""

    setting: str
    type: Type


class CardTotal(Expr):
    """A `sum` quantity before any modifier. The engine keeps it up to date as cards move."""

    quantity: str
    player: Expr
    type: Type

    reads_position = True


class UsesSpent(Expr):
    """How often a rule with limited `uses` was used this turn, by this card if one is given."""

    site: int
    card: Expr | None

    type = NUMBER
    reads_position = True


TRUE = Constant(True, TRUTH)
FALSE = Constant(False, TRUTH)


def apply(operation: Operation, *arguments: Expr) -> Apply:
    return Apply(operation, arguments, operation.result_for([each.type for each in arguments]))


def loop(operation: Operation, members: Expr, variable: Variable, body: Expr) -> Loop:
    return Loop(operation, members, variable, body, operation.result_for([members.type, body.type]))


def all_of(*conditions: Expr) -> Expr:
    return _joined(operations.AND, conditions, TRUE)


def any_of(*conditions: Expr) -> Expr:
    return _joined(operations.OR, conditions, FALSE)


def _joined(operation: Operation, conditions: tuple[Expr, ...], neutral: Expr) -> Expr:
    parts = [condition for condition in conditions if condition != neutral]
    if len(parts) > 1:
        return apply(operation, *parts)
    return parts[0] if parts else neutral
