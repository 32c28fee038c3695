"""Expressions → their typed form."""

from __future__ import annotations

from collections.abc import Iterator

from duel_dsl import limits
from duel_dsl.ir.program import TRUE, Expr, constant
from duel_dsl.ir.ruleset import Watched
from duel_dsl.ir.types import CARD, KIND, NONE, NOTHING, NUMBER, PLAYER, TOKENS, TRUTH, Type
from duel_dsl.lowering import names
from duel_dsl.lowering.context import Mistake, Scope, unknown
from duel_dsl.lowering.functions import call
from duel_dsl.lowering.syntax import Syntax, parse
from duel_dsl.lowering.types import (
    as_list,
    coerce,
    contents,
    converted,
    storable,
    unify,
    wrong_type,
)
from duel_dsl.packs.tree import Node


def text_of(node: Node) -> str:
    if isinstance(node.value, list):
        return f"[{', '.join(map(text_of, node.value))}]"
    return str(node.value).lower() if isinstance(node.value, bool) else str(node.value)


def value(scope: Scope, node: Node) -> Expr:
    """An expression of any type. A fault is reported at its node, and ends the lowering of what needs it."""
    with scope.context.at(node):
        return Checker(scope).any(parse(text_of(node)))
    raise Mistake


def typed(scope: Scope, node: Node, wanted: Type) -> Expr:
    """An expression of a known type. After a fault it gives a stand-in, so that later faults are found too."""
    with scope.context.at(node):
        return Checker(scope).of(wanted, parse(text_of(node)))
    return constant(None, wanted)


def condition(scope: Scope, node: Node | None) -> tuple[Expr, Watched]:
    """A test, with the values worth showing to someone who asks why it held or not."""
    if node is None:
        return TRUE, ()
    with scope.context.at(node):
        checker, syntax = Checker(scope), parse(text_of(node))
        test = checker.of(TRUTH, syntax)
        watches = {part.text: storable(checker.any(part)) for part in _operands(syntax)}
        return test, tuple(
            (text, watch) for text, watch in watches.items() if watch.op != "constant"
        )
    return TRUE, ()


