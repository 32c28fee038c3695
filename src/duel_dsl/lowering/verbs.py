"""What each verb of a step does."""

from __future__ import annotations

from collections.abc import Callable

from duel_dsl.ir.program import Expr, Step
from duel_dsl.ir.types import CARD, DECK, KIND, NUMBER, PILE, PLAYER, ROW, TOKENS, TRUTH, Type
from duel_dsl.lowering import expressions
from duel_dsl.lowering.context import Entry, Mistake, Scope
from duel_dsl.lowering.expressions import text_of, typed
from duel_dsl.lowering.types import as_cells, coerce, contents, converted, storable, wrong_type
from duel_dsl.packs.tree import Node

KEYS_OF_VERBS = ("from", "to", "under", "as", "with", "by", "quietly")


class Phrase:
    """A step's verb with its other keys. Keys that the verb never asks for are faults."""

    def __init__(self, scope: Scope, entry: Entry, verb: str) -> None:
        self.scope, self.entry, self.verb = scope, entry, verb
        self.context = scope.context
        self.object = entry.need(verb)
        self.unread = {key for key in KEYS_OF_VERBS if entry.node.get(key)}

    def optional(self, key: str) -> Node | None:
        self.unread.discard(key)
        return self.entry.node.get(key)

    def node(self, key: str) -> Node:
        node = self.optional(key)
        if node is None:
            raise Mistake(f"'{self.verb}: {text_of(self.object)}' needs a '{key}'.")
        return node

    def pile(self, key: str) -> Expr:
        return typed(self.scope, self.node(key), PILE)

    def result(self, type: Type) -> Expr | None:
        """The variable that `as` names."""
        node, scope = self.optional("as"), self.scope
        if node is None:
            return None
        if node.value in ("me", "it", "this"):
            raise Mistake(
                f"'{node.value}' already means something. Choose another name after 'as'."
            )
        if node.value in scope.own and scope.variable(node.value).type == type:
            return scope.variable(node.value)
        scope.own.add(node.value)
        return scope.add(node.value, type)


def lower_verb(scope: Scope, entry: Entry, verb: str) -> tuple[Step, ...]:
    phrase = Phrase(scope, entry, verb)
    step = VERBS[verb](phrase)
    for key in sorted(phrase.unread):
        scope.context.report(
            entry.need(key), f"'{key}' does not go with '{verb}: {text_of(phrase.object)}'."
        )
    return (step,)


def _move(phrase: Phrase) -> Step:
    scope, text = phrase.scope, text_of(phrase.object)
    moved = expressions.value(scope, phrase.object)
    if (cards := converted(scope, moved, CARD.list)) is not None:
        return _move_cards(phrase, cards)
    if moved.type.name == "cell":
        return _move_cells(phrase, as_cells(moved, text))
    if contents(moved).type not in (KIND, TOKENS):
        raise wrong_type(text, moved, "a card, a cell or tokens")
    source, target = phrase.pile("from"), expressions.value(scope, phrase.node("to"))
    if target.type.name == "cell" and not target.type.many:
        coerce(scope, moved, TOKENS, text)
        return Step("put", (coerce(scope, moved, KIND, text), source, target))
    target = coerce(scope, target, PILE, text_of(phrase.node("to")))
    if moved.type == KIND and not phrase.optional("as"):
        return Step("move-one", (moved, source, target))
    return Step(
        "move-tokens",
        (coerce(scope, moved, TOKENS, text), source, target),
        result=phrase.result(TOKENS),
    )


def _move_cells(phrase: Phrase, cells: Expr) -> Step:
    target = expressions.value(phrase.scope, phrase.node("to"))
    if target.type.name == "cell":
        raise Mistake("A token goes from cell to cell by 'swap', as in swap: '[here, there]'.")
    pile = coerce(phrase.scope, target, PILE, text_of(phrase.node("to")))
    return Step("take-cells", (cells, pile), result=phrase.result(TOKENS))


def _move_cards(phrase: Phrase, cards: Expr) -> Step:
    quietly = phrase.optional("quietly")
    op = "shift-cards" if quietly and quietly.value else "move-cards"
    if under := phrase.optional("under"):
        return Step(op, (phrase.scope.me, cards, typed(phrase.scope, under, DECK)), True)
    target = expressions.value(phrase.scope, phrase.node("to"))
    if target.type not in (DECK, ROW):
        raise wrong_type(text_of(phrase.node("to")), target, "a place for cards")
    return Step(op, (phrase.scope.me, cards, target), target.type == ROW)


