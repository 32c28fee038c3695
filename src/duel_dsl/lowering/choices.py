"""Lowers what a move lets the player pick."""

from __future__ import annotations

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.ir import operations
from duel_dsl.ir.choice_forms import BLIND, CHOICE_FORMS, ONE_OF, SOME_OF, WORD_OF, ChoiceForm
from duel_dsl.ir.nodes import Constant, Expr, Reference, UsesSpent, apply, loop
from duel_dsl.ir.operations import OPERATIONS
from duel_dsl.ir.ruleset import Choice, OptionList
from duel_dsl.ir.statements import Block, ForEach, Let, SpendUse
from duel_dsl.ir.types import ABILITY, ANY, CARD, NUMBER, WORD
from duel_dsl.lowering.context import Context, Entry, LoweringError, Scope
from duel_dsl.lowering.conversions import coerce, describe, side_by_side
from duel_dsl.lowering.expressions import Checker, lower_as, text_of
from duel_dsl.lowering.syntax import Syntax, parse
from duel_dsl.packs.tree import Node

NAMEABLE_TYPES = ("kind", "card", "cell", "deck", "number", "player")
"""What the sentence of a move can name."""


def lower_choice(scope: Scope, entry: Entry) -> Choice:
    """A choice, whose id it adds to the scope."""
    return _choice(scope, entry)._replace(secret=entry.node.field("secret", False))


def _choice(scope: Scope, entry: Entry) -> Choice:
    context, node = scope.context, entry.node
    forms = [form for word, form in CHOICE_FORMS.items() if node.get(word)]
    if len(forms) != 1:
        raise LoweringError(Diagnostic("choice-needs-form", id=entry.id, forms=list(CHOICE_FORMS)))
    if entry.id in scope.names or entry.id in ("it", "this"):
        raise LoweringError(Diagnostic("choice-name-taken", id=entry.id))
    [form] = forms
    refusal, named = form.refusal, node.get("refusal")
    if named and context.is_known(named, context.section("refusals"), "undefined-refusal"):
        refusal = named.value
    if node.get("also") and not form.takes_also:
        raise LoweringError(Diagnostic("key-does-not-go-with", key="also", other=form.word))

    if form == WORD_OF:
        word = WORD._replace(words=tuple(item.value for item in node.items(form.word)))
        words = OptionList(Constant(tuple(range(len(word.words))), word.list))
        return Choice(entry.id, ONE_OF.word, scope.add(entry.id, word), (words,), refusal)
    if form == BLIND:
        cards = lower_as(scope, entry.need(form.word), form.takes)
        looks = OptionList(apply(operations.FACES_OR_BACKS, scope.me, cards))
        return Choice(
            entry.id, ONE_OF.word, scope.add(entry.id, CARD), (looks,), refusal, blind=True
        )
    if form.takes == ANY.list:
        lists = _option_lists(scope, entry, form)
        options = lists[0].members.type
        picked = options if form.gives.many else options.one
    else:
        lists = (OptionList(lower_as(scope, entry.need(form.word), form.takes)),)
        picked = form.gives
    variable = scope.add(entry.id, picked)
    if form == SOME_OF:
        context.sets_picked.add(variable)
    return Choice(entry.id, form.word, variable, lists, refusal)


def _option_lists(scope: Scope, entry: Entry, form: ChoiceForm) -> tuple[OptionList, ...]:
    first = _options(scope, entry.need(form.word))
    if form.puts_in_order and first.is_a(operations.TOPS):
        raise LoweringError(Diagnostic("order-of-unseen"))
    lists = [OptionList(first)]
    for other in entry.entries("also"):
        with scope.context.reporting_at(other.node):
            options = _options(scope, other.node)
            if options.type[:2] != first.type[:2]:
                found, wanted = describe(options.type), describe(first.type)
                raise LoweringError(Diagnostic("also-of-other-type", found=found, wanted=wanted))
            lists.append(OptionList(options, scope.context.add_site("source", other)))
    alike = side_by_side(scope, *(each.members for each in lists))
    return tuple(OptionList(members, each.site) for members, each in zip(alike, lists, strict=True))


def _options(scope: Scope, node: Node) -> Expr:
    text = text_of(node)
    with scope.context.reporting_at(node):
        syntax, checker = parse(text), Checker(scope)
        match syntax.rule, syntax.parts:
            case "call", (operations.TOPS.word, decks):
                tops = checker.by_signature(operations.TOPS, [decks])
                scope.context.note_written(tops, syntax.rule, text, is_whole=True)
                return tops
        options = coerce(scope, _checked_with_advice(checker, syntax), ANY.list, text)
        if options.type.name not in NAMEABLE_TYPES:
            fault = Diagnostic("options-not-nameable", text=text, found=describe(options.type))
            raise LoweringError(fault.advising(Message("use-word-of")))
        return options
    raise LoweringError


def _checked_with_advice(checker: Checker, syntax: Syntax) -> Expr:
    """A list of bare names that is at fault, such as `[yes, no]`, was probably meant as words."""
    try:
        return checker.check(syntax)
    except LoweringError as error:
        bare_names = syntax.rule == "list" and all(part.rule == "name" for part in syntax.parts)
        if error.diagnostic and bare_names:
            # A built-in name is no option of a choice, however alike it is spelt.
            fixes = [fix for fix in error.diagnostic.fixes if fix.new not in OPERATIONS["name"]]
            fault = error.diagnostic.replace(fixes=tuple(fixes))
            raise LoweringError(fault.advising(Message("use-word-of"))) from None
        raise


def turning_over(choice: Choice, context: Context) -> Block:
    """For a blind pick: what puts, in place of a back, one of the cards that have it."""
    if not choice.blind:
        return ()
    card = context.new_variable(CARD)
    drawn = apply(operations.BEHIND_BACK, *choice.options[0].operands(), choice.variable)
    return (ForEach(card, drawn, (Let(choice.variable, card),)),)


def granting_choice(scope: Scope, action: Entry, site: int) -> tuple[Choice, Block]:
    """For an ability's action: the choice of the card that grants it, and what counts its use."""
    cards: Expr = apply(operations.CARDS_WITH, scope.me, Reference(action.ability, ABILITY))
    if uses := action.node.get("uses"):
        card = scope.context.new_variable(CARD)
        has_uses_left = apply(operations.LESS, UsesSpent(site, card), lower_as(scope, uses, NUMBER))
        cards = loop(operations.WHERE, cards, card, has_uses_left)
    this = scope.add("this", CARD)
    choice = Choice("this", ONE_OF.word, this, (OptionList(cards),), ONE_OF.refusal, action.ability)
    return choice, (SpendUse(site, this),) if uses else ()
