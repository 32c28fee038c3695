"""Actions and questions."""

from __future__ import annotations

import re
from collections.abc import Collection

from duel_dsl.diagnostics import Message
from duel_dsl.ir.program import Step
from duel_dsl.ir.ruleset import Choice, MoveRule, Refusal, Slot
from duel_dsl.lowering.choices import granting_choice, lower_choice
from duel_dsl.lowering.context import Context, Entry, Mistake, spoken, unknown
from duel_dsl.lowering.reactions import lower_body
from duel_dsl.lowering.requirements import lower_requirements
from duel_dsl.lowering.steps import noted
from duel_dsl.packs.fault_log import where

BUILT_IN_REFUSALS = (
    Refusal("game-over", Message("game-over"), True, None),
    Refusal("not-your-turn", Message("not-your-turn"), True, None),
    Refusal("choice-pending", Message("choice-pending"), True, None),
    Refusal("no-choice", Message("no-choice"), True, None),
    Refusal("wrong-phase", Message("wrong-phase"), True, None),
    Refusal("bad-choice", Message("bad-choice"), False, None),
    Refusal("cannot-afford", Message("cannot-afford"), False, None),
    Refusal("wrong-payment", Message("wrong-payment"), False, None),
)


def declare_moves(context: Context) -> None:
    refusals = context.rules.refusals
    refusals.update((refusal.id, refusal) for refusal in BUILT_IN_REFUSALS)
    for id, entry in context.section("refusals").items():
        if id in refusals:
            context.report(entry.node, f"The refusal '{id}' is built in. Choose another id.")
        node = entry.node
        refusals[id] = Refusal(
            id, node.field("text", ""), node.field("incidental", False), node.location
        )
    moves = [*context.section("actions").values(), *context.of_abilities("actions")]
    moves += context.section("questions").values()
    taken: dict[str, Entry] = {}
    for entry in [
        *context.section("phases").values(),
        *context.section("procedures").values(),
        *moves,
    ]:
        if (first := taken.setdefault(entry.id, entry)) is not entry:
            context.report(
                entry.node,
                f"'{entry.id}' is already among the {first.path[-2]} ({where(first.node.location)}).",
            )
    context.moves = {entry.id: entry for entry in moves}
    for entry in moves:
        for group in entry.node.items("groups"):
            if group.value in taken:
                context.report(
                    group, f"A group cannot be called '{group.value}': that id is taken."
                )
            context.groups.setdefault(group.value, []).append(entry.id)


def lower_moves(context: Context) -> None:
    sentences: dict[object, str] = {}
    for id, entry in context.moves.items():
        with context.at(entry.node):
            rule = context.rules.moves[id] = _move(context, entry)
            if (other := sentences.setdefault(_when_and_how_said(entry, rule), id)) != id:
                raise Mistake(
                    f"'{id}' has the sentence of '{other}', and both are on offer together."
                )


def _when_and_how_said(entry: Entry, rule: MoveRule) -> object:
    choices = {choice.id: (choice.variable.type.name, choice.ability) for choice in rule.choices}
    shape = tuple(choices[part.choice] if isinstance(part, Slot) else part for part in rule.says)
    return entry.node.field("phase", (entry.id,)), shape


def _move(context: Context, entry: Entry) -> MoveRule:
    node, scope, phases = entry.node, context.scope(), context.section("phases")
    is_question = entry.path[0] == "questions"
    answer = is_question
    if not is_question and (phase := node.get("phase")) and context.known(phase, phases, "phase"):
        answer = phases[phase.value].node.field("answers", False)
    site, offer_site = (
        context.site("question" if is_question else "action", entry),
        context.site("offer", entry),
    )
    parameters = scope.add_parameters(entry)

    choices: list[Choice] = []
    spent: tuple[Step, ...] = ()
    if entry.ability:
        granted, spent = granting_choice(scope, entry, site)
        choices.append(granted)
    elif uses := node.get("uses"):
        context.report(
            uses, f"'uses' is for the actions of an ability. Here, require 'made({entry.id}) < …'."
        )
    for choice in entry.entries("choose"):
        with context.at(choice.node):
            choices.append(lower_choice(scope, choice))
        scope.names.setdefault(choice.id, None)

    requirements, exceptions_spent = lower_requirements(scope, entry)
    # Counted only now, so that the exceptions are spent on the position in which the move was judged.
    made = Step("use", value=list(context.moves).index(entry.id))
    body = noted(site, (*exceptions_spent, *spent, made, *lower_body(scope, entry)))
    if None in scope.names.values():
        raise Mistake
    routine = context.routine((*parameters, *(choice.variable for choice in choices)), body, site)
    name, optional = spoken(entry, "name").lower(), node.field("optional", False)
    says = _sentence(context, entry, name, choices)
    return MoveRule(
        entry.id,
        name,
        says,
        answer,
        optional,
        parameters,
        tuple(choices),
        requirements,
        routine,
        site,
        offer_site,
    )


def _sentence(
    context: Context, entry: Entry, name: str, choices: list[Choice]
) -> tuple[str | Slot, ...]:
    forms = {choice.id: choice.form for choice in choices}
    with context.at(entry.node.get("says") or entry.node):
        says = tuple(
            _word_or_slot(word, forms)
            for word in str(entry.node.field("says", name)).lower().split()
        )
        if not says or isinstance(says[0], Slot):
            raise Mistake(
                f"The sentence of '{entry.id}' must start with a word of its own, such as 'choose'."
            )
        for id, form in forms.items():
            if Slot(id) not in says:
                raise Mistake(
                    f"The sentence of '{entry.id}' must name every choice. Add {{{id}}} to its 'says'."
                )
            if says.count(Slot(id)) > 1 and form != "some-of":
                raise Mistake(
                    f"{{{id}}} stands twice in the sentence, which only a 'some-of' choice may."
                )
        return says
    raise Mistake


def _word_or_slot(word: str, choices: Collection[str]) -> str | Slot:
    if slot := re.fullmatch(r"\{([^{}]+)\}", word):
        if slot[1] not in choices:
            raise Mistake(unknown("choice", slot[1], choices))
        return Slot(slot[1])
    if not re.fullmatch(r"[^\W\d_][\w'-]*", word):
        raise Mistake(
            f"'{word}' cannot stand in a sentence. Write plain words, and choices in braces."
        )
    return word
