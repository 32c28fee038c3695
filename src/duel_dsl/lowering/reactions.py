"""Lowers procedures and abilities, and the triggers and replacements that attach to rules.

Nothing is looked up while a game is played. The reactions to a move, a procedure or a phase are
written into its own routine, and each event of a card or a counter gets one routine for them all.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.ir import operations, verbs
from duel_dsl.ir.nodes import (
    FALSE,
    TRUE,
    Expr,
    ListOf,
    Reference,
    Variable,
    all_of,
    apply,
    loop,
)
from duel_dsl.ir.ruleset import Ability
from duel_dsl.ir.statements import (
    BeginTurn,
    Block,
    ForEach,
    If,
    Let,
    NoteUnless,
    NoticeRises,
    Perform,
    Routine,
    SetCounter,
    SetField,
    SpendUse,
    Statement,
    noted,
)
from duel_dsl.ir.types import ABILITY, CARD, MOVE, NONE, NUMBER, PLAYER, TRUTH
from duel_dsl.lowering.context import GAME_END, Context, Entry, LoweringError, Scope
from duel_dsl.lowering.expressions import lower_as, lower_condition
from duel_dsl.lowering.steps import lower_steps, now_or_deferred
from duel_dsl.packs.tree import Node

AFTER = "after"
"""The sort of an event that is the end of a move, a procedure or a phase."""
DECLARES = "declares"


def declare_reactions(context: Context) -> None:
    """Number the procedures, and sort triggers and replacements by what they attach to."""
    for id in context.section("procedures"):
        context.procedures[id] = context.add_routine((), (), NONE)

    taken: dict[str, Entry] = {}
    for entry in [*context.section("triggers").values(), *context.in_abilities("triggers")]:
        if (first := taken.setdefault(entry.id, entry)) is not entry:
            fault = Diagnostic("trigger-id-taken", id=entry.id, place=first.node.location)
            context.report(entry.node, fault)
        with context.reporting_at(entry.node):
            context.triggers.setdefault(_event(context, entry.need("event")), []).append(entry)

    if GAME_END in context.triggers:
        context.game_end = context.add_routine((), (), NONE)

    replaceable = [*context.moves, *context.procedures]
    for entry in [*context.in_abilities("replacements"), *context.section("replacements").values()]:
        with context.reporting_at(entry.node):
            of = context.known_name(entry.need("of"), replaceable, "undefined-rule-to-replace")
            context.replacements.setdefault(of, []).append(entry)


def _event(context: Context, event: Node) -> tuple[str, str]:
    """The sort of an event, and its subject."""
    if not isinstance(event.value, dict):
        known = [*context.moves, *context.procedures, *context.section("phases")]
        if event.value == GAME_END[1] and event.value not in known:
            return GAME_END
        return AFTER, context.known_name(event, known, "undefined-event")
    sorts = [sort for sort in ("declares", "leaves", "enters", "passes") if event.get(sort)]
    if len(sorts) != 1 or bool(event.get("marks")) != (sorts == ["passes"]):
        raise LoweringError(Diagnostic("malformed-event"))
    [sort] = sorts
    if sort == DECLARES:
        code = "undefined-action-or-question"
        return sort, context.known_name(event.value[sort], context.moves, code)
    if sort == "passes":
        quantities = context.section("quantities").values()
        totals = [
            each.id for each in quantities if each.node.get("sum") and not each.node.get("by")
        ]
        known = [*totals, *context.rules.counters]
        return sort, context.known_name(event.value[sort], known, "undefined-counter-or-total")
    places = [id for id, place in context.rules.places.items() if place.kind in ("deck", "row")]
    return sort, context.known_name(event.value[sort], places, "undefined-place-for-cards")


# Rules that reactions attach to


def lower_body(scope: Scope, entry: Entry) -> Block:
    """An entry's own steps or what replaces them, then its triggers."""
    replacements = scope.context.replacements.get(entry.id, [])
    if replacements:
        replaced = scope.context.new_variable(TRUTH)
        instead = _reactions(scope, replacements, partial(_replacement, replaced=replaced))
        as_usual = If(apply(operations.NOT, replaced), lower_steps(scope, entry))
        body: Block = (Let(replaced, FALSE), *instead, as_usual)
    else:
        body = lower_steps(scope, entry)
    triggers = scope.context.triggers.get((AFTER, entry.id), [])
    return (*body, *_reactions(scope, triggers, _trigger))


def once_declared(scope: Scope, move: Entry, site: int, playing: Block) -> Block:
    """The triggers that come before a move, and then these statements unless one cancels it."""
    triggers = scope.context.triggers.get((DECLARES, move.id))
    if not triggers:
        return playing
    cancelled = apply(operations.IS_CANCELLED, Reference(move.id, MOVE))
    forget = Perform(verbs.FORGET_CANCEL, cancelled.arguments)
    choose_again = (Perform(verbs.GO_ON, (TRUE,)),) if move.node.get("phase") else ()

    def unless_cancelled(inner: Scope, entry: Entry) -> Block:
        return (If(cancelled, (), otherwise=_trigger(inner, entry)),)

    return (
        # The use counts against no limit. It shows that something has been done in this turn.
        SpendUse(site),
        forget,
        *_reactions(scope, triggers, unless_cancelled),
        If(cancelled, (forget, *choose_again), otherwise=playing),
    )


