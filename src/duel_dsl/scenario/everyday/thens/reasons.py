"""Reads a reason in words, as in "because the bag is empty", as the rule that refuses a move."""

from __future__ import annotations

import re

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.engine.values import Violation
from duel_dsl.errors import DuelError
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import Fact, Holder, ids_in
from duel_dsl.scenario.discourse import Untrue
from duel_dsl.scenario.everyday.moves.clauses import check_players, most_telling
from duel_dsl.scenario.everyday.situations import Situations
from duel_dsl.scenario.resolver import Attempt, rule_ids

NAME = re.compile(r"[\w-]+")


def rule_for(reason: Frame, attempt: Attempt, clauses: Situations) -> tuple[str, list[Fact]]:
    """The rule that a reason names, and the facts that it states on the way.

    A pack's wording names a rule outright. Any other fact is a reason only if a broken rule looks at
    it, since a true fact that has nothing to do with the refusal must not pass for its cause.
    """
    violations, errors = attempt.violations(), list[DuelError]()
    named: list[str] = []
    stated: list[Fact] = []
    for reading in reason.all("reading"):
        try:
            if reading.has("broken"):
                _check_gaps(reading.get("broken"), attempt, clauses)
                named.append(reading.get("broken").get("rule"))
            elif not stated:
                stated = clauses.read_inner(*reading.get("fact")[0])
        except DuelError as error:
            errors.append(error)
    if any(isinstance(error, Untrue) for error in errors) and not named:
        raise most_telling(errors)
    broken = rule_ids(violations)
    if named:
        return next((rule for rule in named if rule in broken), named[0]), stated
    if not stated:
        raise most_telling(errors)
    for violation in violations:
        if any(_looks_at(violation, fact, attempt) for fact in stated):
            return violation.rule, stated
    raise Untrue(Diagnostic("not-the-reason", rules=rule_ids(attempt.reasons())))


def _check_gaps(wording: Frame, attempt: Attempt, clauses: Situations) -> None:
    """The cards, cells and players that a wording names must be those of the move."""
    check_players(wording, clauses.nouns, attempt.player)
    in_the_move = set(ids_in(attempt.phrase))
    for about in wording.all("about"):
        things = about.all("thing")
        named = [
            *(clauses.nouns.cells(about.get("cells")) if about.has("cells") else ()),
            *(thing.get("CARD") for thing in things if thing.has("CARD")),
        ]
        if strangers := [name for name in named if name not in in_the_move]:
            raise Untrue(Diagnostic("not-in-the-move", name=strangers[0]))


def _looks_at(violation: Violation, fact: Fact, attempt: Attempt) -> bool:
    about, in_the_move = set(ids_in(fact)), set(ids_in(attempt.phrase))
    counted = (
        {amount.measure.id for amount in fact.amounts} if isinstance(fact, facts.Has) else set()
    )
    if violation.site:
        watched = {name for words, _ in violation.values for name in NAME.findall(words)}
        seen = set(ids_in(tuple(value.value for _, value in violation.values)))
        is_of_the_mover = not isinstance(fact, facts.Has) or fact.holder.spot.player in (
            None,
            attempt.player,
        )
        subjects = counted or about
        return is_of_the_mover and bool(subjects & watched or (about & in_the_move & seen))
    if violation.rule == "cannot-afford":
        missing = {
            kind
            for pattern in attempt.patterns
            for kind in attempt.game.shortfall(pattern, attempt.player)
        }
        return (
            isinstance(fact, facts.Has)
            and fact.holder == Holder.of_player(attempt.player)
            and bool(counted & missing)
        )
    # What is left is a pick that was not there to pick.
    detail = (
        violation.detail.detail if isinstance(violation.detail, Violation) else violation.detail
    )
    thing = detail.arguments.get("thing") if isinstance(detail, Message) else None
    return thing is not None and isinstance(thing.value, str) and thing.value in about
