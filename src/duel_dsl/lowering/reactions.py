"""Procedures, abilities, and the triggers and replacements that attach to them and to moves."""

from __future__ import annotations

from functools import partial

from duel_dsl.ir.program import FALSE, TRUE, Expr, Routine, Step, all_of
from duel_dsl.ir.ruleset import Ability
from duel_dsl.ir.types import CARD, NONE, NUMBER, TRUTH
from duel_dsl.lowering import expressions
from duel_dsl.lowering.context import Context, Entry, Mistake, Scope
from duel_dsl.lowering.steps import Steps, for_owners, lower_steps, noted, only_if, put_off
from duel_dsl.packs.fault_log import where
from duel_dsl.packs.tree import Node


def declare_reactions(context: Context) -> None:
    for id in context.section("procedures"):
        context.procedures[id] = context.routine((), (), NONE)
    seen: dict[str, Entry] = {}
    for entry in [*context.section("triggers").values(), *context.of_abilities("triggers")]:
        if (first := seen.setdefault(entry.id, entry)) is not entry:
            context.report(
                entry.node,
                f"There is already a trigger '{entry.id}' ({where(first.node.location)}).",
            )
        with context.at(entry.node):
            context.triggers.setdefault(_event(context, entry.need("event")), []).append(entry)
    for entry in [*context.of_abilities("replacements"), *context.section("replacements").values()]:
        with context.at(entry.node):
            of = context.name(
                entry.need("of"),
                [*context.moves, *context.procedures],
                "action, question or procedure",
            )
            context.replacements.setdefault(of, []).append(entry)


def _event(context: Context, event: Node) -> tuple[str, str]:
    if not isinstance(event.value, dict):
        known = [*context.moves, *context.procedures, *context.section("phases")]
        return "after", context.name(event, known, "action, question, procedure or phase")
    sorts = [sort for sort in ("leaves", "enters", "passes") if event.get(sort)]
    if len(sorts) != 1 or bool(event.get("marks")) != (sorts == ["passes"]):
        raise Mistake(
            "An event is a name, {leaves: PLACE}, {enters: PLACE} or {passes: NAME, marks: NUMBERS}."
        )
    subject = event.value[sorts[0]]
    if sorts == ["passes"]:
        totals = [
            id for id, entry in context.section("quantities").items() if _is_total(entry.node)
        ]
        return "passes", context.name(
            subject, [*totals, *context.rules.counters], "counter or 'sum' quantity"
        )
    places = [id for id, place in context.rules.places.items() if place.kind in ("deck", "row")]
    return sorts[0], context.name(subject, places, "place for cards called")


def _is_total(quantity: Node) -> bool:
    return bool(quantity.get("sum") and not quantity.get("by"))


def lower_body(scope: Scope, entry: Entry) -> Steps:
    """An entry's own steps or what replaces them, then its triggers."""
    replacements = scope.context.replacements.get(entry.id, [])
    replaced = scope.context.variable(TRUTH)
    instead = tuple(step for other in replacements for step in _replacement(scope, other, replaced))
    body = lower_steps(scope, entry)
    if replacements:
        body = (
            Step("let", (FALSE,), result=replaced),
            *instead,
            only_if(Expr("not", TRUTH, (replaced,)), *body),
        )
    return (*body, *_triggers(scope, ("after", entry.id)))


def _replacement(outer: Scope, entry: Entry, replaced: Expr) -> Steps:
    def lower(scope: Scope) -> Steps:
        test, watches = expressions.condition(scope, entry.node.get("if"))
        site = scope.context.site("replacement", entry, watches)
        body = (Step("let", (TRUE,), result=replaced), *lower_steps(scope, entry))
        return (only_if(Expr("not", TRUTH, (replaced,)), Step("if", (test,), site, body)),)

    return for_owners(outer, entry, lower)


def _triggers(outer: Scope, event: tuple[str, str]) -> Steps:
    steps: list[Step] = []
    for entry in outer.context.triggers.get(event, []):
        steps += for_owners(outer, entry, partial(_trigger, entry=entry))
    return tuple(steps)


def _trigger(scope: Scope, entry: Entry) -> Steps:
    test, watches = expressions.condition(scope, entry.node.get("if"))
    site = scope.context.rules.triggers[entry.id] = scope.context.site("trigger", entry, watches)
    return (
        Step(
            "if",
            (test,),
            site,
            put_off(scope, entry, site, lambda scope: lower_steps(scope, entry)),
        ),
    )


def lower_procedures(context: Context) -> None:
    for id, entry in context.section("procedures").items():
        scope, site = context.scope(), context.site("procedure", entry)
        parameters = scope.add_parameters(entry)
        context.rules.routines[context.procedures[id]] = Routine(
            parameters, noted(site, lower_body(scope, entry)), site
        )


def lower_abilities(context: Context) -> None:
    for id, entry in context.section("abilities").items():
        scope, site, gained = context.scope(), context.site("ability", entry), NONE
        parameters = (scope.me, scope.add("this", CARD))
        if body := lower_steps(scope, entry, "gained"):
            gained = context.routine(parameters, noted(site, body), site)
        if chooses := entry.node.get("chooses"):
            context.known(
                chooses,
                [id for id, field in context.rules.fields.items() if field.type == "kind"],
                "kind field",
            )
        context.rules.abilities[id] = Ability(id, site, gained, entry.node.field("chooses", ""))


def lower_card_events(context: Context) -> None:
    """A routine for each event that is not part of another's steps."""
    for (sort, subject), entries in context.triggers.items():
        if sort == "after":
            continue
        scope = context.scope()
        parameters, body = (
            _passing(scope, entries) if sort == "passes" else _moving(scope, (sort, subject))
        )
        routine = context.routine(parameters, body, context.rules.triggers.get(entries[0].id, NONE))
        getattr(context.rules.events, sort)[subject] = routine


def _moving(scope: Scope, event: tuple[str, str]) -> tuple[tuple[Expr, ...], Steps]:
    return (scope.me, scope.add("card", CARD)), _triggers(scope, event)


def _passing(outer: Scope, entries: list[Entry]) -> tuple[tuple[Expr, ...], Steps]:
    before, after = outer.context.variable(NUMBER), outer.context.variable(NUMBER)
    steps: list[Step] = []
    for entry in entries:
        steps += for_owners(
            outer, entry, partial(_for_each_mark, entry=entry, before=before, after=after)
        )
    return (outer.me, before, after), tuple(steps)


def _for_each_mark(scope: Scope, entry: Entry, before: Expr, after: Expr) -> Steps:
    marks = expressions.typed(scope, entry.need("event").value["marks"], NUMBER.list)
    mark = scope.add("mark", NUMBER)
    passed = all_of(Expr("<", TRUTH, (before, mark)), Expr("<=", TRUTH, (mark, after)))
    fired = Step("each", (marks,), body=(only_if(passed, *_trigger(scope, entry)),), result=mark)
    any_passed = Expr("any", TRUTH, (marks, passed), mark.value)
    return Step("note-unless", (any_passed,), scope.context.rules.triggers[entry.id]), fired
