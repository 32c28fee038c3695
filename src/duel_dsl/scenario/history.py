"""A recording → the moves that led to a failure, with the rules that bore on them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from duel_dsl.engine.values import Snapshot, TraceEntry
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.scenario.differences import differences, say_difference
from duel_dsl.scenario.outcomes import Frame, Recording, Turn
from duel_dsl.scenario.printing import say_list, say_play, say_values
from duel_dsl.scenario.problems import Reason

MOVES_TOLD = 5


def history_of(
    rules: Ruleset, recording: Recording, explained: int, kinds: Sequence[str]
) -> tuple[Turn, ...]:
    """The last moves. The last `explained` of them also tell of the rules of these kinds that they came to."""
    moves = [(before, frame) for before, frame in pairwise(recording.frames) if frame.move][
        -MOVES_TOLD:
    ]
    return tuple(
        _turn(
            rules,
            recording.names,
            before.snapshot,
            frame,
            kinds if len(moves) - index <= explained else (),
        )
        for index, (before, frame) in enumerate(moves)
    )


def say_note(note: TraceEntry) -> str:
    verbs = (
        ("is not met", "is met") if note.site.kind == "victory" else ("did not apply", "applied")
    )
    return f"{note.site.id} {verbs[note.applied]}" + (
        f": {say_values(note.values)}" if note.values else ""
    )


def _turn(
    rules: Ruleset, names: Sequence[str], before: Snapshot, frame: Frame, kinds: Sequence[str]
) -> Turn:
    assert frame.step and frame.move and frame.player is not None
    text = say_play(rules, names[frame.player], frame.move)
    if changes := _players_changes(rules, names, before, frame.snapshot):
        text += f" → {changes}"
    reasons = (
        Reason(say_note(note), note.site.location)
        for note in frame.notes
        if note.site.kind in kinds
    )
    return Turn(frame.step.line, text, tuple(dict.fromkeys(reasons)))


def _players_changes(
    rules: Ruleset, names: Sequence[str], before: Snapshot, after: Snapshot
) -> str:
    clauses: dict[str, list[str]] = {}
    for change in differences(rules, before, after):
        if change.sort == "count" and change.spot.player is not None:
            subject = f"{names[change.spot.player]} {'gains' if change.after > change.before else 'loses'} "
            clauses.setdefault(subject, []).append(
                f"{abs(change.after - change.before)} {change.id}"
            )
        elif change.sort == "card" and change.after and change.after.player is not None:
            clauses.setdefault("", []).append(say_difference(rules, names, change))
    return "; ".join(subject + say_list(items) for subject, items in clauses.items())
