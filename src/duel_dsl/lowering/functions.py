"""The functions that expressions can call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from duel_dsl.ir.program import Expr
from duel_dsl.ir.types import CARD, DECK, KIND, NUMBER, TOKENS, TRUTH
from duel_dsl.lowering.context import Mistake, parameters_of, unknown
from duel_dsl.lowering.names import size
from duel_dsl.lowering.syntax import Syntax
from duel_dsl.lowering.types import as_cells, as_list

if TYPE_CHECKING:
    from duel_dsl.lowering.expressions import Checker

# By name: the types of the arguments, and of the result.
PLAIN = {
    "min": ((NUMBER, NUMBER), NUMBER),
    "max": ((NUMBER, NUMBER), NUMBER),
    "most-alike": ((TOKENS,), NUMBER),
    "one-each": ((KIND.list,), TOKENS),
    "top": ((DECK,), CARD),
}
# By name: the type of what is computed for each member, and of the result.
OVER_MEMBERS = {
    "all": (TRUTH, TRUTH),
    "any": (TRUTH, TRUTH),
    "count": (TRUTH, NUMBER),
    "sum": (NUMBER, NUMBER),
}
OF_CELLS = {"tokens-on": TOKENS, "alike": TRUTH, "longest-line": NUMBER}
FUNCTIONS = (*PLAIN, *OVER_MEMBERS, *OF_CELLS, "size", "tops", "can", "made")
CHANCE_WORDS = ("random", "roll", "die", "dice")
FOR_CHANCE = "For chance, give a step 'for-random: [1, 2, 3]', and call the result 'it'."
FOR_OTHERS = "To make one, add a quantity with 'takes'."


def call(checker: Checker, name: str, arguments: tuple[Syntax, ...]) -> Expr:
    context, first = checker.scope.context, arguments[0]
    if name in context.section("quantities"):
        return _quantity(checker, name, arguments)
    if name not in FUNCTIONS:
        advice = FOR_CHANCE if name in CHANCE_WORDS else FOR_OTHERS
        raise Mistake(
            f"{unknown('function', name, [*FUNCTIONS, *context.section('quantities')])} {advice}"
        )
    if name == "top" and len(arguments) == 2:
        return Expr(
            "top-few", CARD.list, (checker.of(DECK, first), checker.of(NUMBER, arguments[1]))
        )
    _expect(
        name, len(PLAIN[name][0]) if name in PLAIN else 2 if name in OVER_MEMBERS else 1, arguments
    )
    if name in PLAIN:
        return Expr(name, PLAIN[name][1], tuple(map(checker.of, PLAIN[name][0], arguments)))
    if name in OVER_MEMBERS:
        each, result = OVER_MEMBERS[name]
        return checker.over(
            name, result, as_list(checker.any(first), first.text), arguments[1], each
        )
    if name in OF_CELLS:
        return Expr(name, OF_CELLS[name], (as_cells(checker.any(first), first.text),))
    if name == "size":
        return size(checker.any(first), first.text)
    if name == "tops":
        raise Mistake(
            "tops(…) can only be a whole list of a choice. For the card itself, write top(…)."
        )
    return _can(checker, first.text) if name == "can" else _made(checker, first.text)


def _expect(name: str, count: int, arguments: tuple[Syntax, ...]) -> None:
    if len(arguments) != count:
        raise Mistake(
            f"{name}(…) takes {count} value{'s' * (count != 1)}, but is given {len(arguments)}."
        )


def _quantity(checker: Checker, name: str, arguments: tuple[Syntax, ...]) -> Expr:
    quantity = checker.scope.context.quantity(name)
    types = [parameter.type for parameter in quantity.parameters[1:]]
    _expect(name, len(types), arguments)
    return Expr(
        "quantity", quantity.type, (checker.scope.me, *map(checker.of, types, arguments)), name
    )


def _can(checker: Checker, name: str) -> Expr:
    context = checker.scope.context
    if name not in context.moves and name not in context.groups:
        raise Mistake(unknown("action, question or group", name, [*context.moves, *context.groups]))
    if name in context.moves and parameters_of(context.moves[name]):
        raise Mistake(f"can({name}) has no answer: that question depends on what it is asked with.")
    return Expr("can", TRUTH, (checker.scope.me,), tuple(context.groups.get(name, [name])))


def _made(checker: Checker, name: str) -> Expr:
    moves = checker.scope.context.moves
    if name not in moves:
        raise Mistake(unknown("action or question", name, moves))
    return Expr("used", NUMBER, (), list(moves).index(name))
