"""Rules, games and moves, for programs."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from duel_dsl import workspace
from duel_dsl.engine import game as engine
from duel_dsl.engine import values
from duel_dsl.engine.values import HIDDEN, IllegalMove, Result
from duel_dsl.errors import DuelError, did_you_mean
from duel_dsl.files import tidy
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario import choosing, problems
from duel_dsl.scenario.printing import say_move
from duel_dsl.scenario.reader import reader_for
from duel_dsl.workspace import DEFAULT_PACK


class MalformedMove(DuelError):
    """Words that are no move in these rules."""


class AmbiguousMove(DuelError):
    """Words that fit several legal moves."""


class Rules:
    """Packs, layered and checked. `load_rules` makes them."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset

    @property
    def packs(self) -> tuple[str, ...]:
        """Their names, each after those that it extends."""
        return self._ruleset.packs

    def card(self, id: str) -> dict[str, Any]:
        """A card as printed: its `type`, its `abilities` and the fields of its type."""
        rules = self._ruleset
        if id not in rules.cards:
            raise DuelError(f"There is no card '{id}'.{did_you_mean(id, rules.cards)}")
        card = rules.cards[id]
        printed = {
            name: rules.printed(card, name)
            for name in ("type", *rules.card_types[card.type].fields)
        }
        return {
            name: dict(value) if isinstance(value, dict) else value
            for name, value in printed.items()
        } | {"abilities": card.abilities}

    def __repr__(self) -> str:
        return f"<Rules {', '.join(self.packs)}>"


def load_rules(*names: str, folder: str | os.PathLike[str] = ".") -> Rules:
    """The packs with these names or paths, looked up from `folder`; by default, the base game. Raises PackError."""
    workspace.forget()
    return Rules(
        workspace.load_rules([PackName(name, Path(folder)) for name in names or (DEFAULT_PACK,)])
    )


@dataclass(frozen=True, order=True)
class Move:
    """A legal move, from `Game.moves`. It prints as its sentence, which `Game.play` also takes."""

    _sentence: str
    _move: values.Move = field(compare=False)
    name: str = field(compare=False)
    """What scenarios call it with no details."""

    def __str__(self) -> str:
        return self._sentence

    def __repr__(self) -> str:
        return f"<Move {self}>"


@dataclass(frozen=True)
class View:
    """What one player can see. What each player has is under `me.ID` and `opponent.ID`."""

    tokens: Mapping[str, Mapping[str, int]]
    """By pile, the count of each kind that it has."""
    cells: Mapping[str, Mapping[str, str | None]]
    """By grid, what each cell holds."""
    cards: Mapping[str, tuple[str | None, ...]]
    """By deck or row, its cards; None for one that is not seen."""
    card_fields: Mapping[str, Mapping[str, Any]]
    """By card, the fields that play has changed."""
    values: Mapping[str, Any]
    """Counters, and the totals of cards that the player can see."""


class Game:
    """A game from its set-up on. The players are 0, who starts, and 1."""

    def __init__(self, rules: Rules, seed: int = 0) -> None:
        self._game = engine.Game.new(rules._ruleset, seed, starter=0)

    @classmethod
    def _around(cls, game: engine.Game) -> Game:
        wrapper = cls.__new__(cls)
        wrapper._game = game
        return wrapper

    @property
    def player(self) -> int | None:
        """Whom the game waits for, for an action or an answer. None once it is over."""
        return self._game.player

    @property
    def result(self) -> Result | None:
        return self._game.result

    def moves(self) -> list[Move]:
        rules = self._game.rules
        return [
            Move(say_move(rules, move), move, rules.moves[move.rule].name)
            for move in self._game.moves()
        ]

    def play(self, move: Move | str) -> None:
        """Raises MalformedMove, AmbiguousMove or IllegalMove, and the game is then as it was."""
        self._game.play(*self._meant(move))

    def _meant(self, move: Move | str) -> tuple[values.Move, tuple[str, ...]]:
        if isinstance(move, Move):
            return move._move, ()
        game = self._game
        try:
            play = reader_for(game.rules).play(tidy(move))
            player = play.player if play.player is not None else game.player or 0
            meant = choosing.the_move(game, play.move, player)
        except problems.AmbiguousMove as error:
            raise AmbiguousMove(str(error)) from None
        except problems.SentenceError as error:
            raise MalformedMove(str(error)) from None
        if meant is None:
            broken = choosing.broken_by(game, play.move, player)
            broken = broken or choosing.broken_by_some(game, play.move, player)
            raise IllegalMove(broken)
        return meant, tuple(play.drawing)

    def view(self, player: int) -> View:
        if player not in (0, 1):
            raise ValueError(f"The players are 0 and 1, not {player!r}.")
        game, rules = self._game, self._game.rules
        seen = game.view(player)

        def named(spot: values.Spot) -> str:
            return (
                spot.id
                if spot.player is None
                else f"{'me' if spot.player == player else 'opponent'}.{spot.id}"
            )

        active = [place.id for place in rules.places.values() if place.active]
        totals = {
            named(values.Spot(id, owner)): game.quantity(id, owner)
            for owner in (0, 1)
            if all(game.sees_into(player, values.Spot(place, owner)) for place in active)
            for id, quantity in rules.quantities.items()
            if quantity.sums
        }
        card_fields: dict[str, dict[str, Any]] = {}
        for (card, name), value in seen.fields.items():
            card_fields.setdefault(card, {})[name] = value
        return View(
            tokens={named(spot): counts for spot, counts in seen.tokens.items()},
            cells={
                id: dict(zip(rules.places[id].cell_names, kinds, strict=True))
                for id, kinds in seen.cells.items()
            },
            cards={
                named(spot): tuple(None if id == HIDDEN else id for id in ids)
                for spot, ids in seen.cards.items()
            },
            card_fields=card_fields,
            values={named(spot): value for spot, value in seen.counters.items()} | totals,
        )

    def copy(self) -> Game:
        return Game._around(self._game.copy())

    __copy__ = copy

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._game == other._game

    def __repr__(self) -> str:
        return f"<Game in turn {self._game.turns}{'' if self.result is None else ', over'}>"
