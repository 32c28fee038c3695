"""Tells the moves that led to a failure, with the rules that bore on them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from duel_dsl.diagnostics import Message, Note
from duel_dsl.engine.values import TraceEntry
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language import facts
from duel_dsl.language.facts import Fact
from duel_dsl.language.printer import Printer
from duel_dsl.scenario.describe.changes import describe_changes
from duel_dsl.scenario.explanations import watched
from duel_dsl.scenario.outcomes import PastMove, Recording, StepRecord

MOVES_TOLD = 5


def history_of(
    rules: Ruleset, recording: Recording, explained: int, false_facts: Sequence[Fact]
) -> tuple[PastMove, ...]:
    """The last moves. The last `explained` of them also tell of the rules that may make these facts false."""
    printer, kinds = recording.printer(rules), _rules_bearing_on(false_facts)
    steps = zip(recording.records[1:], pairwise(recording.positions(rules)), strict=True)
    moves = [(record, positions) for record, positions in steps if record.played][-MOVES_TOLD:]
    return tuple(
        _past_move(
            record,
            describe_changes(*positions),
            kinds if len(moves) - index <= explained else (),
            printer,
        )
        for index, (record, positions) in enumerate(moves)
    )


def _rules_bearing_on(false_facts: Sequence[Fact]) -> Sequence[str]:
    if any(isinstance(fact, facts.Wins | facts.GoesOn | facts.IsDrawn) for fact in false_facts):
        return ("victory",)
    return (
        ()
        if all(isinstance(fact, facts.Permission) for fact in false_facts)
        else ("trigger", "replacement")
    )


def _past_move(
    record: StepRecord, changes: Sequence[Fact], kinds: Sequence[str], printer: Printer
) -> PastMove:
    assert record.step and record.played
    move = printer.sentence(record.played.as_play(pinned=False))
    effects = [
        printer.sentence(fact)
        for fact in changes
        if isinstance(fact, facts.Changes | facts.Cards) and fact.holder.spot.player is not None
    ]
    message = (
        Message("move-and-effects", move=move, effects=effects)
        if effects
        else Message("listed", items=[move])
    )
    notes = (
        Note(_verdict(entry, printer), entry.site.location)
        for entry in record.trace
        if entry.site.kind in kinds
    )
    return PastMove(record.step.line, message, tuple(dict.fromkeys(notes)))


def _verdict(entry: TraceEntry, printer: Printer) -> Message:
    rule = entry.site.id
    if entry.site.kind == "victory":
        verdict = (
            Message("victory-met", rule=rule)
            if entry.applied
            else Message("victory-not-met", rule=rule)
        )
    else:
        verdict = (
            Message("rule-applied", rule=rule)
            if entry.applied
            else Message("rule-not-applied", rule=rule)
        )
    return (
        Message("rule-says", rule=verdict, text=watched(entry.values, printer))
        if entry.values
        else verdict
    )