def lower_procedures(context: Context) -> None:
    for id, entry in context.section("procedures").items():
        scope, site = context.new_scope(), context.add_site("procedure", entry)
        parameters = scope.add_parameters(entry)
        body = noted(site, lower_body(scope, entry))
        context.rules.routines[context.procedures[id]] = Routine(parameters, body, site)


def lower_abilities(context: Context) -> None:
    for id, entry in context.section("abilities").items():
        scope, site = context.new_scope(), context.add_site("ability", entry)
        parameters = (scope.me, scope.add("this", CARD))
        body = lower_steps(scope, entry, "gained")
        gained = context.add_routine(parameters, noted(site, body), site) if body else NONE
        if chooses := entry.node.get("chooses"):
            context.is_known(chooses, context.fields_of_type("kind"), "undefined-field-to-choose")
        context.rules.abilities[id] = Ability(id, site, gained, entry.node.field("chooses", ""))


def lower_card_events(context: Context) -> None:
    """Give a routine to each event that is not part of another rule's routine."""
    for (sort, subject), triggers in context.triggers.items():
        if sort in (AFTER, DECLARES):
            continue
        scope = context.new_scope()
        if (sort, subject) == GAME_END:
            _lower_game_end(scope, triggers)
            continue
        if sort == "passes":
            before, after = context.new_variable(NUMBER), context.new_variable(NUMBER)
            parameters: tuple[Variable, ...] = (scope.me, before, after)
            body = _reactions(scope, triggers, partial(_for_each_mark, before=before, after=after))
        else:
            parameters = (scope.me, scope.add("card", CARD))
            body = _reactions(scope, triggers, _trigger)
        site = context.rules.triggers.get(triggers[0].id, NONE)
        getattr(context.rules.events, sort)[subject] = context.add_routine(parameters, body, site)


def watch_modified_totals(context: Context) -> None:
    """A modifier may rest on anything, so any change may take its total past a trigger's mark."""
    routines = context.rules.routines
    if context.rules.modified_totals_watched:
        routines[:] = [each._replace(body=_noticing_rises(each.body)) for each in routines]


def _noticing_rises(block: Block) -> Block:
    statements: list[Statement] = []
    for statement in block:
        inner = {part: getattr(statement, part) for part in ("body", "otherwise")}
        changed = {part: _noticing_rises(each) for part, each in inner.items() if each}
        statements.append(statement.replace(**changed))
        if isinstance(statement, Perform | SetCounter | SetField | BeginTurn):
            statements.append(NoticeRises())
    return tuple(statements)


def _lower_game_end(scope: Scope, triggers: list[Entry]) -> None:
    rules, parameters = scope.context.rules, (scope.me, scope.add("winners", PLAYER.list))
    body = _reactions(scope, triggers, _trigger)
    site = rules.triggers.get(triggers[0].id, NONE)
    rules.routines[scope.context.game_end] = Routine(parameters, body, site)


# The reactions


def _reactions(scope: Scope, entries: list[Entry], lower: Callable[[Scope, Entry], Block]) -> Block:
    """Each reaction in turn: once or, if it is part of an ability, for each card that has it."""
    statements: Block = ()
    for entry in entries:
        if entry.ability:
            statements += _for_each_card(scope, entry, lower)
            continue
        if by := entry.node.get("by"):
            scope.context.report(by, Diagnostic("by-outside-ability"))
        statements += lower(scope.inner(), entry)
    return statements


def _for_each_card(outer: Scope, entry: Entry, lower: Callable[[Scope, Entry], Block]) -> Block:
    """Inside an ability, `me` is the card's owner, who need not be the player who acted."""
    owners = _owners_who_react(outer.me, entry.node.field("by", "me"))
    scope = outer.inner()
    owner, this = scope.add("me", PLAYER), scope.add("this", CARD)
    cards = apply(operations.CARDS_WITH, owner, Reference(entry.ability, ABILITY))
    return (ForEach(owner, owners, (ForEach(this, cards, lower(scope, entry)),)),)


def _owners_who_react(actor: Variable, by: str) -> Expr:
    if by == "me":
        return ListOf((actor,), PLAYER.list)
    return apply(operations.EVERYONE_FROM if by == "anyone" else operations.EVERYONE_BUT, actor)


def _replacement(scope: Scope, entry: Entry, replaced: Variable) -> Block:
    """The first that applies sets `replaced`, and so stops the others."""
    test, watches = lower_condition(scope, entry.node.get("if"))
    site = scope.context.add_site("replacement", entry, watches)
    attempt = If(test, (Let(replaced, TRUE), *lower_steps(scope, entry)), site=site)
    return (If(apply(operations.NOT, replaced), (attempt,)),)


def _trigger(scope: Scope, entry: Entry) -> Block:
    context = scope.context
    test, watches = lower_condition(scope, entry.node.get("if"))
    site = context.rules.triggers[entry.id] = context.add_site("trigger", entry, watches)
    return (If(test, now_or_deferred(scope, entry, site, lower_steps), site=site),)


def _for_each_mark(scope: Scope, entry: Entry, before: Variable, after: Variable) -> Block:
    """A trigger that fires for each mark that a number has risen to or past."""
    marks = lower_as(scope, entry.need("event").value["marks"], NUMBER.list)
    mark = scope.add("mark", NUMBER)
    passed = all_of(apply(operations.LESS, before, mark), apply(operations.AT_MOST, mark, after))
    firing = ForEach(mark, marks, (If(passed, _trigger(scope, entry)),))
    any_passed = loop(operations.SOME, marks, mark, passed)
    return NoteUnless(any_passed, scope.context.rules.triggers[entry.id]), firing
