"""What facts are checked against: the game now, and what led to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Snapshot, Spot, TraceEntry, Violation
from duel_dsl.scenario.facts import Holder, Measure, MovePhrase
from duel_dsl.scenario.made_up import is_stand_in


def quantity_of(game: Game, player: int, measure: Measure) -> int:
    value: Any = game.quantity(measure.id, player, noted=True)
    if isinstance(value, int):
        return value
    return int(sum(value.values()) if measure.part is None else value.get(measure.part, 0))


class Moment:
    """A game that stands still, to be asked about."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._snapshot: Snapshot | None = None

    @property
    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            self._snapshot = self.game.snapshot()
        return self._snapshot

    def count(self, holder: Holder, measure: Measure) -> int:
        match measure.sort:
            case "kind":
                return self.tokens(holder.spot).get(measure.id, 0)
            case "tokens":
                kinds = self.game.rules.kinds
                return sum(
                    count
                    for kind, count in self.tokens(holder.spot).items()
                    if not kinds[kind].marker
                )
            case "quantity":
                assert holder.spot.player is not None
                return quantity_of(self.game, holder.spot.player, measure)
            case "counter":
                return self.counter(Spot(measure.id, holder.spot.player))
            case "field":
                return int(self.field(holder.spot.id, measure.id))
            case "cards":
                cards = self.cards(holder.spot)
                return sum(
                    not measure.id or self.field(card, measure.id) == measure.part for card in cards
                )

    def tokens(self, spot: Spot) -> dict[str, int]:
        """What a pile or a grid holds, markers included."""
        if cells := self.snapshot.cells.get(spot.id):
            return {kind: cells.count(kind) for kind in self.game.rules.kinds if kind in cells}
        return self.snapshot.tokens.get(spot, {})

    def cells(self, grid: str) -> Sequence[str | None]:
        place = self.game.rules.places[grid]
        return self.snapshot.cells.get(grid) or [None] * (place.columns * place.rows)

    def cards(self, spot: Spot) -> list[str]:
        """Without stand-ins."""
        return [card for card in self.snapshot.cards.get(spot, ()) if not is_stand_in(card)]

    def counter(self, spot: Spot) -> int:
        return self.snapshot.counters.get(spot, self.game.rules.counters[spot.id].starts)

    def field(self, card: str, field: str) -> Any:
        return self.snapshot.fields.get(
            (card, field), self.game.rules.printed(self.game.cards[card], field)
        )


class Played(NamedTuple):
    """A move that was made, with the rules that it came to if the game is traced."""

    player: int
    move: Move
    notes: tuple[TraceEntry, ...]
    drawn: tuple[str, ...] = ()
    """What it drew, in order, as `drawing` would name it."""


class Refused(NamedTuple):
    """A move that was asked for and not made."""

    player: int
    phrase: MovePhrase
    broken: tuple[Violation, ...]


class Scene(NamedTuple):
    now: Moment
    names: Sequence[str]
    before: Moment | None
    """What changes are measured from."""
    played: Sequence[Played]
    """The moves since then."""
    latest: Played | Refused | None
    """What came of the last `when`."""
