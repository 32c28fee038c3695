"""Moves and positions as plain data, in the pack's ids, for programs in any language."""

from __future__ import annotations

from typing import Any

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Player, Spot, Top
from duel_dsl.ir.ruleset import Card


def plain(value: Any) -> Any:
    """A pick or a field. A card that is picked unseen is `{"top": DECK}`."""
    if isinstance(value, Top):
        return {"top": value.deck}
    if isinstance(value, Player):
        return value.seat
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return tuple(map(plain, value)) if isinstance(value, tuple | list) else value


def move_data(move: Move) -> dict[str, Any]:
    return {"rule": move.rule, "choices": plain(move.details)}


def card_data(card: Card) -> dict[str, Any]:
    return {"type": card.type, "fields": plain(card.fields), "abilities": card.abilities}


def position_data(game: Game) -> dict[str, Any]:
    """All of a position, with what is hidden. schemas/vectors.schema.json describes it."""
    snapshot, result = game.snapshot(), game.result

    def owned_by(owner: int | None) -> dict[str, Any]:
        def of(section: dict[Spot, Any]) -> dict[str, Any]:
            return {spot.id: each for spot, each in section.items() if spot.player == owner}

        return {
            "tokens": of(snapshot.tokens),
            "cards": of(snapshot.cards),
            "counters": of(snapshot.counters),
        }

    def rows(id: str, cells: list[str | None]) -> list[list[str | None]]:
        columns = game.rules.places[id].columns
        return [cells[start : start + columns] for start in range(0, len(cells), columns)]

    fields: dict[str, dict[str, Any]] = {}
    for (card, field), value in snapshot.fields.items():
        fields.setdefault(card, {})[field] = plain(value)
    waiting = {"player": game.player, "rules": game.on_offer, "answer": game.asking}
    return {
        "starter": snapshot.starter,
        "turn": snapshot.turn,
        "turn_number": snapshot.turn_number,
        "waiting_for": None if result else waiting,
        "result": result and {"winners": result.winners, "by": result.by},
        "grids": {id: rows(id, cells) for id, cells in snapshot.cells.items()},
        "shared": owned_by(None),
        "players": [owned_by(seat) for seat in game.rules.seats],
        "card_fields": fields,
    }
