"""Rules, games and moves, for programs."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import total_ordering
from pathlib import Path
from random import Random
from textwrap import dedent
from typing import Any

from duel_dsl.bots.built_in import BOTS
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.engine import game as engine
from duel_dsl.engine import values
from duel_dsl.engine.values import IllegalMove, Result, Violation
from duel_dsl.errors import DuelError, ScenarioError, SentenceError
from duel_dsl.files import tidy
from duel_dsl.ir.ruleset import Ruleset, per_ruleset
from duel_dsl.language.facts import Play
from duel_dsl.language.printer import Printer
from duel_dsl.language.reader import reader_for
from duel_dsl.messages import say
from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario.collect.suite import cases_in_text
from duel_dsl.scenario.discourse import Untrue
from duel_dsl.scenario.execution import start
from duel_dsl.scenario.explanations import violated
from duel_dsl.scenario.position import LivePosition
from duel_dsl.scenario.resolver import Attempt
from duel_dsl.scenario.script_reader import read_script
from duel_dsl.scenario.session import Session
from duel_dsl.view.plain_data import plain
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


@total_ordering
class Move:
    """A legal move, from `Game.moves`. It prints as its sentence, which `Game.play` also takes.

    Moves are equal, and in order, as their sentences are. Most are listed and never looked at, so
    nothing is worked out until it is asked for.
    """

    __slots__ = ("_code", "_source")

    def __init__(self, source: engine.Game, code: values.MoveCode) -> None:
        self._source = source
        self._code = code

    @property
    def rule(self) -> str:
        """The id of its action or question."""
        return self._source.rules_of([self._code])[0]

    @property
    def name(self) -> str:
        """What scenarios call it with no details."""
        return self._source.rules.moves[self.rule].name

    @property
    def choices(self) -> dict[str, Any]:
        """What is picked for each choice that its rule names."""
        choices: dict[str, Any] = plain(self._move.details)
        return choices

    @property
    def _move(self) -> values.Move:
        return self._source.decode(self._code)

    def __str__(self) -> str:
        return _printer_of_ids(self._source.rules).move(self._move)

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        is_same_code = self._code == other._code and self._source is other._source
        return is_same_code or str(self) == str(other)

    def __lt__(self, other: Move) -> bool:
        return str(self) < str(other) if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))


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
    """A game from its set-up on, or from a given position. Players are numbered from 0."""

    # The engine's game is never changed: each move replaces it. So copies can share it, and a
    # `Move` that was listed from the very same one needs no checking.

    def __init__(
        self,
        rules: Rules,
        seed: int = 0,
        *,
        given: str | Iterable[str] | None = None,
        players: int | None = None,
    ) -> None:
        """`given` is what may follow that word in a scenario: one sentence, or several."""
        ruleset = rules._ruleset.for_players(players)
        if given is None:
            self._game = engine.Game.new(ruleset, seed, starter=0)
        else:
            self._game = _from_givens(ruleset, [given] if isinstance(given, str) else given, seed)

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
        game = self._game
        return [Move(game, code) for code in game.legal_moves()]

    def best_move(self, bot: str = "strong", seed: int = 0) -> Move:
        """The move that a built-in bot would make, from what its player can see."""
        if bot not in BOTS:
            raise ValueError(say("unknown-bot", bots=BOTS, name=str(bot)))
        moves = self._game.legal_moves()
        if not moves.count:
            raise DuelError(Diagnostic("no-move-to-pick"))
        return Move(self._game, BOTS[bot](self._game, moves, Random(seed)))

    def play(self, move: Move | str) -> None:
        """Raises MalformedMove, AmbiguousMove or IllegalMove, and the game is then as it was."""
        after = self._game.copy()
        if type(move) is Move and move._source is self._game:
            after.push(move._code)
        else:
            meant, drawing = self._meant(move)
            try:
                after.play(meant, drawing)
            except IllegalMove as error:
                raise self._refusal(error.violations) from None
        self._game = after

    def _checked(self, move: Move | str) -> values.MoveCode:
        try:
            return self._game.encode(self._meant(move)[0])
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
        self._check_seat(player)
        seats = self._game.rules.seats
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

    def copy(self, seed: int | None = None) -> Game:
        """The same position. With a seed, what is drawn and shuffled from now on is its own."""
        if seed is None:
            return Game._around(self._game)
        game = self._game.copy()
        game.reseed(seed)
        return Game._around(game)

    def imagine(self, player: int, seed: int = 0) -> Game:
        """A reseeded copy in which all that the player does not see is dealt anew."""
        self._check_seat(player)
        return Game._around(self._game.imagine(player, Random(seed)))

    def _check_seat(self, player: int) -> None:
        if player not in (seats := self._game.rules.seats):
            raise ValueError(say("no-such-seat", seats=seats, value=repr(player)))

    __copy__ = copy

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._game == other._game

    def __repr__(self) -> str:
        return f"<Game in turn {self._game.turns}{'' if self.result is None else ', over'}>"


def _from_givens(rules: Ruleset, givens: Iterable[str], seed: int) -> engine.Game:
    """The sentences are read as a scenario's, so that they mean just what they would there."""
    sentences = [dedent(given).strip() for given in givens]
    lines = [each if each.lower().startswith("given ") else f"given {each}" for each in sentences]
    case, *others = cases_in_text("\n".join(["scenario: -", *lines, "then game goes on"]))
    if case.errors:
        raise ScenarioError(*case.errors)
    if others or case.steps[1:]:
        raise DuelError(Diagnostic("only-givens"))
    script = read_script(case, rules)
    if script.errors:
        raise ScenarioError(*script.errors)
    return start(case, script, seed, traced=False).game


@per_ruleset
def _printer_of_ids(rules: Ruleset) -> Printer:
    """Programs compare and store the sentences of moves, so no pack's `wordings` changes those."""
    return Printer(replace(rules, wordings={}), reader_for(rules).dialect)
