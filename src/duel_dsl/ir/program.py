"""The typed form of what rules compute and do. Things are known by their index in the ruleset."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

NONE = -1
"""No token, card or place. Tables end with an entry for it, so that it needs no test before a look-up."""


class Type(NamedTuple):
    name: str
    """number, truth, player, kind, card, cell, deck, row, pile, tokens, word or nothing."""
    many: bool = False
    grid: int = NONE
    words: tuple[str, ...] = ()
    """For a word: those that it can be."""

    @property
    def one(self) -> Type:
        return self._replace(many=False)

    @property
    def list(self) -> Type:
        return self._replace(many=True)

    @property
    def may_be_nothing(self) -> bool:
        """Whether NONE is among its values or, for a list, its members."""
        return self.name in ("kind", "card", "deck", "nothing")


NUMBER = Type("number")
TRUTH = Type("truth")
PLAYER = Type("player")
KIND = Type("kind")
CARD = Type("card")
DECK = Type("deck")
ROW = Type("row")
PILE = Type("pile")
TOKENS = Type("tokens")
NOTHING = Type("nothing")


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
