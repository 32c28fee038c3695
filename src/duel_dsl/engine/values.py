"""What the engine takes and gives, in the pack's own ids. Players are seats, numbered from 0."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple, NewType

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import Site
from duel_dsl.ir.types import Type


class Top(NamedTuple):
    """A card that is picked unseen: the top of a deck or, in a blind pick, one with its back."""

    deck: str


class Player(NamedTuple):
    """The value of a card's field that names a player."""

    seat: int


class Move(NamedTuple):
    """An action or an answer. With details left out, it stands for every move that fits."""

    rule: str
    details: dict[str, Any]
    """By choice, what is picked: a number, a seat, a word, a cell's name, a `Top`, or the id of a kind,
    card or deck. It is a tuple of those for `some-of` and `order-of`, and counts by kind's id for
    `tokens-from` and `pay`."""


MoveCode = NewType("MoveCode", tuple[int, tuple[Any, ...]])
"""A complete move in the engine's own numbers, which is quick to list and to play.

It can be compared and hashed, but only a `Game` can read it: see `Game.decode` and `Game.encode`.
"""


class Log(NamedTuple):
    """What a game that is not traced keeps of its past."""

    reactions: list[Site]
    """Each trigger that fired, and each replacement that applied."""
    gains: list[tuple[int, str]]
    """Each card that became active, after its player, whether or not it stayed in play."""


class Value(NamedTuple):
    """Something that a rule looked at, in the pack's ids, as in the details of a `Move`."""

    type: Type
    value: Any


Watches = tuple[tuple[str, Value], ...]
"""What a rule looked at: the words of each part of its condition, and the value found."""


class Violation(NamedTuple):
    """A rule that a move breaks."""

    rule: str
    site: Site | None = None
    values: Watches = ()
    detail: Message | Violation | None = None
    """What the engine adds to the rule's own text. A message may have a `Value` as an argument."""


class TraceEntry(NamedTuple):
    """A rule that a traced game came to, and whether it applied."""

    site: Site
    applied: bool
    values: Watches
    played: tuple[int, Move] | None = None
    """For a rule of `autoplay` that applied: whom it played for, and the move."""


class _Ending(NamedTuple):
    winner: int | None
    """The one player who won. None after a draw, and after a win that is shared."""
    by: tuple[str, ...]
    """The ids of the victories."""


class Result(_Ending):
    """How a game ended. It unpacks as `winner, by`."""

    _sharing: tuple[int, ...] = ()

    @classmethod
    def won_by(cls, winners: tuple[int, ...], by: tuple[str, ...]) -> Result:
        if len(winners) == 1:
            return cls(winners[0], by)
        result = cls(None, by)
        result._sharing = winners
        return result

    @property
    def winners(self) -> tuple[int, ...]:
        """Everyone who won, alone or together. Nobody, after a draw."""
        return self._sharing if self.winner is None else (self.winner,)

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, other) is True and self._sharing == getattr(other, "_sharing", ())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return tuple.__hash__(self)

    def __repr__(self) -> str:
        if self._sharing:
            return f"Result(winners={self.winners}, by={self.by})"
        return super().__repr__()


class Spot(NamedTuple):
    """A place, or a counter, with its player if each has one."""

    id: str
    player: int | None = None


@dataclass
class Snapshot:
    """Where everything is. Whatever it puts nowhere is out of play."""

    tokens: dict[Spot, dict[str, int]] = field(default_factory=dict)
    """Each pile's tokens and markers, without zeros. In a view, those not seen count as HIDDEN."""
    cells: dict[str, list[str | None]] = field(default_factory=dict)
    """Each grid, row by row."""
    cards: dict[Spot, list[str]] = field(default_factory=dict)
    """Each deck from the top down, and each row. In a view, a card that is not seen is HIDDEN."""
    counters: dict[Spot, int] = field(default_factory=dict)
    """A view leaves out those that are secret."""
    fields: dict[tuple[str, str], Any] = field(default_factory=dict)
    """By card and field, the values that differ from those printed."""
    starter: int = 0
    turn: int = 0
    """Whose turn it is."""
    turn_number: int = field(default=1, compare=False)
    known: frozenset[tuple[str, int]] = frozenset()
    """Each card and player, where the player knows the card but does not see into its place."""


HIDDEN = "?"


class IllegalMove(DuelError):
    """A move that the rules refuse. The position has not changed."""

    def __init__(
        self, violations: tuple[Violation, ...], wording: Diagnostic | None = None
    ) -> None:
        """Only the language can word a violation. Without that, the error names the rules."""
        self.violations = violations
        super().__init__(wording or Diagnostic("illegal-move", rules=self.rules))
        self.args = (violations, wording)

    @property
    def rules(self) -> tuple[str, ...]:
        """The ids of the rules that it breaks."""
        return tuple(violation.rule for violation in self.violations)


class ImpossibleDraw(DuelError):
    """What a move was told to draw cannot be what it draws. The position has not changed."""
