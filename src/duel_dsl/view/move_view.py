"""A move, and what came of it, as some players see it. Every log that players share goes by this."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

from duel_dsl.engine.game import Game
from duel_dsl.engine.hidden import as_seen_by
from duel_dsl.engine.values import HIDDEN, Move, Top, TraceEntry
from duel_dsl.ir.ruleset import Choice
from duel_dsl.ir.secrets import has_hidden_active_cards, is_secret_quantity, reads_secret
from duel_dsl.ir.types import CARD
from duel_dsl.scenario.position import LivePosition, Position
from duel_dsl.scenario.then.scene import Played


class MoveView:
    """What every one of `viewers` learns between two positions of a game.

    >>> MoveView(before, after, viewers=[1]).move(0, Move("bid", {"amount": 2}))
    Move(rule='bid', details={})
    """

    def __init__(self, before: Game, after: Game, viewers: Collection[int]) -> None:
        self._rules, self._games, self._viewers = before.rules, (before, after), viewers

    def played(self, played: Played) -> Played:
        """What it drew is left out, since that may have gone where the viewers do not see."""
        move = self.move(played.player, played.move)
        return Played(played.player, move, tuple(self.trace(played.trace)))

    def move(self, player: int, move: Move) -> Move:
        """The move without the details that are kept from the viewers."""
        if set(self._viewers) == {player}:
            return move
        choices = self._rules.moves[move.rule].choices
        kept = {each.id for each in choices if self._is_kept_from_them(move, each)}
        return Move(move.rule, {id: pick for id, pick in move.details.items() if id not in kept})

    def trace(self, trace: Iterable[TraceEntry]) -> Iterator[TraceEntry]:
        """The rules that applied for reasons that are in the open, without the values they saw."""
        rules = self._rules
        for entry in trace:
            if entry.played:
                player, move = entry.played
                yield entry._replace(played=(player, self.move(player, move)))
            elif entry.applied:
                is_of_hidden_card = entry.site.path[0] == "abilities" and has_hidden_active_cards(
                    rules
                )
                is_telling = any(reads_secret(rules, watch) for _, watch in entry.site.watches)
                if not (is_of_hidden_card or is_telling):
                    yield entry._replace(values=())

    def positions(self) -> tuple[Position, Position]:
        """Before and after, as if all that the viewers do not see were out of play."""
        before, after = map(self._open_part, self._games)
        return before, after

    def _is_kept_from_them(self, move: Move, choice: Choice) -> bool:
        sealed = [prompt for prompt in self._rules.prompts if prompt.sealed]
        if choice.secret or any(move.rule in prompt.questions for prompt in sealed):
            return True
        if choice.variable.type.one != CARD or choice.id not in move.details:
            return False
        pick = move.details[choice.id]
        return not all(map(self._is_seen, pick if choice.variable.type.many else [pick]))

    def _is_seen(self, card: Any) -> bool:
        return isinstance(card, Top) or all(
            any(game.sees(viewer, card) for game in self._games) for viewer in self._viewers
        )

    def _open_part(self, game: Game) -> Position:
        rules, seen = self._rules, as_seen_by(self._rules, game.snapshot(), self._viewers)
        cards = {spot: [card for card in row if card != HIDDEN] for spot, row in seen.cards.items()}
        for spot, deck in seen.cards.items():
            # With the unseen cards left out, those that are known would seem to lie on top.
            if HIDDEN in deck and rules.places[spot.id].kind == "deck":
                cards[spot] = []
        snapshot = replace(
            seen,
            cards=cards,
            tokens={spot: {} if HIDDEN in held else held for spot, held in seen.tokens.items()},
        )
        totals = {
            spot: total
            for spot, total in LivePosition(game).totals.items()
            if not is_secret_quantity(rules, spot.id)
        }
        return Position(rules, game.cards, snapshot, totals)
