"""Finds keys that the schema allows, but that have no effect where they stand."""

from __future__ import annotations

from collections.abc import Iterator

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.ir import verbs
from duel_dsl.ir.choice_forms import PAY
from duel_dsl.ir.nodes import Expr
from duel_dsl.ir.statements import (
    Block,
    Defer,
    If,
    Perform,
    SetCounter,
    SetField,
    Statement,
    every_statement,
)
from duel_dsl.ir.types import NONE, NUMBER
from duel_dsl.ir.work import longest
from duel_dsl.lowering.context import Context, Entry
from duel_dsl.lowering.lints.reach import Reachability


def find(context: Context, reach: Reachability) -> Iterator[Diagnostic]:
    yield from _of_things(context)
    yield from _of_phases(context)
    yield from _of_payments(context, reach)
    yield from _of_reactions(context)
    yield from _of_steps(context)


def _ignored(entry: Entry, key: str, reason: Message) -> Iterator[Diagnostic]:
    if (node := entry.node.get(key)) and node.value is not False:
        yield Diagnostic("key-has-no-effect", key=key, id=entry.id, reason=reason).at(node.location)


def _of_things(context: Context) -> Iterator[Diagnostic]:
    rules = context.rules
    for card_type in context.section("card-types").values():
        for field in card_type.entries("fields"):
            if rules.fields[field.id].type == "number":
                yield from _ignored(field, "trait", Message("number-has-no-trait"))
    for id, entry in context.section("places").items():
        if not rules.places[id].shows:
            yield from _ignored(entry, "starts-full", Message("row-shows-nothing"))
        if rules.places[id].seen_by == "everyone":
            yield from _ignored(entry, "remembered", Message("place-hides-nothing"))
    for id, entry in context.section("quantities").items():
        quantity = rules.quantities[id]
        if len(quantity.parameters) > 1 or not (quantity.by or quantity.type == NUMBER):
            yield from _ignored(entry, "says", Message("quantity-cannot-be-said"))
    changed = {each.field.field for each in rules.statements if isinstance(each, SetField)}
    for id, entry in context.section("abilities").items():
        if rules.abilities[id].chooses not in changed:
            yield from _ignored(entry, "chooses", Message("field-is-never-set"))


def _of_phases(context: Context) -> Iterator[Diagnostic]:
    for id, entry in context.section("phases").items():
        for key in () if context.rules.phases[id].moves else ("while", "answers"):
            yield from _ignored(entry, key, Message("phase-offers-nothing"))


def _of_payments(context: Context, reach: Reachability) -> Iterator[Diagnostic]:
    rules = context.rules
    for exchange in rules.exchanges:
        site = rules.sites[exchange.site]
        for id in exchange.moves:
            if not rules.moves[id].pays:
                yield Diagnostic("exchange-without-price", id=site.id, move=id).at(site.location)
        if (kinds := reach.values(exchange.kinds)) and kinds.isdisjoint(reach.token_kinds):
            yield Diagnostic("exchange-for-markers", id=site.id).at(site.location)
    for move in rules.moves.values():
        used = _expressions_in(context, rules.routines[move.routine].body)
        for choice in move.choices:
            if choice.form == PAY.word and not any(each.mentions(choice.variable) for each in used):
                fault = Diagnostic("payment-not-taken", id=move.id, choice=choice.id)
                yield fault.at(rules.sites[move.site].location)


def _expressions_in(context: Context, block: Block) -> list[Expr]:
    """With those of the steps that it puts off, which are handed every variable."""
    found: list[Expr] = []
    for statement in every_statement(block):
        if isinstance(statement, Defer):
            found += _expressions_in(context, context.rules.routines[statement.routine].body)
        else:
            found += statement.expressions()
    return found


def _of_reactions(context: Context) -> Iterator[Diagnostic]:
    for trigger in (each for triggers in context.triggers.values() for each in triggers):
        if not trigger.entries("do"):
            yield Diagnostic("trigger-without-steps", id=trigger.id).at(trigger.node.location)
    for replacements in context.replacements.values():
        always = None
        for entry in replacements:
            if always:
                fault = Diagnostic("replacement-shadowed", id=entry.id, other=always.id)
                yield fault.at(entry.node.location)
            elif not (entry.ability or entry.node.get("if")):
                always = entry


def _of_steps(context: Context) -> Iterator[Diagnostic]:
    rules = context.rules
    put_off = {each.routine for each in rules.statements if isinstance(each, Defer)}
    between_actions = {rules.set_up, rules.turn, *put_off}
    for number, routine in enumerate(rules.routines):
        for site, statement in _with_sites(routine.body, routine.site):
            code = ""
            match statement:
                case Perform(effect) if effect == verbs.GO_ON and number in between_actions:
                    code = "go-on-without-action"
                case Perform(effect, (cells,)) if effect.keys[0] == "swap":
                    code = "swap-of-one" if longest(rules, cells) < 2 else ""
                case SetCounter(counter) if number == rules.set_up:
                    is_reset = rules.counters[counter.counter].of == "turn"
                    code = "turn-counter-in-setup" if is_reset else ""
            if code:
                yield Diagnostic(code, id=rules.sites[site].id).at(rules.sites[site].location)


def _with_sites(block: Block, site: int) -> Iterator[tuple[int, Statement]]:
    """Each statement, with the innermost rule that it is part of."""
    for statement in block:
        yield site, statement
        inner = statement.site if isinstance(statement, If) and statement.site != NONE else site
        yield from _with_sites((*statement.body, *statement.otherwise), inner)