def _operands(syntax: Syntax) -> Iterator[Syntax]:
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

    def any(self, syntax: Syntax) -> Expr:
        result: Expr = getattr(self, f"_{syntax.rule}")(*syntax.parts)
        return result

    def of(self, wanted: Type, syntax: Syntax) -> Expr:
        return coerce(self.scope, self.any(syntax), wanted, syntax.text)

    def over(self, op: str, type: Type, members: Expr, body: Syntax, wanted: Type) -> Expr:
        """An operation that evaluates `body` with each member as `it`."""
        with self.scope.binding("it", members.type.one if members.type.many else KIND) as it:
            return Expr(op, type, (members, self.of(wanted, body)), it.value)

    def _number(self, digits: str) -> Expr:
        if int(digits) > limits.NUMBER.most:
            raise Mistake(f"{digits} passes {limits.NUMBER}.")
        return constant(int(digits), NUMBER)

    def _handful(self, digits: str, name: str) -> Expr:
        one = coerce(self.scope, self._name(name), TOKENS, name)
        return Expr("tokens*", TOKENS, (one, self._number(digits)))

    def _name(self, name: str) -> Expr:
        return names.name_value(self.scope, name)

    def _call(self, name: str, *arguments: Syntax) -> Expr:
        return call(self, name, arguments)

    def _list(self, *members: Syntax) -> Expr:
        if not members:
            return constant((), NOTHING.list)
        first = storable(self.any(members[0]))
        if first.type.many or first.type == NOTHING:
            raise wrong_type(members[0].text, first, "one member of a list")
        return Expr(
            "list",
            first.type.list,
            (first, *(self.of(first.type, member) for member in members[1:])),
        )

    def _attribute(self, owner: Syntax, name: str) -> Expr:
        if owner.text in ("game", "turn"):
            return names.shared_counter(self.scope, owner.text, name)
        return names.attribute(self.scope, self.any(owner), name, owner.text)

    def _index(self, holder: Syntax, key: Syntax) -> Expr:
        within = self.any(holder)
        if within.type in (NUMBER.list, KIND.list):
            beyond = constant(0 if within.type.one == NUMBER else NONE, within.type.one)
            return Expr("nth", within.type.one, (within, self.of(NUMBER, key), beyond))
        return names.amount(self.scope, within, self.of(KIND, key), holder.text)

    def _negative(self, operand: Syntax) -> Expr:
        return Expr("-", NUMBER, (constant(0, NUMBER), self.of(NUMBER, operand)))

    def _arithmetic(self, left: Syntax, op: str, right: Syntax) -> Expr:
        first, second = self.any(left), self.any(right)
        if first.type == second.type == NUMBER:
            return Expr(op, NUMBER, (first, second))
        if op == "*" and first.type == NUMBER:
            first, second, left, right = second, first, right, left
        tokens = converted(self.scope, first, TOKENS)
        if tokens is None or op == "/":
            raise wrong_type(
                *((right.text, second) if first.type == NUMBER else (left.text, first)), "a number"
            )
        other = coerce(self.scope, second, NUMBER if op == "*" else TOKENS, right.text)
        return Expr(f"tokens{op}", TOKENS, (tokens, other))

    def _comparison(self, left: Syntax, op: str, right: Syntax) -> Expr:
        if op not in ("==", "!="):
            return Expr(op, TRUTH, (self.of(NUMBER, left), self.of(NUMBER, right)))
        return Expr(
            op,
            TRUTH,
            unify(self.scope, self.any(left), self.any(right), f"{left.text} {op} {right.text}"),
        )

    def _test(self, subject: Syntax, negated: str | None, name: str) -> Expr:
        return _negated_if(negated, names.test(self.scope, self.any(subject), name, subject.text))

    def _has(self, subject: Syntax, ability: str) -> Expr:
        abilities = self.scope.context.section("abilities")
        if ability not in abilities:
            raise Mistake(unknown("ability", ability, abilities))
        holder, index = self.any(subject), list(abilities).index(ability)
        if holder.type not in (PLAYER, CARD):
            raise wrong_type(subject.text, holder, "a player or a card")
        return Expr("player-has" if holder.type == PLAYER else "card-has", TRUTH, (holder,), index)

    def _membership(self, member: Syntax, negated: str | None, within: Syntax) -> Expr:
        members = as_list(self.any(within), within.text)
        return _negated_if(negated, Expr("in", TRUTH, (self.of(members.type.one, member), members)))

    def _negation(self, operand: Syntax) -> Expr:
        return Expr("not", TRUTH, (self.of(TRUTH, operand),))

    def _conjunction(self, *operands: Syntax) -> Expr:
        return Expr("and", TRUTH, tuple(self.of(TRUTH, operand) for operand in operands))

    def _disjunction(self, *operands: Syntax) -> Expr:
        return Expr("or", TRUTH, tuple(self.of(TRUTH, operand) for operand in operands))

    def _where(self, source: Syntax, test: Syntax) -> Expr:
        members = contents(self.any(source))
        if members.type == TOKENS:
            return self.over("tokens-where", TOKENS, members, test, TRUTH)
        return self.over("where", members.type, as_list(members, source.text), test, TRUTH)

    def _conditional(self, test: Syntax, then: Syntax, otherwise: Syntax) -> Expr:
        first, second = unify(
            self.scope, self.any(then), self.any(otherwise), f"{then.text} else {otherwise.text}"
        )
        return Expr("if", first.type, (self.of(TRUTH, test), first, second))


def _negated_if(negated: str | None, test: Expr) -> Expr:
    return Expr("not", TRUTH, (test,)) if negated else test
