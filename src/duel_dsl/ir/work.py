"""How much work an expression is.

An expression cannot loop for ever, but rules can rest on each other in a circle, and loops within
loops multiply. Lowering refuses both by this estimate. The compiler weighs steps and picks by it,
so that a loop cannot multiply a costly expression past the limits.

Every list is taken at the greatest length that it can have. That is often far more than it has in
play, as no player holds every card. So there are two estimates, each with its own limit: the worst
case, and the usual case, in which no list is longer than `USUAL_LENGTH`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError, LimitError
from duel_dsl.ir import operations
from duel_dsl.ir.nodes import Apply, Constant, Expr, ListOf, Loop, PlaceOf, QuantityOf, Reference
from duel_dsl.ir.ruleset import Ruleset, per_ruleset
from duel_dsl.ir.statements import Let
from duel_dsl.ir.types import CARD, MOVES, NONE, PLAYER, TOKENS

USUAL_LENGTH = 25

DEEPEST_CHAIN = limits.NESTING.most // 2

RuleName = tuple[Literal["quantity", "move", "victory"], str]


class Work(NamedTuple):
    """About how many operations something takes."""

    usual: int = 0
    worst: int = 0

    @property
    def counted(self) -> int:
        """Both as one number, on the scale of the usual case."""
        return max(self.usual, self.worst * limits.EXPRESSION_WORK.most // limits.WORST_WORK.most)


def _total(*parts: Work) -> Work:
    usual = worst = 0
    for part in parts:
        usual += part.usual
        worst += part.worst
    return Work(usual, worst)


ONE = Work(1, 1)


class WorkEstimator:
    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._known: dict[RuleName, Work] = {}
        self._under_way: list[RuleName] = []

    def work(self, expression: Expr) -> Work:
        """Raises DuelError for rules that go in a circle."""
        rules = self._rules
        match expression:
            case Loop(_, members, _, body):
                length, each = longest(rules, members), self.work(body)
                rounds = Work(min(length, USUAL_LENGTH) * each.usual, length * each.worst)
                return _total(ONE, self.work(members), rounds)
            case Apply(operation, arguments):
                # An operation may go through each list that it is given.
                members_seen = sum(longest(rules, each) for each in arguments if each.type.many)
                own = operation.work + (0 if operation == operations.SIZE else members_seen)
                victories = rules.victories if operation.tests_victories else ()
                tests = [self._work_of(("victory", id)) for id in victories]
                return _total(Work(operation.work, own), *map(self.work, arguments), *tests)
            case QuantityOf(id, arguments):
                return _total(ONE, *map(self.work, arguments), self._work_of(("quantity", id)))
            case Reference(id, type):
                moves = rules.moves_called(id) if type == MOVES else ()
                return _total(*[self._work_of(("move", move)) for move in moves])
        operands = expression.operands()
        return _total(ONE, *map(self.work, operands)) if operands else ONE

    def _work_of(self, rule: RuleName) -> Work:
        _, id = rule
        if rule in self._under_way:
            circle = [each for _, each in self._under_way[self._under_way.index(rule) :]]
            raise DuelError(Diagnostic("circular-rule", name=id, circle=" → ".join([*circle, id])))
        if len(self._under_way) > DEEPEST_CHAIN:
            raise LimitError(Diagnostic("rules-too-deep", name=id, limit=limits.NESTING))
        if rule not in self._known:
            self._under_way.append(rule)
            self._known[rule] = _total(*map(self.work, expressions_of(self._rules, rule)))
            self._under_way.pop()
        return self._known[rule]


def longest(rules: Ruleset, members: Expr) -> int:
    """The most members that a list can have, or the number of kinds in some tokens."""
    match members:
        case Constant(tuple(written)) | ListOf(written):
            return len(written)
        case Loop(operations.WHERE, whole) | Apply(operations.SORTED, (whole,)):
            return longest(rules, whole)
        case Apply(operations.CELLS_ON_ANY_GRID, (whole, _)):
            return longest(rules, whole)
        case Apply(operations.IF, (_, first, second)):
            return max(longest(rules, first), longest(rules, second))
        case Apply(operations.CARDS_IN, (PlaceOf(place),)) if rules.places[place].kind == "deck":
            return _deck_sizes(rules)[place]
        case Apply(operations.RANGE, (least, most)):
            low, high = _fixed_number(rules, least), _fixed_number(rules, most)
            is_known = low is not None and high is not None
            return len(range(low or 0, (high or 0) + 1)) if is_known else limits.RANGE_LENGTH.most
        case Apply(operation, (_, Constant(int(count)))) if operation.word in ("top", "first"):
            return max(0, min(count, _longest_of_type(rules, members)))
        case QuantityOf(id) if id in rules.quantities:
            return _longest_of_quantity(rules, id)
    return _longest_of_type(rules, members)


def _fixed_number(rules: Ruleset, number: Expr) -> int | None:
    """A number that is written out, or a setting that nothing modifies."""
    match number:
        case Constant(int(value)):
            return value
        case QuantityOf(id) if not rules.quantities[id].modifiers:
            setting = rules.settings.get(id)
            return setting if isinstance(setting, int) else None
    return None


def _longest_of_quantity(rules: Ruleset, id: str) -> int:
    quantity, setting = rules.quantities[id], rules.settings.get(id)
    values = [quantity.base, *(modifier.amount for modifier in quantity.modifiers)]
    if isinstance(setting, tuple):
        values[0] = Constant(setting, quantity.type)
    # Other quantities are not followed, since modifiers can lead round in a circle.
    return max(
        _longest_of_type(rules, value)
        if any(isinstance(part, QuantityOf) for part in value.walk())
        else longest(rules, value)
        for value in values
    )


def _longest_of_type(rules: Ruleset, members: Expr) -> int:
    type = members.type
    if type.any_grid:
        return sum(len(grid.cell_names) for grid in rules.grids)
    if type.grid != NONE:
        return len(rules.grid(type.grid).cell_names)
    if type == TOKENS or type.name == "kind":
        return len(rules.kinds)
    if type.one == CARD:
        return len(rules.cards)
    if type.one == PLAYER:
        return rules.seats.allowed[-1]
    if type.name == "deck":
        return len(rules.places)
    return _longest_list_of_numbers(rules)


@per_ruleset
def _longest_list_of_numbers(rules: Ruleset) -> int:
    """Of all those that a variable or a quantity may hold."""
    values = [each.value for each in rules.statements if isinstance(each, Let)]
    values += [value for each in rules.quantities.values() for value in each.expressions()]
    parts = [part for value in values for part in value.walk()]
    written = [part for part in parts if isinstance(part, ListOf) or part.is_a(operations.RANGE)]
    lengths = [len(value) for value in rules.settings.values() if isinstance(value, tuple)]
    return max([USUAL_LENGTH, *lengths, *(longest(rules, each) for each in written)])


@per_ruleset
def _deck_sizes(rules: Ruleset) -> Counter[str | None]:
    return Counter(map(rules.deck_of, rules.cards.values()))


def expressions_of(rules: Ruleset, rule: RuleName) -> Iterator[Expr]:
    """Those that are worked out to find a quantity, a victory, or whether a move is possible."""
    sort, id = rule
    if sort == "victory":
        yield rules.victories[id].condition
    elif sort == "quantity":
        yield from rules.quantities[id].expressions()
    else:
        move = rules.moves[id]
        yield from move.expressions()
        for exchange in rules.exchanges_for(move):
            yield from (exchange.condition, *exchange.terms)
