"""What a move lets the player pick."""

from __future__ import annotations

from typing import Literal

from duel_dsl.ir.program import Expr, Step, constant
from duel_dsl.ir.ruleset import Choice, Source
from duel_dsl.ir.types import CARD, DECK, NONE, NUMBER, TOKENS, TRUTH, Type
from duel_dsl.lowering import expressions
from duel_dsl.lowering.context import Entry, Mistake, Scope
from duel_dsl.lowering.syntax import Syntax, parse
from duel_dsl.lowering.types import as_list, describe
from duel_dsl.packs.tree import Node
from duel_dsl.text import listed

FORMS: tuple[Literal["one-of", "some-of", "order-of", "word-of", "tokens-from", "pay"], ...]
FORMS = ("one-of", "some-of", "order-of", "word-of", "tokens-from", "pay")
NAMEABLE = ("kind", "card", "cell", "deck", "number")
FOR_WORDS = "For a choice among plain words, write 'word-of: [yes, no]'."


def lower_choice(scope: Scope, entry: Entry) -> Choice:
    context, node = scope.context, entry.node
    forms = [form for form in FORMS if node.get(form)]
    if len(forms) != 1:
        raise Mistake(f"The choice '{entry.id}' needs exactly one of: {', '.join(FORMS)}.")
    if entry.id in scope.names or entry.id in ("it", "this"):
        raise Mistake(f"'{entry.id}' already means something here. Give the choice another id.")
    form, refusal = forms[0], "wrong-payment" if forms == ["pay"] else "bad-choice"
    if (named := node.get("refusal")) and context.known(
        named, context.section("refusals"), "refusal"
    ):
        refusal = named.value
    if node.get("also") and form not in ("one-of", "some-of"):
        raise Mistake(f"'also' does not go with '{form}'.")
    if form in ("tokens-from", "pay"):
        sources = [Source(expressions.typed(scope, entry.need(form), TOKENS), NONE)]
        return Choice(entry.id, form, scope.add(entry.id, TOKENS), tuple(sources), refusal)
    if form == "word-of":
        word = Type("word", words=tuple(each.value for each in node.items(form)))
        words = Source(constant(tuple(range(len(word.words))), word.list), NONE)
        return Choice(entry.id, "one-of", scope.add(entry.id, word), (words,), refusal)

    first = _options(scope, entry.need(form))
    if first.op == "tops" and form == "order-of":
        raise Mistake("Cards that are not seen cannot be put in order.")
    sources = [Source(first, NONE)]
    for other in entry.entries("also"):
        with context.at(other.node):
            options = _options(scope, other.node)
            if options.type != first.type:
                raise Mistake(
                    f"This is {describe(options.type)}, but the choice is from {describe(first.type)}."
                )
            sources.append(Source(options, context.site("source", other)))
    variable = scope.add(entry.id, first.type.one if form == "one-of" else first.type)
    return Choice(entry.id, form, variable, tuple(sources), refusal)


def _options(scope: Scope, node: Node) -> Expr:
    text = expressions.text_of(node)
    with scope.context.at(node):
        syntax, checker = parse(text), expressions.Checker(scope)
        if syntax.rule == "call" and syntax.parts[0] == "tops" and len(syntax.parts) == 2:
            return Expr("tops", CARD.list, (checker.of(DECK.list, syntax.parts[1]),))
        options = as_list(_members(checker, syntax), text)
        if options.type.name not in NAMEABLE:
            wanted = f"a move can only name a {listed(NAMEABLE)}"
            raise Mistake(f"'{text}' is {describe(options.type)}, but {wanted}. {FOR_WORDS}")
        return options
    raise Mistake


def _members(checker: expressions.Checker, syntax: Syntax) -> Expr:
    try:
        return checker.any(syntax)
    except Mistake as mistake:
        if (
            mistake.args
            and syntax.rule == "list"
            and all(part.rule == "name" for part in syntax.parts)
        ):
            raise Mistake(f"{mistake.args[0]} {FOR_WORDS}") from None
        raise


def granting_choice(scope: Scope, entry: Entry, site: int) -> tuple[Choice, tuple[Step, ...]]:
    """The choice of the card whose ability grants an action, and the step that counts its use."""
    cards = Expr("holders", CARD.list, (scope.me,), scope.context.ability_index(entry))
    spent: tuple[Step, ...] = ()
    if uses := entry.node.get("uses"):
        card = scope.context.variable(CARD)
        left = Expr(
            "<",
            TRUTH,
            (Expr("used", NUMBER, (card,), ~site), expressions.typed(scope, uses, NUMBER)),
        )
        cards = Expr("where", CARD.list, (cards, left), card.value)
    this = scope.add("this", CARD)
    if uses:
        spent = (Step("use", (this,), ~site),)
    return Choice(
        "this", "one-of", this, (Source(cards, NONE),), "bad-choice", entry.ability
    ), spent
