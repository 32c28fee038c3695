"""Checks an expression's names and types, and gives its typed form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.ir import operations
from duel_dsl.ir.nodes import TRUE, Constant, Expr, ListOf, QuantityOf, Variable, apply, loop
from duel_dsl.ir.operations import OPERATIONS, Operation, meanings
from duel_dsl.ir.ruleset import Watched
from duel_dsl.ir.types import (
    ABILITY,
    ANY,
    DECK,
    KIND,
    ME,
    NONE,
    NOTHING,
    NUMBER,
    PLAYER,
    ROW,
    SOMEONE,
    TOKENS,
    TRUTH,
    Type,
)
from duel_dsl.lowering import names
from duel_dsl.lowering.context import LoweringError, Scope, undefined
from duel_dsl.lowering.conversions import (
    coerce,
    contents,
    converted,
    describe,
    meaning_for,
    side_by_side,
    storable,
    unify,
    wrong_type,
)
from duel_dsl.lowering.syntax import Syntax, parse
from duel_dsl.packs.tree import Node

LOOKED_FOR = {
    **dict.fromkeys(("random", "roll", "die", "dice"), Message("use-for-random")),
    **dict.fromkeys(("best", "cheapest", "most", "least"), Message("use-highest")),
    "range": Message("use-range"),
}
"""Functions that authors look for, each with what to write instead."""


def text_of(node: Node) -> str:
    """An expression as it was written, though YAML may have read it as a number or a list."""
    if isinstance(node.value, list):
        return f"[{', '.join(map(text_of, node.value))}]"
    return str(node.value).lower() if isinstance(node.value, bool) else str(node.value)


def lower_value(scope: Scope, node: Node) -> Expr:
    """An expression of any type. A fault is reported at its node, and stops whatever needs it."""
    with scope.context.reporting_at(node):
        return Checker(scope).check(parse(text_of(node)))
    raise LoweringError


def lower_list(scope: Scope, node: Node) -> Expr:
    return coerce(scope, lower_value(scope, node), ANY.list, text_of(node))


def lower_as(scope: Scope, node: Node, wanted: Type) -> Expr:
    """An expression of a known type. After a fault it gives a stand-in, to find later faults."""
    with scope.context.reporting_at(node):
        return Checker(scope).check_as(wanted, parse(text_of(node)))
    return Constant(NONE, wanted)


def lower_condition(scope: Scope, node: Node | None) -> tuple[Expr, Watched]:
    """A test, with the values worth showing to someone who asks why it held or not."""
    if node is None:
        return TRUE, ()
    with scope.context.reporting_at(node):
        checker, syntax = Checker(scope), parse(text_of(node))
        test = checker.check_as(TRUTH, syntax)
        looked_at = {part.text: storable(checker.check(part)) for part in _operands(syntax)}
        watches = [pair for pair in looked_at.items() if not isinstance(pair[1], Constant)]
        return test, tuple(watches)
    return TRUE, ()


def _operands(syntax: Syntax) -> Iterator[Syntax]:
    """The sides of each comparison in a condition, and each of its other tests as a whole."""
    inner = [part for part in syntax.parts if isinstance(part, Syntax)]
    if syntax.rule in ("disjunction", "conjunction", "negation"):
        for part in inner:
            yield from _operands(part)
    elif syntax.rule in ("comparison", "membership"):
        yield from inner
    else:
        yield syntax


class Checker:
    """Gives each rule of `expression.lark` its meaning, in the method of the same name."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._is_inside = False

    def check(self, syntax: Syntax) -> Expr:
        is_whole, self._is_inside = not self._is_inside, True
        result: Expr = getattr(self, f"_{syntax.rule}")(*syntax.parts)
        self._is_inside = not is_whole
        if is_whole or result.type == TRUTH:
            self.scope.context.note_written(result, syntax.rule, syntax.text, is_whole)
        return result

    def check_as(self, wanted: Type, syntax: Syntax) -> Expr:
        if wanted in names.REFERENCE_TYPES:
            return names.reference(self.scope, wanted, syntax.text)
        return coerce(self.scope, self.check(syntax), wanted, syntax.text)

    def by_signature(
        self, operation: Operation, arguments: Sequence[Syntax], first: Expr | None = None
    ) -> Expr:
        """An operation on these arguments, of which the first may have been checked already."""
        checked = [] if first is None else [first]
        for wanted, syntax in list(zip(operation.written, arguments, strict=True))[len(checked) :]:
            if operation.loops and checked:
                members = checked[0]
                member_type = members.type.one if members.type.many else KIND
                with self.scope.binding("it", member_type) as it:
                    return loop(operation, members, it, self.check_as(wanted, syntax))
            checked.append(self.check_as(wanted, syntax))
        if ME in operation.takes:
            checked.insert(operation.takes.index(ME), self.scope.me)
        return apply(operation, *checked)

    # Values

    def _number(self, digits: str) -> Expr:
        if int(digits) > limits.NUMBER.most:
            raise LoweringError(Diagnostic("digits-past-limit", digits=digits, limit=limits.NUMBER))
        return Constant(int(digits), NUMBER)

    def _handful(self, digits: str, name: str) -> Expr:
        one = coerce(self.scope, self._name(name), TOKENS, name)
        return apply(operations.TOKENS_TIMES, one, self._number(digits))

    def _name(self, name: str) -> Expr:
        return names.value_named(self.scope, name)

    def _list(self, *members: Syntax) -> Expr:
        if not members:
            return Constant((), NOTHING.list)
        if [member.rule for member in members] == ["range"]:
            return self.check(members[0])
        first, *others = side_by_side(self.scope, *map(self.check, members))
        first = storable(first)
        if first.type.many or first.type == NOTHING:
            raise wrong_type(members[0].text, first, ANY)
        others = [
            coerce(self.scope, other, first.type, member.text)
            for other, member in zip(others, members[1:], strict=True)
        ]
        return ListOf((first, *others), first.type.list)

    def _range(self, least: Syntax, most: Syntax) -> Expr:
        numbers = self.by_signature(operations.RANGE, (least, most))
        match numbers.operands():
            case Constant(int(low)), Constant(int(high)) if high - low >= limits.RANGE_LENGTH.most:
                raise LoweringError(Diagnostic("range-past-limit", limit=limits.RANGE_LENGTH))
        return numbers

    def _attribute(self, owner: Syntax, name: str) -> Expr:
        if owner.text in ("game", "turn"):
            return names.shared_counter(self.scope, owner.text, name)
        return names.attribute(self.scope, self.check(owner), name, owner.text)

    def _index(self, holder: Syntax, key: Syntax) -> Expr:
        within = self.check(holder)
        if within.type in (DECK, ROW):
            within = contents(within)
        if within.type.many and (nth := meaning_for(meanings("operator", "[]"), within.type)):
            return self.by_signature(nth, (holder, key), within)
        if within.type.many:
            fault = Diagnostic("no-numbered-members", text=holder.text, found=describe(within.type))
            raise LoweringError(fault.advising(Message("use-first", text=holder.text)))
        return names.amount(self.scope, within, self.check_as(KIND, key), holder.text)

    # Functions

    def _call(self, name: str, *arguments: Syntax) -> Expr:
        # A pack's own quantity comes first, so that a new function can never break a pack.
        quantities = self.scope.context.section("quantities")
        if name in quantities:
            return self._quantity(name, arguments)
        known = meanings("function", name)
        if not known:
            fault = undefined("undefined-function", name, [*OPERATIONS["function"], *quantities])
            raise LoweringError(fault.advising(LOOKED_FOR.get(name, Message("use-quantity"))))
        fitting = [each for each in known if len(each.written) == len(arguments)]
        if not fitting:
            raise _wrong_count(name, len(known[0].written), len(arguments))
        if operations.TOPS in fitting:
            raise LoweringError(Diagnostic("tops-outside-choice"))
        if len(fitting) == 1:
            return self.by_signature(fitting[0], arguments)
        first = self.check(arguments[0])
        if operation := meaning_for(fitting, contents(first).type):
            return self.by_signature(operation, arguments, contents(first))
        raise wrong_type(arguments[0].text, first, *(each.written[0] for each in fitting))

    def _quantity(self, name: str, arguments: Sequence[Syntax]) -> Expr:
        quantity = self.scope.context.quantity(name)
        types = [parameter.type for parameter in quantity.parameters[1:]]
        if len(arguments) != len(types):
            raise _wrong_count(name, len(types), len(arguments))
        checked = map(self.check_as, types, arguments)
        return QuantityOf(name, (self.scope.me, *checked), quantity.type)

    # Operators

    def _negative(self, operand: Syntax) -> Expr:
        return apply(operations.MINUS, Constant(0, NUMBER), self.check_as(NUMBER, operand))

    def _arithmetic(self, left: Syntax, word: str, right: Syntax) -> Expr:
        first, second = self.check(left), self.check(right)
        if word == "*" and first.type == NUMBER != second.type:
            # The table has tokens times a number, and a pack may write it either way round.
            first, second, left, right = second, first, right, left
        for operation in meanings("operator", word):
            if (fitted := converted(self.scope, first, operation.takes[0])) is not None:
                other = coerce(self.scope, second, operation.takes[1], right.text)
                return apply(operation, fitted, other)
        raise wrong_type(left.text, first, NUMBER)

    def _comparison(self, left: Syntax, word: str, right: Syntax) -> Expr:
        operation, *of_tokens = meanings("operator", word)
        if ANY not in operation.takes:
            first, second = self.check(left), self.check(right)
            if of_tokens and contents(first).type == TOKENS and second.type != NUMBER:
                [operation] = of_tokens
            wanted = operation.takes[0]
            first = coerce(self.scope, first, wanted, left.text)
            return apply(operation, first, coerce(self.scope, second, wanted, right.text))
        text = f"{left.text} {word} {right.text}"
        sides = unify(self.scope, self.check(left), self.check(right), text)
        if any(map(self._has_no_order, sides)):
            return apply(operation, *(apply(operations.SORTED, side) for side in sides))
        return apply(operation, *sides)

    def _has_no_order(self, value: Expr) -> bool:
        """Whether it is a row's cards or the pick of a `some-of`, or a part of either."""
        if value.is_a(operations.WHERE):
            return self._has_no_order(value.operands()[0])
        if value.is_a(operations.CARDS_IN):
            return value.operands()[0].type == ROW
        return isinstance(value, Variable) and value in self.scope.context.sets_picked

    def _test(self, subject: Syntax, negated: str | None, name: str) -> Expr:
        test = names.test(self.scope, self.check(subject), name, subject.text)
        return apply(operations.NOT, test) if negated else test

    def _has(self, subject: Syntax, name: str) -> Expr:
        ability, holder = names.reference(self.scope, ABILITY, name), self.check(subject)
        known = meanings("operator", "has")
        if operation := meaning_for(known, holder.type):
            return apply(operation, holder, ability)
        raise wrong_type(subject.text, holder, *(each.takes[0] for each in known))

    def _membership(self, member: Syntax, negated: str | None, within: Syntax) -> Expr:
        members, sought = side_by_side(
            self.scope, self.check_as(ANY.list, within), self.check(member)
        )
        # A field that names nobody is simply not among the players.
        wanted = SOMEONE if members.type.one == PLAYER else members.type.one
        if sought.type != wanted:
            sought = coerce(self.scope, sought, members.type.one, member.text)
        test = apply(operations.IN, sought, members)
        return apply(operations.NOT, test) if negated else test

    def _negation(self, operand: Syntax) -> Expr:
        return self.by_signature(operations.NOT, (operand,))

    def _conjunction(self, *operands: Syntax) -> Expr:
        return apply(operations.AND, *(self.check_as(TRUTH, each) for each in operands))

    def _disjunction(self, *operands: Syntax) -> Expr:
        return apply(operations.OR, *(self.check_as(TRUTH, each) for each in operands))

    def _where(self, source: Syntax, test: Syntax) -> Expr:
        members = contents(self.check(source))
        if operation := meaning_for(meanings("operator", "where"), members.type):
            return self.by_signature(operation, (source, test), members)
        raise wrong_type(source.text, members, ANY.list)

    def _conditional(self, test: Syntax, then: Syntax, otherwise: Syntax) -> Expr:
        text = f"{then.text} else {otherwise.text}"
        first, second = unify(self.scope, self.check(then), self.check(otherwise), text)
        return apply(operations.IF, self.check_as(TRUTH, test), first, second)


def _wrong_count(name: str, wanted: int, given: int) -> LoweringError:
    return LoweringError(Diagnostic("argument-count", name=name, count=wanted, given=given))
