"""Rules, games and moves, for programs."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.engine import game as engine
from duel_dsl.engine import values
from duel_dsl.engine.values import IllegalMove, Result, Violation
from duel_dsl.errors import DuelError, SentenceError
from duel_dsl.files import tidy
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language.facts import Play
from duel_dsl.language.reader import reader_for
from duel_dsl.messages import say
from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario.everyday.discourse import Untrue
from duel_dsl.scenario.explanations import violated
from duel_dsl.scenario.position import LivePosition
from duel_dsl.scenario.resolver import Attempt
from duel_dsl.scenario.session import Session
from duel_dsl.view.position_view import PlaceView, PositionView
from duel_dsl.workspace import DEFAULT_PACK, Workspace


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
            unknown = Diagnostic("no-such-card", name=id)
            raise DuelError(unknown.suggesting(id, rules.cards))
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
    """The packs with these names or paths, looked up from `folder`. Raises PackError.

    With no name, it is the base game.
    """
    packs = [PackName(name, Path(folder)) for name in names or (DEFAULT_PACK,)]
    return Rules(Workspace().rules(packs))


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
    """By pile, the count of each kind that it has. Those that are not seen count under "?"."""
    cells: Mapping[str, Mapping[str, str | None]]
    """By grid, what each cell holds."""
    cards: Mapping[str, tuple[str | None, ...]]
    """By deck or row, its cards; None for one that is not seen."""
    card_fields: Mapping[str, Mapping[str, Any]]
    """By card, the fields that play has changed."""
    values: Mapping[str, Any]
    """The counters, and the totals of cards, that are no secret from the player."""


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
        printer = reader_for(rules).printer
        return [
            Move(printer.move(move), move, rules.moves[move.rule].name)
            for move in self._game.moves()
        ]

    def play(self, move: Move | str) -> None:
        """Raises MalformedMove, AmbiguousMove or IllegalMove, and the game is then as it was."""
        meant, drawing = self._meant(move)
        try:
            self._game.play(meant, drawing)
        except IllegalMove as error:
            raise self._refusal(error.violations) from None

    def _meant(self, move: Move | str) -> tuple[values.Move, tuple[str, ...]]:
        """The engine's move, and what it is told to draw."""
        if isinstance(move, Move):
            return move._move, ()
        reader = reader_for(self._game.rules)
        try:
            play = reader.read("when", text := tidy(move))
            if not isinstance(play, Play):
                play = Session(self._game.copy(), reader).one_play(text)
            attempt = Attempt.of(self._game, play)
            meant = attempt.the_move(reader.printer)
        except (SentenceError, Untrue) as error:
            is_ambiguous = error.diagnostic.code == "ambiguous-move"
            raise (AmbiguousMove if is_ambiguous else MalformedMove)(error.diagnostic) from None
        if meant is None:
            raise self._refusal(attempt.reasons())
        return meant, play.drawing

    def _refusal(self, violations: tuple[Violation, ...]) -> IllegalMove:
        """The error for these broken rules, in the pack's own words."""
        printer = reader_for(self._game.rules).printer
        reasons = [
            Message("rule-says", rule=each.rule, text=violated(each, printer))
            for each in violations
        ]
        return IllegalMove(violations, Diagnostic("move-breaks", reasons=reasons))

    def view(self, player: int) -> View:
        seats = self._game.rules.seats
        if player not in seats:
            raise ValueError(say("no-such-seat", seats=seats, value=repr(player)))
        seen = PositionView(LivePosition(self._game), player)

        def name(spot: values.Spot) -> str:
            if spot.player is None:
                return spot.id
            distance = seats.seen_from(player, spot.player)
            owner = ("me", "opponent")[distance] if distance < 2 else f"opponent-{distance}"
            return f"{owner}.{spot.id}"

        def places(*kinds: str) -> dict[str, PlaceView]:
            return {
                name(spot): each for spot, each in seen.places.items() if each.place.kind in kinds
            }

        return View(
            tokens={
                id: {values.HIDDEN: pile.unseen_tokens} if pile.unseen_tokens else pile.tokens
                for id, pile in places("pile").items()
            },
            cells={id: grid.cells for id, grid in places("grid").items()},
            cards={id: each.cards for id, each in places("deck", "row").items()},
            card_fields=seen.changed_fields,
            values={name(spot): value for spot, value in {**seen.counters, **seen.totals}.items()},
        )

    def copy(self) -> Game:
        return Game._around(self._game.copy())

    __copy__ = copy

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._game == other._game

    def __repr__(self) -> str:
        return f"<Game in turn {self._game.turns}{'' if self.result is None else ', over'}>"