def _draw(phrase: Phrase) -> Step:
    count = typed(phrase.scope, phrase.object, NUMBER)
    source = expressions.value(phrase.scope, phrase.node("from"))
    if contents(source).type.many:
        raise Mistake(
            "'draw' takes tokens from a pile. For a card or a cell at random, use 'for-random'."
        )
    pile = coerce(phrase.scope, source, PILE, text_of(phrase.node("from")))
    return Step("draw", (count, pile, phrase.pile("to")), result=phrase.result(TOKENS))


def _fill(phrase: Phrase) -> Step:
    grid = expressions.value(phrase.scope, phrase.object)
    if grid.op != "cells":
        raise wrong_type(text_of(phrase.object), grid, "the name of a grid")
    return Step("fill", (phrase.pile("from"),), grid.type.grid)


def _swap(phrase: Phrase) -> Step:
    return Step(
        "swap", (as_cells(expressions.value(phrase.scope, phrase.object), text_of(phrase.object)),)
    )


def _shuffle(phrase: Phrase) -> Step:
    return Step("shuffle", (typed(phrase.scope, phrase.object, DECK.list),))


def _deal(phrase: Phrase) -> Step:
    row = expressions.value(phrase.scope, phrase.object)
    if row.op != "place" or not phrase.context.rules.places[row.value].shows:
        raise Mistake(
            f"'{text_of(phrase.object)}' cannot be dealt to: only a row with 'shows' can."
        )
    return Step("deal", (row,), row.value)


def _set(phrase: Phrase) -> Step:
    target = _target(phrase, phrase.object)
    return _store(phrase, target, typed(phrase.scope, phrase.node("to"), target.type))


def _add(phrase: Phrase) -> Step:
    target = _target(phrase, phrase.node("to"))
    coerce(phrase.scope, target, NUMBER, text_of(phrase.node("to")))
    return _store(
        phrase, target, Expr("+", NUMBER, (target, typed(phrase.scope, phrase.object, NUMBER)))
    )


def _target(phrase: Phrase, node: Node) -> Expr:
    target = expressions.value(phrase.scope, node)
    if target.op not in ("counter", "field"):
        raise Mistake(
            f"'{text_of(node)}' cannot be changed by '{phrase.verb}': only a counter or a card's field can."
        )
    return target


def _store(phrase: Phrase, target: Expr, value: Expr) -> Step:
    return Step(f"set-{target.op}", (phrase.scope.me, value, *target.args), target.value)


def _let(phrase: Phrase) -> Step:
    phrase.node("as")
    value = storable(expressions.value(phrase.scope, phrase.object))
    return Step("let", (value,), result=phrase.result(value.type))


def _call(phrase: Phrase) -> Step:
    procedures = phrase.context.section("procedures")
    id = phrase.context.name(phrase.object, procedures, "procedure")
    return Step("call", _arguments(phrase, procedures[id]), phrase.context.procedures[id])


def _ask(phrase: Phrase) -> Step:
    questions = phrase.context.section("questions")
    id = phrase.context.name(phrase.object, questions, "question")
    return Step("ask", _arguments(phrase, questions[id]), id)


def _arguments(phrase: Phrase, callee: Entry) -> tuple[Expr, ...]:
    wanted = phrase.context.parameter_types(callee)
    phrase.optional("with")
    given = dict(phrase.entry.node.entries("with"))
    for name, node in given.items():
        phrase.context.known(node, wanted, f"parameter of '{callee.id}' called", name)
    if missing := [name for name in wanted if name not in given]:
        raise Mistake(f"'{callee.id}' takes '{missing[0]}'. Add 'with: {{{missing[0]}: …}}'.")
    return (
        phrase.scope.me,
        *(typed(phrase.scope, given[name], type) for name, type in wanted.items()),
    )


def _go_on(phrase: Phrase) -> Step:
    return Step("go-on", (typed(phrase.scope, phrase.object, TRUTH),))


def _next_turn(phrase: Phrase) -> Step:
    return Step("next-turn", (typed(phrase.scope, phrase.object, PLAYER),))


def _win(phrase: Phrase) -> Step:
    winner, by = typed(phrase.scope, phrase.object, PLAYER), phrase.optional("by")
    return Step(
        "win",
        (winner,),
        by and phrase.context.name(by, phrase.context.section("victories"), "victory"),
    )


def _end(phrase: Phrase) -> Step:
    phrase.context.name(phrase.object, ("draw",), "ending")
    return Step("end")


VERBS: dict[str, Callable[[Phrase], Step]] = {
    "move": _move,
    "draw": _draw,
    "fill": _fill,
    "swap": _swap,
    "shuffle": _shuffle,
    "deal": _deal,
    "set": _set,
    "add": _add,
    "let": _let,
    "call": _call,
    "ask": _ask,
    "go-on": _go_on,
    "next-turn": _next_turn,
    "win": _win,
    "end": _end,
}
