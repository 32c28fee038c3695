"""Turns a scenario into test vectors, against which another engine can be checked."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from duel_dsl.engine.game import Game
from duel_dsl.errors import LimitError
from duel_dsl.language.facts import Play
from duel_dsl.scenario.resolver import Attempt
from duel_dsl.scenario.walkthrough import Stop, Walkthrough
from duel_dsl.view.plain_data import card_data, move_data, position_data

FORMAT = 1


def vectors_of(walked: Walkthrough) -> dict[str, Any]:
    """One entry of `scenarios`, for a scenario that passes."""
    outcome, start = walked.outcome, walked.start
    assert start
    rules = start.rules
    return {
        "file": outcome.file,
        "line": outcome.row.line if outcome.row else outcome.start,
        "title": outcome.name,
        "rules": rules.packs,
        "settings": {
            id: value for id, value in start.settings.items() if value != rules.settings[id]
        },
        "extra_cards": {card.id: card_data(card) for card in start.extra_cards},
        "vectors": list(_vectors(walked, start)),
    }


def _vectors(walked: Walkthrough, last: Game) -> Iterator[dict[str, Any]]:
    for stop in walked.stops:
        if isinstance(stop.record.meaning, Play):
            yield _standing(stop.before) | _step(stop, stop.record.meaning)
            last = stop.after
    # Many scenarios only ask what is allowed, so the last position is a vector too.
    yield _standing(last)


def _standing(game: Game) -> dict[str, Any]:
    try:
        moves = [move_data(move) for move in game.moves()]
    except LimitError:
        moves = None
    return {"position": position_data(game), "legal_moves": moves}


def _step(stop: Stop, play: Play) -> dict[str, Any]:
    played, attempt = stop.record.played, Attempt.of(stop.before, play)
    assert stop.record.step
    return {
        "line": stop.record.step.line,
        "player": played.player if played else attempt.player,
        "move": move_data(played.move if played else attempt.patterns[0]),
        "legal": played is not None,
        "refused_by": [violation.rule for violation in stop.violations],
        "draws": played.drawn if played else (),
        "next_position": position_data(stop.after),
    }
