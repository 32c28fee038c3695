"""Resolves a move as it was written to the legal moves that it stands for, or to why there is none."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic, Message, Note
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Violation
from duel_dsl.errors import LimitError, SentenceError
from duel_dsl.language.facts import MovePhrase, Play
from duel_dsl.language.printer import Printer
from duel_dsl.scenario.explanations import some_moves


class Attempt(NamedTuple):
    """A move that a player makes or asks about, in one position."""

    game: Game
    phrase: MovePhrase
    player: int

    @classmethod
    def of(cls, game: Game, play: Play) -> Attempt:
        return cls(game, play.move, play.player if play.player is not None else game.player or 0)

    @property
    def patterns(self) -> Sequence[Move]:
        """Of the moves that share the sentence, those on offer or, failing that, the actions."""
        game, readings = self.game, self.phrase.readings
        if len(readings) == 1:
            return readings
        granted = [move for move in readings if _is_granted(game, move)] or readings
        on_offer = game.on_offer
        offered = [move for move in granted if move.rule in on_offer]
        actions = [move for move in granted if not game.rules.moves[move.rule].answer]
        return offered or actions or granted[:1]

    def legal_moves(self) -> list[Move]:
        return [move for pattern in self.patterns for move in self.game.moves(pattern, self.player)]

    def ways(self) -> int:
        return sum(self.game.count_moves(pattern, self.player) for pattern in self.patterns)

    def the_move(self, printer: Printer) -> Move | None:
        """The one legal move that is meant, or None if there is none. Raises SentenceError for several."""
        moves = self.legal_moves()
        if len(moves) > 1:
            moves = self.game.preferred(moves)
        if len(moves) > 1:
            ambiguous = Diagnostic(
                "ambiguous-move", count=len(moves), moves=some_moves(moves, printer)
            )
            raise SentenceError(ambiguous, self.phrase.span)
        return moves[0] if moves else None

    def violations(self) -> tuple[Violation, ...]:
        """The rules that every way to complete the move breaks."""
        first, *others = (self.game.refusals(pattern, self.player) for pattern in self.patterns)
        return tuple(
            each for each in first if all(each.rule in rule_ids(other) for other in others)
        )

    def any_violations(self) -> tuple[Violation, ...]:
        """The rules that some way to complete the move breaks."""
        found = (
            self.game.refusals(pattern, self.player, common=False) for pattern in self.patterns
        )
        return tuple({each.rule: each for each in chain.from_iterable(found)}.values())

    def reasons(self) -> tuple[Violation, ...]:
        """The rules that every way breaks or, if they share none, that any way does."""
        return self.violations() or self.any_violations()

    def advice(self, printer: Printer) -> list[Note]:
        """What is missing for a refused move, and what would have been legal."""
        game, advice = self.game, list[Message]()
        if game.player is None:
            return []
        # Advice is a courtesy, and must not turn a failure into an error.
        with suppress(LimitError):
            for pattern in self.patterns if game.player == self.player else ():
                if missing := game.shortfall(pattern, self.player):
                    advice.append(Message("tokens-missing", tokens=printer.tokens(missing)))
            advice.append(
                Message(
                    "could-instead",
                    name=printer.names[game.player],
                    moves=self._nearest_moves(printer),
                )
            )
        return list(map(Note, advice))

    def _nearest_moves(self, printer: Printer) -> Message | str:
        """The legal moves that keep as many as possible of the details written."""
        game, pattern = self.game, self.patterns[0]
        details = list(pattern.details.items())
        for kept in reversed(range(len(details) + 1)):
            if moves := game.moves(Move(pattern.rule, dict(details[:kept]))):
                return some_moves(
                    sorted(moves, key=lambda move: -_likeness(move, pattern)), printer
                )
        legal = (Move(id, {}) for id in game.on_offer if game.count_moves(Move(id, {})))
        return printer.listed(dict.fromkeys(map(printer.move, legal)))


def rule_ids(violations: Iterable[Violation]) -> list[str]:
    return list(dict.fromkeys(each.rule for each in violations))


def _is_granted(game: Game, move: Move) -> bool:
    """Whether the card that it names, if it must name one, has the ability that grants it."""
    for choice in game.rules.moves[move.rule].choices:
        if choice.ability and choice.id in move.details:
            card = game.cards.get(move.details[choice.id])
            return card is not None and choice.ability in card.abilities
    return True


def _likeness(move: Move, pattern: Move) -> int:
    return 2 * len(_members(move) & _members(pattern)) - len(_members(move) - _members(pattern))


def _members(move: Move) -> set[object]:
    details = move.details.values()
    return {
        item for value in details for item in (value if type(value) in (tuple, dict) else [value])
    }
