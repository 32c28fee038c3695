"""Lowers actions and questions."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.ir.choice_forms import SOME_OF
from duel_dsl.ir.ruleset import Choice, MoveRule, Refusal, Slot
from duel_dsl.ir.statements import Block, CountMove, noted
from duel_dsl.lowering.choices import granting_choice, lower_choice, turning_over
from duel_dsl.lowering.context import Context, Entry, LoweringError, Scope, undefined
from duel_dsl.lowering.marker_prices import charge_markers
from duel_dsl.lowering.reactions import lower_body, once_declared
from duel_dsl.lowering.requirements import lower_requirements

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
SLOT = re.compile(r"\{([^{}]+)\}")
PLAIN_WORD = re.compile(r"[^\W\d_][\w'-]*|[0-9]{1,7}")


def declare_moves(context: Context) -> None:
    """Make the ids of refusals, moves and groups known, and check that none is used twice."""
    _declare_refusals(context)
    moves = [*context.section("actions").values(), *context.in_abilities("actions")]
    moves += context.section("questions").values()
    context.moves = {entry.id: entry for entry in moves}

    # An event can be any of these, so they share one set of ids.
    taken: dict[str, Entry] = {}
    others = [*context.section("phases").values(), *context.section("procedures").values()]
    for entry in [*others, *moves]:
        if (first := taken.setdefault(entry.id, entry)) is not entry:
            section, place = first.path[-2], first.node.location
            fault = Diagnostic("rule-id-taken", id=entry.id, section=section, place=place)
            context.report(entry.node, fault)

    for entry in moves:
        for group in entry.node.items("groups"):
            if group.value in taken:
                context.report(group, Diagnostic("group-id-taken", id=group.value))
            context.rules.groups.setdefault(group.value, []).append(entry.id)


def _declare_refusals(context: Context) -> None:
    refusals = context.rules.refusals
    refusals.update((refusal.id, refusal) for refusal in BUILT_IN_REFUSALS)
    for id, (node, _) in context.section("refusals").items():
        if id in refusals:
            context.report(node, Diagnostic("refusal-built-in", id=id))
        text, incidental = node.field("text", ""), node.field("incidental", False)
        refusals[id] = Refusal(id, text, incidental, node.location)


def lower_moves(context: Context) -> None:
    first_to_say: dict[Hashable, str] = {}
    for id, entry in context.moves.items():
        with context.reporting_at(entry.node):
            rule = context.rules.moves[id] = _move(context, entry)
            _check_blind_picks(rule)
            if (other := first_to_say.setdefault(_when_and_how_said(entry, rule), id)) != id:
                raise LoweringError(Diagnostic("same-sentence", id=id, other=other))


def _check_blind_picks(rule: MoveRule) -> None:
    """If what is legal rested on the card behind a back, the list of moves would give it away."""
    for choice in rule.choices:
        if choice.blind and any(each.mentions(choice.variable) for each in rule.expressions()):
            raise LoweringError(Diagnostic("blind-pick-tested", id=rule.id, choice=choice.id))


def _when_and_how_said(entry: Entry, rule: MoveRule) -> Hashable:
    """Equal for two moves that are on offer together, and that a scenario could not tell apart."""
    choices = {choice.id: (choice.variable.type.name, choice.ability) for choice in rule.choices}
    outline = tuple(choices[part.choice] if isinstance(part, Slot) else part for part in rule.says)
    # A question has no phase, and is on offer alone.
    return entry.node.field("phase", (entry.id,)), outline


def _move(context: Context, entry: Entry) -> MoveRule:
    scope, is_question = context.new_scope(), entry.path[0] == "questions"
    answer = is_question or _is_in_phase_of_answers(context, entry)
    site = context.add_site("question" if is_question else "action", entry)
    offer_site = context.add_site("offer", entry)
    parameters = scope.add_parameters(entry)
    choices, spend_card_use = _choices(scope, entry, site)
    requirements, spend_exceptions = lower_requirements(scope, entry)
    holds_markers, pay_markers = charge_markers(scope, entry, choices)
    as_declared = scope.inner()
    # The exceptions come first, to be spent in the very position in which the move was judged.
    body: Block = (*spend_exceptions, *spend_card_use, CountMove(entry.id), *pay_markers)
    body += lower_body(scope, entry)
    body = once_declared(as_declared, entry, offer_site, body)
    if None in scope.names.values():
        raise LoweringError
    for choice in choices:
        body = (*turning_over(choice, context), *body)
    picks = [choice.variable for choice in choices]
    routine = context.add_routine((*parameters, *picks), noted(site, body), site)
    name = entry.name_in_scenarios("name").lower()
    return MoveRule(
        id=entry.id,
        name=name,
        says=_sentence(context, entry, name, choices),
        answer=answer,
        optional=entry.node.field("optional", False),
        parameters=parameters,
        choices=tuple(choices),
        requirements=(*requirements, *holds_markers),
        routine=routine,
        site=site,
        offer_site=offer_site,
    )


def _is_in_phase_of_answers(context: Context, action: Entry) -> bool:
    phase, phases = action.node.get("phase"), context.section("phases")
    if phase and context.is_known(phase, phases, "undefined-phase"):
        return bool(phases[phase.value].node.field("answers", False))
    return False


def _choices(scope: Scope, move: Entry, site: int) -> tuple[list[Choice], Block]:
    """The choices, and the statements that spend a use of the card that grants the move."""
    choices: list[Choice] = []
    spending: Block = ()
    if move.ability:
        card, spending = granting_choice(scope, move, site)
        choices.append(card)
    elif uses := move.node.get("uses"):
        scope.context.report(uses, Diagnostic("uses-outside-ability", id=move.id))
    for entry in move.entries("choose"):
        with scope.context.reporting_at(entry.node):
            choices.append(lower_choice(scope, entry))
        scope.names.setdefault(entry.id, None)
    return choices, spending


def _sentence(
    context: Context, move: Entry, name: str, choices: list[Choice]
) -> tuple[str | Slot, ...]:
    with context.reporting_at(move.node.get("says") or move.node):
        words = str(move.node.field("says", name)).lower().split()
        says = tuple(_word_or_slot(word, [choice.id for choice in choices]) for word in words)
        if not says or isinstance(says[0], Slot) or says[0].isdigit():
            raise LoweringError(Diagnostic("sentence-starts-with-choice", id=move.id))
        for choice in choices:
            times = says.count(Slot(choice.id))
            if not times:
                raise LoweringError(
                    Diagnostic("sentence-lacks-choice", id=move.id, choice=choice.id)
                )
            if times > 1 and choice.form != SOME_OF.word:
                raise LoweringError(Diagnostic("sentence-repeats-choice", choice=choice.id))
        return says
    raise LoweringError


def _word_or_slot(word: str, choices: Collection[str]) -> str | Slot:
    if slot := SLOT.fullmatch(word):
        if slot[1] not in choices:
            raise LoweringError(undefined("undefined-choice", slot[1], choices))
        return Slot(slot[1])
    if not PLAIN_WORD.fullmatch(word):
        raise LoweringError(Diagnostic("sentence-word", word=word))
    return word
