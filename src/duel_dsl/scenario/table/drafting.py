"""A stage → the steps of its scenario."""

from __future__ import annotations

from collections.abc import Iterator

from duel_dsl.scenario import facts
from duel_dsl.scenario.describing.changes import (
    describe_changes,
    describe_move,
    describe_standing,
    describe_triggers,
)
from duel_dsl.scenario.describing.text import Sentence
from duel_dsl.scenario.scene import Played
from duel_dsl.scenario.table.stage import Attempt, Stage, whole_text


def typed_givens(stage: Stage) -> list[str]:
    """With the seed, if the position depends on one."""
    steps = [step for layer in stage.opening.givens for step, _ in layer.steps]
    said = [whole_text(step) for step in steps]
    is_seeded = any(isinstance(given.fact, facts.Seed) for given in stage.givens)
    return [*said, "seed 0"] if stage.is_a_new_game and not is_seeded else said


def seed_of(stage: Stage) -> int:
    return next(
        (
            given.fact.number
            for given in reversed(stage.givens)
            if isinstance(given.fact, facts.Seed)
        ),
        0,
    )


def played_steps(stage: Stage, *, pinned: bool = True) -> Iterator[Sentence]:
    """Each move is written in full. Unless `pinned`, it draws whatever the seed gives, as it did at the table."""
    for step in stage.steps:
        if not isinstance(step, Attempt):
            yield Sentence("then", step)
        elif isinstance(played := step.result, Played):
            drawn = played.drawn if pinned else stage.session.reader.play(step.text).drawing
            yield Sentence(
                "when",
                describe_move(stage.game.rules, stage.names[played.player], played.move, drawn),
            )
        else:
            yield Sentence("when", step.text)


def offered_facts(stage: Stage) -> list[str]:
    """What the latest run of moves changed, apart from what has been said of it already."""
    scene = stage.session.scene
    assert scene.before
    offered = [
        *describe_changes(scene.before.game, stage.game, stage.names),
        *describe_triggers(scene.played),
        *describe_standing(stage.game, stage.names),
    ]
    said = {" ".join(fact.casefold().split()) for fact in stage.closing_facts}
    return [fact for fact in offered if fact.casefold() not in said]


def default_title(stage: Stage) -> str:
    last = [text for role, text in played_steps(stage, pinned=False) if role == "when"][-1:]
    return f"After {last[0]}" if last else "A position"
